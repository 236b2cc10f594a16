import type { ReactElement } from 'react';
import { useChecks } from './checks.ts';
import { useForm } from './form.ts';
import { More, NumberInput, RangeInput } from './Inputs.tsx';

export function TracksStep(): ReactElement {
  const usual = useForm(({ usualRanges }) => usualRanges);
  const setting = useChecks().preview?.setting;
  const across =
    setting && setting.onshoreDeg === undefined
      ? 'Degrees of longitude east of the aim'
      : 'Degrees of arc from the aim, to the right when facing the land';
  return (
    <>
      <p className="quiet">The least and the greatest that the search may try. An empty box takes the value in grey.</p>
      <RangeInput
        field="tracks.bearingDeg"
        label="Bearing (°)"
        usual={usual?.bearingDeg}
        hint="The direction of travel, clockwise from north."
      />
      <RangeInput field="tracks.offsetDeg" label="Offset (°)" usual={usual?.offsetDeg} hint={`${across}.`} />
      <RangeInput
        field="tracks.speedMps"
        label="Forward speed (m/s)"
        usual={usual?.speedMps}
        hint="Storms move faster far from the equator, so the usual greatest grows with latitude."
      />
      <RangeInput field="tracks.curvatureDegPer100Km" label="Turn to the right (° per 100 km)" usual={[0, 0]} />
      <RangeInput field="tracks.intensityChangeMps" label="Change in wind over the last day (m/s)" usual={[0, 0]} />
      <More title="Aim and timing" fields={/^tracks\.(aim|onshoreDeg|impactHour|durationHours)/}>
        <div className="fields">
          <NumberInput field="tracks.aim.lon" label="Aim (°E)" placeholder="The site" />
          <NumberInput field="tracks.aim.lat" label="Aim (°N)" placeholder="The site" />
          <NumberInput field="tracks.onshoreDeg" label="Onshore (°)" placeholder={setting?.onshoreDeg} />
        </div>
        <div className="fields">
          <NumberInput field="tracks.impactHour" label="Impact at (h)" placeholder={102} />
          <NumberInput field="tracks.durationHours" label="Length of a run (h)" placeholder={168} />
        </div>
      </More>
    </>
  );
}
