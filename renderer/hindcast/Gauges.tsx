import { type ReactElement, useMemo } from 'react';
import { gaugeSeries, peakScatter } from '../../core/figures/hindcast.ts';
import {
  describeError,
  describeLateness,
  describeTime,
  type GaugeResult,
  type Hindcast,
} from '../../core/schema/hindcast.ts';
import { useLengths } from '../app/hooks.ts';
import { Chart } from '../ui/Chart.tsx';
import { Chip, Empty, FigureHead } from '../ui/Parts.tsx';
import { RowChoice } from '../ui/RowChoice.tsx';

interface GaugesProps {
  result: Hindcast;
  chosen: GaugeResult;
  onChoose(gauge: GaugeResult): void;
}

function GaugeTable({ result, chosen, onChoose }: GaugesProps): ReactElement {
  const lengths = useLengths();
  const headings = [
    'To its node',
    'Observed',
    'Simulated',
    'Error',
    ...(result.series ? ['Timing', 'Series RMSE'] : ['Peak at (UTC)']),
  ];
  return (
    <table aria-label="Peak levels above MSL at each gauge">
      <FigureHead names="Gauge" figures={headings} />
      <tbody>
        {[...result.gauges.entries()].map(([row, gauge]) => (
          <tr key={row} className={gauge === chosen ? 'chosen' : undefined}>
            <RowChoice name={gauge.name} isChosen={gauge === chosen} onChoose={() => onChoose(gauge)} />
            <td className="figure">{gauge.movedKm.toFixed(1)} km</td>
            <td className="figure">{gauge.observedPeakM !== null && lengths.describe(gauge.observedPeakM)}</td>
            <td className="figure">
              {gauge.peakM === null ? <Chip tone="caution">{gauge.state}</Chip> : lengths.describe(gauge.peakM)}
            </td>
            <td className="figure">{gauge.errorM !== null && describeError(gauge.errorM, lengths)}</td>
            {result.series ? (
              <>
                <td className="figure">{gauge.series && describeLateness(gauge.series.lateHours)}</td>
                <td className="figure">{gauge.series && lengths.describe(gauge.series.rmseM)}</td>
              </>
            ) : (
              <td className="figure">{gauge.peakTimeMs !== null && describeTime(gauge.peakTimeMs)}</td>
            )}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function Gauges(props: GaugesProps): ReactElement {
  const { result, chosen } = props;
  const lengths = useLengths();
  const scatter = useMemo(() => peakScatter([result], lengths, chosen), [result, lengths, chosen]);
  const series = useMemo(() => gaugeSeries(result, [chosen], lengths), [result, lengths, chosen]);
  const height = Math.max(230, Math.round(0.33 * innerHeight));
  return (
    <div className="gauges">
      <div className="card">
        <Chart options={scatter} height={height} />
      </div>
      <div className="card">
        {chosen.levelsM ? (
          <Chart options={series} height={height} />
        ) : (
          <Empty title={`No level at ${chosen.name}`}>
            {chosen.state === 'dry' ? 'The water never reached it.' : 'It is too far from the mesh.'}
          </Empty>
        )}
      </div>
      <div className="card listed">
        <GaugeTable {...props} />
      </div>
    </div>
  );
}
