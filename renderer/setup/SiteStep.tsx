import { Crosshair, FolderOpen } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { PRESET_NAMES, PRESETS, presetStudy } from '../../core/schema/presets.ts';
import { describeMesh, describeStorm, formatLonLat } from '../../core/schema/results.ts';
import { desktop } from '../app/core.ts';
import { useLengths } from '../app/hooks.ts';
import { Check } from '../ui/Fields.tsx';
import { Facts, Notes, Notice } from '../ui/Parts.tsx';
import { useChecks } from './checks.ts';
import { inFormWords } from './document.ts';
import { edit, fillFrom, isElsewhere, moveSite, openStudyFile, type Placed, useForm } from './form.ts';
import { More, NumberInput, Refusal, TextInput } from './Inputs.tsx';
import { SeaTemperature } from './SeaTemperature.tsx';
import { TideCaution } from './WaterStep.tsx';

async function chooseStudyFile(): Promise<void> {
  const [path] = await desktop.chooseFiles({ title: 'Open a study file', kinds: { 'Study files': ['json'] } });
  if (path) await openStudyFile(path);
}

function CoastEnd({ end, name }: { end: Placed; name: string }): ReactElement {
  const isPlacing = useForm(({ placing }) => placing === end);
  return (
    <div className="fields">
      <NumberInput field={`${end}.lon`} label={`${name} (°E)`} />
      <NumberInput field={`${end}.lat`} label={`${name} (°N)`} />
      <button
        type="button"
        className={isPlacing ? 'beside primary' : 'beside'}
        aria-label={`Pick the ${name.toLowerCase()} on the map`}
        aria-pressed={isPlacing}
        onClick={() => useForm.setState({ placing: isPlacing ? 'site' : end })}
      >
        <Crosshair />
      </button>
    </div>
  );
}

function Coast(): ReactElement {
  const coast = useForm(({ study }) => study.coast);
  const toggle = (isOn: boolean): void => {
    edit({ coast: isOn ? { from: {}, to: {} } : undefined });
    useForm.setState({ placing: isOn ? 'coast.from' : 'site' });
  };
  return (
    <>
      <Check label="Also study a stretch of coast" value={coast !== undefined} onChange={toggle} />
      {coast?.sites && <p className="quiet">The {coast.sites.length} sites that the study lists.</p>}
      {coast && !coast.sites && (
        <>
          <CoastEnd end="coast.from" name="First end" />
          <CoastEnd end="coast.to" name="Second end" />
          <NumberInput field="coast.count" label="Sites between the ends" placeholder={20} />
        </>
      )}
      <Refusal field="coast" />
    </>
  );
}

function Summary(): ReactNode {
  const setting = useChecks().preview?.setting;
  const lengths = useLengths();
  if (!setting) return undefined;
  const { site, datum, stillWaterM, notes } = setting;
  const ground =
    site.depthM < 0
      ? `ground ${lengths.describe(-site.depthM, 1)} above ${datum}`
      : `${lengths.describe(site.depthM, 1)} deep`;
  return (
    <section className="stack" aria-label="The study">
      <h3>The study</h3>
      <Facts
        rows={{
          Site: `${formatLonLat(site)}, moved ${site.movedKm.toFixed(1)} km, ${ground}`,
          Mesh: describeMesh(setting),
          Storm: describeStorm(setting),
          'Still water': `${lengths.describe(stillWaterM)} above ${datum}`,
        }}
      />
      <TideCaution />
      <Notes notes={notes.map(inFormWords)} />
    </section>
  );
}

export function SiteStep(): ReactElement {
  const { site } = useChecks();
  const { origin, stormKind, study } = useForm();
  const isAway = site && origin && isElsewhere(origin.site, site);
  const isBorrowed = stormKind === 'named' || 'latitude' in Object(study.storm) || study.physics?.set === 'paper';
  return (
    <>
      <div className="fields">
        <NumberInput field="site.lon" label="Longitude (°E)" placeholder="West is negative" onEdit={moveSite} />
        <NumberInput field="site.lat" label="Latitude (°N)" placeholder="South is negative" onEdit={moveSite} />
      </div>
      <Refusal field="site" />
      {site && stormKind === 'sea' && (
        <>
          <SeaTemperature />
          <Refusal field="storm" />
        </>
      )}
      {isAway && isBorrowed && (
        <Notice tone="caution">
          The storm and physics were set for {origin.name ?? formatLonLat(origin.site)}. Choose this site's own under
          Storm and Search.
        </Notice>
      )}
      <TextInput field="name" label="Name" placeholder={site ? formatLonLat(site) : 'The site’s coordinates'} />
      <Summary />
      <fieldset className="field">
        <legend>Or start from a published city, or a study file</legend>
        <div className="row starts">
          {PRESET_NAMES.map((name) => (
            <button key={name} type="button" onClick={() => fillFrom(presetStudy(name), true)}>
              {PRESETS[name].label}
            </button>
          ))}
          <button type="button" aria-label="Open a study file" onClick={chooseStudyFile}>
            <FolderOpen /> File…
          </button>
        </div>
      </fieldset>
      <Coast />
      <More title="Moving the site to the water" fields={/^site(\.maxMoveKm)?$/}>
        <NumberInput
          field="site.maxMoveKm"
          label="Furthest move (km)"
          placeholder={10}
          hint="A click on a wide view of the map allows more."
        />
      </More>
    </>
  );
}
