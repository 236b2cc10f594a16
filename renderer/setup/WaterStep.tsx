import { Plus, X } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { describeStation } from '../../core/schema/levels.ts';
import { MOST_ALLOWANCES } from '../../core/schema/study.ts';
import { core } from '../app/core.ts';
import { useAnswer, useLengths } from '../app/hooks.ts';
import { SelectField } from '../ui/Fields.tsx';
import { Facts, Notice } from '../ui/Parts.tsx';
import { useChecks, useFault } from './checks.ts';
import { edit, useValue } from './form.ts';
import { ChoiceInput, HeightInput, More, TextInput } from './Inputs.tsx';

/** The range of the tide can halve or double over more coast than this. */
const NEAR_KM = 50;

/** For a tide that nobody chose, where it is absent or from far off. */
export function TideCaution(): ReactNode {
  const { setting, study } = useChecks().preview ?? {};
  if (!setting || !study || study.water.tide !== undefined || study.physics.set === 'paper') return undefined;
  const km = setting.sea.tide?.station?.distanceKm;
  if (km !== undefined && km <= NEAR_KM) return undefined;
  return (
    <Notice tone="caution">
      {km === undefined
        ? 'No tide station is near, so the levels have no tide.'
        : `The tide is from ${km.toFixed(0)} km away, and may be far from this coast’s.`}{' '}
      Give the local high water under Water, if you know it.
    </Notice>
  );
}

function Tide(): ReactElement {
  const { site, preview } = useChecks();
  const { describe } = useLengths();
  const [tide, station] = [useValue<string | number | null>('water.tide'), useValue<string>('water.station')];
  const isPaper = useValue('physics.set') === 'paper';
  const fault = useFault('water.tide');
  const offers = useAnswer(() => site && core.tides(site, station), [site?.lon, site?.lat, station], 400);
  const offered = (name: 'mhhw' | 'high10'): string => {
    const found = offers.value?.[name];
    return offers.isLoading || !offers.value ? '' : found ? `: ${describe(found.heightM)}` : ': no station near';
  };
  const kind = tide === undefined ? 'usual' : typeof tide === 'string' ? tide : 'typed';
  const sea = preview?.setting?.sea;
  const used = sea?.tide?.station;
  return (
    <>
      <SelectField
        label="Tide, above mean sea level"
        options={{
          usual: isPaper ? 'Default: none, as published' : 'Default: MHHW, if a station is within 200 km',
          mhhw: `Mean higher high water${offered('mhhw')}`,
          high10: `10% exceedance high tide${offered('high10')}`,
          none: 'None',
          typed: 'A height that I give',
        }}
        value={kind}
        error={kind === 'typed' ? undefined : fault}
        hint={
          used
            ? `From ${describeStation(used)}${used.epoch ? `, for ${used.epoch}` : ''}. ${used.attribution}`
            : sea && !sea.tide && 'The still water has no tide.'
        }
        onChange={(next) => edit({ 'water.tide': next === 'usual' ? undefined : next === 'typed' ? null : next })}
      />
      {kind === 'typed' && <HeightInput field="water.tide" label="Height of the tide" isNeeded />}
    </>
  );
}

function Allowances(): ReactElement {
  const allowances = useValue<object[]>('water.allowances') ?? [];
  const add = (): void =>
    edit({ 'water.allowances': [...allowances, { name: ['Waves', 'Freeboard'][allowances.length] }] });
  return (
    <>
      <h3>Allowances, added to the peak</h3>
      {[...allowances.keys()].map((row) => (
        <div key={row} className="fields">
          <TextInput field={`water.allowances.${row}.name`} label={`Allowance ${row + 1}`} />
          <HeightInput field={`water.allowances.${row}.heightM`} label={`Height ${row + 1}`} />
          <button
            type="button"
            className="plain beside"
            aria-label={`Remove allowance ${row + 1}`}
            onClick={() => edit({ 'water.allowances': allowances.toSpliced(row, 1) })}
          >
            <X />
          </button>
        </div>
      ))}
      <div className="row">
        <button type="button" disabled={allowances.length >= MOST_ALLOWANCES} onClick={add}>
          <Plus /> Add an allowance
        </button>
      </div>
    </>
  );
}

export function WaterStep(): ReactElement {
  const setting = useChecks().preview?.setting;
  const { describe } = useLengths();
  return (
    <>
      <Tide />
      <TideCaution />
      <div className="fields">
        <HeightInput field="water.seaLevelRiseM" label="Sea-level rise" placeholder="None" />
        <ChoiceInput
          field="water.datum"
          label="Give levels above"
          options={{ '': 'The mesh’s datum', MSL: 'MSL', NAVD88: 'NAVD88', MLLW: 'MLLW' }}
        />
      </div>
      {setting && <Facts rows={{ 'Still water': `${describe(setting.stillWaterM)} above ${setting.datum}` }} />}
      <Allowances />
      <More title="Another tide station" fields={/^water\.station/}>
        <TextInput field="water.station" label="Station’s id" placeholder="The nearest" hint="Such as 8726520." />
      </More>
    </>
  );
}
