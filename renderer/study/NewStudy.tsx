import { type ReactElement, useState } from 'react';
import {
  CLIMATES,
  type Climate,
  PRESET_NAMES,
  PRESETS,
  type PresetName,
  presetStudy,
} from '../../core/schema/presets.ts';
import { startStudy, useAppState } from '../state.ts';

interface ChoiceProps<Value> {
  legend: string;
  values: readonly Value[];
  chosen: Value;
  labelOf(value: NoInfer<Value>): string;
  onChoose(value: NoInfer<Value>): void;
}

function Choice<Value extends string>({ legend, values, chosen, labelOf, onChoose }: ChoiceProps<Value>): ReactElement {
  return (
    <fieldset>
      <legend>{legend}</legend>
      {values.map((value) => (
        <label key={value}>
          <input type="radio" name={legend} checked={value === chosen} onChange={() => onChoose(value)} />
          {labelOf(value)}
        </label>
      ))}
    </fieldset>
  );
}

export function NewStudy(): ReactElement {
  const [city, setCity] = useState<PresetName>('new-orleans');
  const [climate, setClimate] = useState<Climate>('2015');
  const isBusy = useAppState((state) => state.isStarting || state.running !== undefined);
  const storm = PRESETS[city][climate];
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        startStudy(presetStudy(city, climate));
      }}
    >
      <Choice
        legend="City"
        values={PRESET_NAMES}
        chosen={city}
        labelOf={(name) => PRESETS[name].label}
        onChoose={setCity}
      />
      <Choice
        legend="Climate"
        values={CLIMATES}
        chosen={climate}
        labelOf={(year) => `August ${year}`}
        onChoose={setClimate}
      />
      <p className="quiet">
        Gradient wind {storm.gradientWindMps.toFixed(0)} m/s, outer radius{' '}
        {Math.round(storm.outerRadiusKm).toLocaleString('en')} km
      </p>
      <button type="submit" className="primary" disabled={isBusy}>
        Start
      </button>
    </form>
  );
}
