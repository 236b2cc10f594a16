import type { ReactElement } from 'react';
import type { MeshCheck } from '../../core/api/contract.ts';
import { useLengths } from '../app/hooks.ts';
import { Segments } from '../ui/Fields.tsx';
import { Facts, Notes, Notice, Waiting } from '../ui/Parts.tsx';
import { useChecks } from './checks.ts';
import { inFormWords } from './document.ts';
import { swap, useValue } from './form.ts';
import { ChoiceInput, FileInput, HeightInput, NumberInput, Refusal, TextInput } from './Inputs.tsx';

const UNITS = { m: 'Metres', ft: 'Feet' };
const count = (value: number): string => value.toLocaleString('en');
const figure = (value: number): string => value.toLocaleString('en', { maximumSignificantDigits: 3 });

function Generated(): ReactElement {
  const relief = useValue<object>('mesh.relief');
  return (
    <>
      <div className="fields">
        <NumberInput field="mesh.radiusKm" label="Radius (km)" placeholder={1500} />
        <NumberInput
          field="mesh.elementScale"
          label="Element scale"
          placeholder={1}
          hint="Smaller is finer and slower."
        />
      </div>
      <FileInput
        field="mesh.relief.file"
        label="Your own relief"
        hint="NetCDF, GeoTIFF, an ESRI grid or a fort.14. Without one, depths are ETOPO1's."
        changesFor={(file) => ({ 'mesh.relief': file && { ...relief, file } })}
      />
      {relief && (
        <div className="fields">
          <TextInput field="mesh.relief.datum" label="Its datum" />
          <ChoiceInput field="mesh.relief.unit" label="Its unit" options={{ '': 'Choose…', ...UNITS }} />
          <HeightInput field="mesh.relief.mslAboveDatumM" label="MSL above it" />
        </div>
      )}
    </>
  );
}

function Imported(): ReactElement {
  return (
    <>
      <FileInput field="mesh.file" label="Mesh (fort.14)" />
      <div className="fields">
        <FileInput field="mesh.fort15" label="Deck (fort.15)" />
        <FileInput field="mesh.fort13" label="Attributes (fort.13)" />
      </div>
      <div className="fields">
        <TextInput
          field="mesh.datum"
          label="Datum of depths"
          placeholder="Not stated"
          hint="Such as NAVD88. Unstated, it is taken as mean sea level."
        />
        <ChoiceInput field="mesh.unit" label="Unit of depths" options={UNITS} usual="m" />
      </div>
      <HeightInput
        field="mesh.mslAboveDatumM"
        label="Mean sea level above that datum"
        placeholder="From a tide station"
      />
    </>
  );
}

function Findings({ check }: { check: MeshCheck }): ReactElement {
  const { describe } = useLengths();
  const setting = useChecks().preview?.setting;
  const { depthM, sizeM, smallestAngleDeg, stableStepS, faults } = check;
  return (
    <section className="stack" aria-label="Mesh checks">
      <h3>Checks</h3>
      {faults.length === 0 && <Notice tone="good">No faults found.</Notice>}
      {faults.map(({ fatal, message }) => (
        <Notice key={message} tone={fatal ? 'bad' : 'caution'}>
          {message}
        </Notice>
      ))}
      <Facts
        rows={{
          Size: `${count(check.nodes)} nodes, ${count(check.elements)} elements`,
          Depths: `${describe(depthM.min, 1)} to ${describe(depthM.max, 1)}; nodes above the datum: ${count(check.nodesAboveDatum)}`,
          Elements: `${figure(sizeM.min / 1000)} to ${figure(sizeM.max / 1000)} km, median ${figure(sizeM.median / 1000)} km`,
          Angles: `Smallest ${figure(smallestAngleDeg.min)}°; elements under 20°: ${count(check.elementsUnder20Deg)}`,
          'Stable step': `${figure(stableStepS.min)} s, median ${figure(stableStepS.median)} s`,
          Boundaries: check.boundaries.map(({ kind, type, segments, nodes }) => (
            <div key={type ?? kind}>
              {kind}
              {type !== undefined && ` (type ${type})`}: {count(segments)}, with {count(nodes)} nodes
            </div>
          )),
          Site: setting && `Node ${setting.site.node}, ${setting.site.movedKm.toFixed(1)} km from the point asked for`,
        }}
      />
      <Notes
        notes={(setting?.notes ?? [])
          .filter((note) => !faults.some(({ message }) => message === note))
          .map(inFormWords)}
      />
    </section>
  );
}

export function MeshStep(): ReactElement {
  const source = useValue<'generated' | 'file'>('mesh.source') ?? 'generated';
  const { mesh, site } = useChecks();
  return (
    <>
      <Segments
        label="Mesh"
        isBare
        options={{ generated: 'Generate one', file: 'Import a fort.14' }}
        value={source}
        onChange={(next) => swap('mesh', source, next, { source: next })}
      />
      {source === 'file' ? <Imported /> : <Generated />}
      <Refusal field="mesh" />
      {mesh.isLoading ? <Waiting>Checking the mesh…</Waiting> : mesh.value && <Findings check={mesh.value.check} />}
      {source === 'generated' && !site && <p className="quiet">The mesh is made once there is a site.</p>}
    </>
  );
}
