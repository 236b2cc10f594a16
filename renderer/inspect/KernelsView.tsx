import { type ReactElement, useEffect, useMemo, useState } from 'react';
import type { SurrogateTable } from '../../core/api/contract.ts';
import { comparisonChart } from '../../core/figures/inspect.ts';
import { TRACK_INPUTS, type TrackInput } from '../../core/schema/track-inputs.ts';
import { core } from '../app/core.ts';
import { useAnswer, useLengths } from '../app/hooks.ts';
import { stopTask } from '../app/tasks.ts';
import { Chart } from '../ui/Chart.tsx';
import { FileField, fileNameOf, NumberField, Segments } from '../ui/Fields.tsx';
import { Card, Chip, Empty, FigureHead, Notes, Notice, Waiting } from '../ui/Parts.tsx';

const SCORES = { logLikelihood: 'Log-likelihood', rmse: 'RMSE', r2: 'r²' };
type Score = keyof typeof SCORES;

const stop = (): void => stopTask('comparison');

/** `file` is absent for the study's own runs, whose target is a height. */
function Comparison({ table, file }: { table: SurrogateTable; file?: string }): ReactElement {
  const { unit, fromMetres } = useLengths();
  const [score, setScore] = useState<Score>('logLikelihood');
  const titles = { ...SCORES, rmse: file ? 'RMSE' : `RMSE (${unit})` };
  const rows = useMemo(() => {
    const inUnit = <Each extends { rmse: number }>(each: Each): Each =>
      file ? each : { ...each, rmse: fromMetres(each.rmse) };
    return table.rows
      .map((row) => ({ ...inUnit(row), standardErrors: inUnit(row.standardErrors) }))
      .sort((a, b) => (score === 'rmse' ? 1 : -1) * (a[score] - b[score]));
  }, [table, file, fromMetres, score]);
  const options = useMemo(() => comparisonChart(rows, score, titles[score]), [rows]);
  const scores = Object.keys(SCORES) as Score[];
  const inputs = table.inputs.map((input) => (file ? input : TRACK_INPUTS[input as TrackInput].label)).join(', ');
  return (
    <div className="page grow">
      <Card
        title={file ? `${table.target} in ${fileNameOf(file)}` : 'Surge in this study'}
        actions={<Segments<Score> label="Rank by" isBare options={SCORES} value={score} onChange={setScore} />}
      >
        <div className="comparison">
          <table aria-label="Scores of each model, with their standard errors">
            <FigureHead names="Model" figures={scores.map((each) => titles[each])} />
            <tbody>
              {rows.map((row, rank) => (
                <tr key={row.model}>
                  <th scope="row">
                    {row.model} {rank === 0 && <Chip tone="good">best</Chip>}
                  </th>
                  {scores.map((each) => (
                    <td key={each} className="figure">
                      {row[each].toFixed(3)} <span className="quiet">± {row.standardErrors[each].toFixed(3)}</span>
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
          <Chart options={options} height={28 * (rows.length + 1) + 36} />
        </div>
        <Notes
          notes={[
            `From ${inputs}: trained on ${table.train} of ${table.samples} rows and tested on the rest, ${table.splits} times. In the table, ± is one standard error.`,
            `Higher is better, except for RMSE. The log-likelihood, ${file ? 'in the table’s own unit' : 'for heights in metres'}, also rewards an honest uncertainty.`,
            ...table.notes,
          ]}
        />
      </Card>
    </div>
  );
}

const faultOf = (value: number | undefined, most: number): string | undefined =>
  Number.isInteger(value) && Number(value) >= 2 && Number(value) <= most
    ? undefined
    : `Give a whole number from 2 to ${most.toLocaleString('en')}.`;

export function KernelsView({ id }: { id: number }): ReactElement {
  const [source, setSource] = useState<'study' | 'file'>('study');
  const [path, setPath] = useState<string>();
  const [train, setTrain] = useState<number | undefined>(25);
  const [splits, setSplits] = useState<number | undefined>(100);
  const [asked, setAsked] = useState<{ file?: string; train?: number; splits?: number }>();
  const { value, error, isLoading } = useAnswer(async () => {
    if (!asked) return undefined;
    const { file, ...options } = asked;
    const table = await core.compareSurrogates(file ?? id, options);
    return table && { table, file };
  }, [asked]);
  useEffect(() => stop, []);
  const [isBusy, faults] = [asked && isLoading, [faultOf(train, 2000), faultOf(splits, 100_000)]];

  return (
    <div className="panes">
      <form
        className="panel kernel-choices"
        onSubmit={(event) => {
          event.preventDefault();
          setAsked({ file: source === 'file' ? path : undefined, train, splits });
        }}
      >
        <Segments<typeof source>
          label="Data"
          options={{ study: 'This study', file: 'A CSV file' }}
          value={source}
          onChange={setSource}
        />
        {source === 'file' && (
          <FileField
            label="Table"
            hint="Its last column is the target."
            kinds={{ 'CSV tables': ['csv'] }}
            value={path}
            onChange={setPath}
          />
        )}
        <NumberField label="Rows to train on" value={train} error={faults[0]} onChange={setTrain} />
        <NumberField label="Random splits" value={splits} error={faults[1]} onChange={setSplits} />
        <button type="submit" className="primary" disabled={faults.some(Boolean) || (source === 'file' && !path)}>
          Compare kernels
        </button>
        {isBusy && (
          <button type="button" onClick={stop}>
            Cancel
          </button>
        )}
        <p className="quiet small">
          Each model but “default” is the paper’s set-up, with the change that its name gives: “se” is the squared
          exponential, “rq” the rational quadratic, and “each” a length scale for each input.
        </p>
      </form>
      {isBusy ? (
        <div className="empty">
          <Waiting>Training and testing each model…</Waiting>
        </div>
      ) : error ? (
        <div className="page grow">
          <Notice tone="bad">{error}</Notice>
        </div>
      ) : value ? (
        <Comparison {...value} />
      ) : (
        <Empty title="Which kernel predicts best?">
          Each model is trained on a few rows and tested on the rest, over many random splits.
        </Empty>
      )}
    </div>
  );
}
