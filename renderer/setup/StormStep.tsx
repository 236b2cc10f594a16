import { type ReactElement, type ReactNode, useMemo, useState } from 'react';
import { tradeOffChart } from '../../core/figures/climate.ts';
import { RADII, WINDS } from '../../core/schema/storm.ts';
import { placeOf, type Study, underClimate } from '../../core/schema/study.ts';
import { Chart } from '../ui/Chart.tsx';
import { Check, Field, FilesButton, NumberField, Segments, SelectField } from '../ui/Fields.tsx';
import { Facts } from '../ui/Parts.tsx';
import { useChecks, useFault } from './checks.ts';
import { chooseFile, edit, FIRST_STORMS, SEA_FIELD, type StormKind, swap, useForm, useValue } from './form.ts';
import { FileInput, More, NumberInput, RangeInput, Refusal, TextInput } from './Inputs.tsx';
import { SeaTemperature } from './SeaTemperature.tsx';

const KINDS: Record<StormKind, string> = {
  named: 'One of the study’s climates',
  sea: 'A sea temperature, with the standard sounding',
  sounding: 'Your own sounding',
  netcdf: 'ERA5 or CMIP6 files (NetCDF)',
  file: 'A climate file',
  past: 'The strongest past storm near the site',
  cle15: 'A wind and a radius (CLE15 profile)',
  holland: 'A pressure, radius and B (Holland profile)',
};
const GIVEN = {
  gradientWindMps: 'Gradient wind',
  wind10m10MinMps: '10-minute mean at 10 m',
  wind10m1MinMps: '1-minute mean at 10 m',
  outerRadiusKm: 'Outer radius',
  rMaxKm: 'Radius of maximum wind',
};

function Named(): ReactElement {
  const { study } = useForm();
  const choose = (name: string): void => {
    const under = underClimate({ ...study, name: study.name ?? '' } as Study, name);
    edit({ storm: under.storm, climate: name, name: study.name && under.name });
  };
  const options = Object.fromEntries(Object.keys(study.climates ?? {}).map((name) => [name, name]));
  return <SelectField label="Climate" options={options} value={study.climate ?? ''} onChange={choose} />;
}

function Netcdf(): ReactElement {
  const files = useValue<{ file: string }[]>('storm.climate.netcdf') ?? [];
  const years = useValue<(number | undefined)[]>('storm.climate.years') ?? [undefined, undefined];
  const [fault, yearsFault] = [useFault('storm.climate.netcdf'), useFault('storm.climate.years')];
  const setYear = (side: number, year?: number): void => {
    const next = years.with(side, year);
    edit({ 'storm.climate.years': next.some((each) => each !== undefined) ? next : undefined });
  };
  return (
    <>
      <Field
        label="NetCDF files"
        hint="Sea temperature, and air temperature and humidity on pressure levels."
        error={fault}
      >
        {({ 'aria-invalid': _, ...wiring }) => (
          <FilesButton
            {...wiring}
            paths={files.map(({ file }) => file)}
            choice={{ title: 'Climate files', kinds: { NetCDF: ['nc', 'nc4'] } }}
            onChange={(paths) => chooseFile({ 'storm.climate.netcdf': paths.map((file) => ({ file })) })}
          />
        )}
      </Field>
      <div className="fields">
        <NumberInput field="storm.climate.month" label="Month (1 to 12)" />
        <NumberField label="First year" value={years[0]} onChange={(year) => setYear(0, year)} />
        <NumberField label="Last year" value={years[1]} error={yearsFault} onChange={(year) => setYear(1, year)} />
      </div>
    </>
  );
}

function Derived({ kind }: { kind: 'sea' | 'sounding' | 'netcdf' }): ReactElement {
  return (
    <>
      {kind === 'sounding' && (
        <div className="fields">
          <FileInput field="storm.climate.sounding.file" label="Sounding" kinds={{ Tables: ['csv', 'txt'] }} />
          <TextInput field="storm.climate.sounding.id" label="Which, if it holds several" />
        </div>
      )}
      {kind === 'netcdf' ? <Netcdf /> : <SeaTemperature />}
      <More
        title="Override the source"
        fields={
          kind === 'netcdf'
            ? /^storm\.climate\.(sstC|ambient|relative|maxDistance)/
            : /^storm\.climate\.(ambient|relative)/
        }
      >
        {kind === 'netcdf' && (
          <div className="fields">
            <NumberInput field={SEA_FIELD} label="Sea temperature (°C)" placeholder="From the files" />
            <NumberInput field="storm.climate.maxDistanceKm" label="Furthest sea point (km)" placeholder={300} />
          </div>
        )}
        <div className="fields">
          <NumberInput field="storm.climate.ambientHpa" label="Ambient pressure (hPa)" />
          <NumberInput field="storm.climate.relativeHumidity" label="Relative humidity (0 to 1)" />
        </div>
      </More>
    </>
  );
}

/** A storm that is typed over is no longer its climate's. */
function editGiven(changes: Record<string, unknown>): void {
  edit({ ...changes, 'storm.environment': undefined, 'storm.tradeOff': undefined, 'storm.source': undefined });
}

