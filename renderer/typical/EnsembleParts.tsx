import { type ReactElement, useMemo } from 'react';
import { sampledSeries, surgeDistribution } from '../../core/figures/ensemble.ts';
import {
  describeCounts,
  describeEnsembleBasis,
  describeShare,
  describeSurge,
  type Ensemble,
  sourceRows,
} from '../../core/schema/ensemble.ts';
import { SOLVER_NAMES } from '../../core/schema/models.ts';
import { useLengths } from '../app/hooks.ts';
import { Chart } from '../ui/Chart.tsx';
import { Card, Chip, Facts, Notes, Notice } from '../ui/Parts.tsx';

export function Surges({ ensemble }: { ensemble: Ensemble }): ReactElement {
  const { runs, counts, quantiles, potential, stillWaterM, datum } = ensemble;
  const lengths = useLengths();
  const chart = useMemo(() => surgeDistribution(ensemble, lengths), [ensemble, lengths]);
  const cells = [
    ...quantiles.map(({ share, surgeM }) => ({ name: describeShare(share), surgeM })),
    ...(potential ? [{ name: `Potential height (${SOLVER_NAMES[potential.solver]})`, surgeM: potential.heightM }] : []),
  ];
  return (
    <Card
      title={`Surge at the site from ${runs.length} storms`}
      actions={ensemble.screeningEstimate && <Chip tone="caution">screening estimate</Chip>}
    >
      {counts.failed > 0 && (
        <Notice tone={quantiles.length > 0 ? 'caution' : 'bad'}>
          {counts.failed} of the runs failed, and have no height.
        </Notice>
      )}
      {counts.complete > 0 && <Chart options={chart} height={Math.max(230, 0.34 * innerHeight)} />}
      {quantiles.length > 0 && (
        <table aria-label="Quantiles of the surge">
          <thead>
            <tr>
              {cells.map(({ name }) => (
                <th key={name} className="figure">
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            <tr>
              {cells.map(({ name, surgeM }) => (
                <td key={name} className="figure">
                  {describeSurge(surgeM, lengths)}
                </td>
              ))}
            </tr>
          </tbody>
        </table>
      )}
      <p className="quiet small">
        {describeCounts(ensemble)}. Surges are above still water, which is {lengths.describe(stillWaterM)} above {datum}
        . By the {describeEnsembleBasis(ensemble)}.
      </p>
    </Card>
  );
}

export function Series({ ensemble }: { ensemble: Ensemble }): ReactElement {
  const charts = useMemo(
    () => (['vmMps', 'rMaxKm', 'amDeg'] as const).map((input) => sampledSeries(ensemble, input)),
    [ensemble],
  );
  return (
    <Card title={`The first ${ensemble.series.length} storms, a colour for each`}>
      <div>
        {charts.map((chart) => (
          <Chart key={chart.ariaLabel} options={chart} height={Math.max(135, 0.18 * innerHeight)} />
        ))}
      </div>
    </Card>
  );
}

export function Basis({ ensemble: { sources, notes } }: { ensemble: Ensemble }): ReactElement {
  return (
    <Card title="Where the storms come from">
      <Facts rows={Object.fromEntries(sourceRows(sources))} />
      <Notes notes={notes} />
    </Card>
  );
}
