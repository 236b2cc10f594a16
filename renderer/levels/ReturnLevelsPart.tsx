import { type ReactElement, useState } from 'react';
import type { StudyView } from '../../core/api/contract.ts';
import type { RecordUnit } from '../../core/schema/extremes.ts';
import { core } from '../app/core.ts';
import { Check, FileField, SelectField } from '../ui/Fields.tsx';
import { Card, Notice, Waiting } from '../ui/Parts.tsx';
import { datumOptions, useKeeping } from './analysis.ts';
import { Fits } from './Fits.tsx';

/** Feet read as metres still look like sea levels, so the unit is always asked for. */
const UNITS = { '': 'Choose…', m: 'Metres', cm: 'Centimetres', mm: 'Millimetres', ft: 'Feet' };

export function ReturnLevelsPart({ view: { id, setting, result, analyses } }: { view: StudyView }): ReactElement {
  const kept = analyses.returnLevels;
  const { isBusy, error, keep } = useKeeping();
  const [path, setPath] = useState<string>();
  const [unit, setUnit] = useState<RecordUnit | ''>('');
  const [datum, setDatum] = useState('');
  const [isBound, setBound] = useState(false);
  const lacksDatum = isBound && !datum;
  const fit = (): unknown =>
    path && unit && keep(core.returnLevels(id, path, { unit, datum: datum || undefined }, isBound));
  return (
    <div className="stack">
      <Card title="A gauge's annual maxima">
        <div className="fields">
          <FileField
            label="Record"
            hint="A column of years and one of levels, with any trend taken out."
            kinds={{ Tables: ['csv', 'txt', 'tsv'] }}
            value={path}
            onChange={(next) => {
              setPath(next);
              setUnit('');
              setDatum('');
            }}
          />
          <SelectField<keyof typeof UNITS> label="Its unit" options={UNITS} value={unit} onChange={setUnit} />
          <SelectField
            label="Its datum"
            error={lacksDatum ? "The bound must be put on the record's datum." : undefined}
            options={{ '': 'Another, or not known', ...datumOptions(setting) }}
            value={datum}
            onChange={setDatum}
          />
        </div>
        <div className="row">
          <div className="grow">
            {result?.levels && (
              <Check
                label="The gauge is at this study's site: take the study's level as the most it can reach"
                value={isBound}
                onChange={setBound}
              />
            )}
          </div>
          {isBusy && <Waiting>Fitting…</Waiting>}
          <button type="button" className="primary" disabled={!path || !unit || lacksDatum || isBusy} onClick={fit}>
            Fit return levels
          </button>
        </div>
        {error && <Notice tone="bad">{error}</Notice>}
      </Card>
      {kept && !isBusy && !error && <Fits result={kept} />}
    </div>
  );
}