/** One of several ways to give a quantity. The number is cleared with the way, since it would mean something else. */
function OneOf({
  names,
  what,
  unit,
}: {
  names: readonly (keyof typeof GIVEN)[];
  what: string;
  unit: string;
}): ReactElement {
  const storm = Object(useValue('storm'));
  const chosen = names.find((name) => storm[name] !== undefined) ?? names[0];
  return (
    <div className="fields lopsided">
      <SelectField
        label={`${what} given as`}
        options={Object.fromEntries(names.map((name) => [name, GIVEN[name]]))}
        value={chosen}
        onChange={(name) => editGiven({ [`storm.${chosen}`]: undefined, [`storm.${name}`]: null })}
      />
      <NumberInput field={`storm.${chosen}`} label={`${what} (${unit})`} isNeeded onEdit={editGiven} />
    </div>
  );
}

function Given({ kind }: { kind: 'cle15' | 'holland' }): ReactElement {
  return (
    <>
      {kind === 'cle15' ? (
        <>
          <OneOf names={WINDS} what="Strongest wind" unit="m/s" />
          <OneOf names={RADII} what="Size" unit="km" />
          <p className="quiet small">A wind at 10 m includes the storm’s forward motion, as in best tracks.</p>
        </>
      ) : (
        <>
          <RangeInput field="storm.centralHpa" label="Central pressure (hPa)" />
          <RangeInput field="storm.rMaxKm" label="Radius of maximum wind (km)" />
          <RangeInput field="storm.hollandB" label="Holland B" />
        </>
      )}
      <div className="fields">
        <NumberInput field="storm.ambientHpa" label="Ambient pressure (hPa)" placeholder={1013} onEdit={editGiven} />
        <NumberInput
          field="storm.latitude"
          label="Profile’s latitude (°N)"
          placeholder="The site’s"
          onEdit={editGiven}
        />
      </div>
    </>
  );
}

function Past(): ReactElement {
  const { pastRadiusKm, study } = useForm();
  const { wind10m1MinMps, rMaxKm } = Object(study.storm);
  return (
    <>
      <NumberField
        label="Within (km)"
        hint="Of the site, in the bundled best tracks."
        value={pastRadiusKm}
        onChange={(pastRadiusKm) => useForm.setState({ pastRadiusKm })}
      />
      {wind10m1MinMps && (
        <Facts rows={{ [GIVEN.wind10m1MinMps]: `${wind10m1MinMps} m/s`, [GIVEN.rMaxKm]: `${rMaxKm} km, estimated` }} />
      )}
    </>
  );
}

function TradeOff(): ReactNode {
  const curve = useChecks().preview?.storm?.tradeOff;
  const { study, stormKind } = useForm();
  const { climate, environment, tradeOff } = Object(study.storm);
  const [radius, setRadius] = useState<(typeof RADII)[number]>('rMaxKm');
  const chart = useMemo(() => curve && tradeOffChart(curve, radius), [curve, radius]);
  if (!climate && !environment) return undefined;
  const toggle = (isOn: boolean): void => {
    const named = Object.entries(study.climates ?? {}).map(([name, storm]) => [
      name,
      'environment' in storm ? { ...storm, tradeOff: isOn } : storm,
    ]);
    edit({ 'storm.tradeOff': isOn, ...(stormKind === 'named' && { climates: Object.fromEntries(named) }) });
  };
  return (
    <>
      <h3>Size against intensity</h3>
      <Check label="Also search weaker, wider storms on this curve" value={Boolean(tradeOff)} onChange={toggle} />
      {chart && (
        <>
          <Chart options={chart} height={150} />
          <Segments<typeof radius>
            label="Radius shown"
            isBare
            options={{ rMaxKm: GIVEN.rMaxKm, outerRadiusKm: GIVEN.outerRadiusKm }}
            value={radius}
            onChange={setRadius}
          />
        </>
      )}
    </>
  );
}

export function StormStep(): ReactElement {
  const { stormKind: kind, study } = useForm();
  const { preview, site } = useChecks();
  const source = Object(preview?.study?.storm).source;
  const { named: _, ...unnamed } = KINDS;
  const choose = (next: StormKind): void => {
    swap('storm', kind, next, next === 'named' ? study.climates?.[study.climate ?? ''] : FIRST_STORMS[next]);
    // A name that ends with its climate's would be untrue of another storm.
    if (kind === 'named' && study.name) edit({ name: placeOf(study as Study) });
    useForm.setState({ stormKind: next });
  };
  return (
    <>
      <SelectField<StormKind>
        label="The storm comes from"
        options={study.climates?.[study.climate ?? ''] ? KINDS : unnamed}
        value={kind}
        onChange={choose}
      />
      {kind === 'named' && <Named />}
      {(kind === 'sea' || kind === 'sounding' || kind === 'netcdf') && <Derived key={kind} kind={kind} />}
      {kind === 'file' && (
        <FileInput
          field="storm.climate.file"
          label="Climate file"
          kinds={{ 'Climate files': ['json'] }}
          changesFor={(file) => ({ 'storm.climate.file': file ?? null })}
        />
      )}
      {kind === 'past' && <Past />}
      {(kind === 'cle15' || kind === 'holland') && <Given kind={kind} />}
      <Refusal field="storm" />
      {source && <p className="quiet small">{source}</p>}
      <TradeOff />
      {!site && <p className="quiet">The storm is drawn once there is a site, since its size depends on latitude.</p>}
    </>
  );
}
