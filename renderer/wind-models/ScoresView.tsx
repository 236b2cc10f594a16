import { type ReactElement, useMemo } from 'react';
import { coverageChart } from '../../core/figures/wind-models.ts';
import {
  BANDS,
  describeInterval,
  ERRORS,
  figure,
  percentOf,
  placesOf,
  QUANTITIES,
  SIZE_NOTE,
  type Target,
  type TargetScores,
} from '../../core/schema/wind-models.ts';
import { Chart } from '../ui/Chart.tsx';
import { Card, FigureHead } from '../ui/Parts.tsx';

export function ScoresView({ target, scores }: { target: Target; scores: TargetScores }): ReactElement {
  const { symbol, unit, decimals } = QUANTITIES[target];
  const places = placesOf(target);
  const chart = useMemo(() => coverageChart(scores, target), [scores, target]);
  return (
    <div className="pair">
      <Card title={`Errors in ${symbol}`}>
        <table>
          <FigureHead names="Model" figures={['Correlation', `Bias (${unit})`, `RMSE (${unit})`]} />
          <tbody>
            {[{ ...scores, name: "Forest's median" }, ...scores.references].map((each, at) => (
              <tr key={each.name} className={at === 0 ? 'leading' : undefined}>
                <th scope="row">{each.name}</th>
                {ERRORS.map((key) => (
                  <td key={key} className="figure">
                    {figure(each[key], places[key])}{' '}
                    <span className="interval">{describeInterval(each.intervals[key], places[key])}</span>
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
        <p className="quiet small">
          Under each is its 95% interval, from resampling storms. Bias is predicted less recorded.
        </p>
      </Card>
      <Card title="How much the bands hold">
        <table>
          <thead>
            <tr>
              <th>Size</th>
              <th className="figure">Fixes</th>
              <th className="figure">RMSE</th>
              <th
                className="figure"
                title={`The loss averaged over the quantiles 0.05 to 0.95, in ${unit}. Lower is better.`}
              >
                Pinball
              </th>
              {BANDS.map((band) => (
                <th key={band} className="figure">
                  In {band}%
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {[{ ...scores, size: 'All' }, ...scores.bySize].map(({ size, fixes, rmse, pinball, coverage }, at) => (
              <tr key={size} className={at === 0 ? 'leading' : undefined}>
                <th scope="row">{size}</th>
                {Object.entries({
                  fixes: fixes.toLocaleString('en'),
                  rmse: figure(rmse, decimals),
                  pinball: figure(pinball, decimals + 1),
                }).map(([key, text]) => (
                  <td key={key} className="figure">
                    {text}
                  </td>
                ))}
                {BANDS.map((band) => (
                  <td key={band} className="figure">
                    {percentOf(coverage[band])}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
        <Chart options={chart} height={76 + 24 * (scores.bySize.length + 1)} />
        <p className="quiet small">
          RMSE and pinball loss are in {unit}.{' '}
          {target === 'rm' ? SIZE_NOTE : scores.bySize.length > 0 && 'Sizes are by the recorded Rm.'}
        </p>
      </Card>
    </div>
  );
}
