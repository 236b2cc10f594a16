/** The command `hindcast`. */
import { HOUR_S } from '../geo/units.ts';
import { writeWhole } from '../io/files.ts';
import { formatTable } from '../io/table.ts';
import { describeBasis } from '../schema/comparison.ts';
import { parseWith } from '../schema/fields.ts';
import { describeError, describeLateness, describeTime, type Hindcast, hindcastSchema } from '../schema/hindcast.ts';
import { METRES } from '../schema/lengths.ts';
import { type FinishedHindcast, prepareHindcast, runHindcast } from '../study/hindcast.ts';
import { keepHindcast } from '../study/hindcast-store.ts';
import { type MeshOptions, meshFrom } from './options.ts';
import { withProject } from './projects.ts';
import { bullets, type CommonOptions, columns, labelled, print, withProgress } from './terminal.ts';

interface HindcastOptions extends MeshOptions, CommonOptions {
  gauges: string;
  storm?: string;
  gaugeStorm?: string;
  from?: string;
  to?: string;
  stillWater?: number;
  drag?: string;
  dragLimit?: number;
  solver?: string;
  plot?: string;
  series?: string;
  project?: string;
}

const describeScores = (rmseM: number, biasM: number): string =>
  `RMSE ${METRES.describe(rmseM)}, bias ${describeError(biasM, METRES)}`;

function describeHindcast(result: Hindcast): string[] {
  const { storm, startMs, endMs, gauges, rmseM, biasM, compared, series } = result;
  const scores: [string, string][] = [
    [
      'Peaks',
      rmseM === null || biasM === null
        ? 'none to compare'
        : `${describeScores(rmseM, biasM)}, at ${compared} of ${gauges.length} gauges`,
    ],
  ];
  if (series) {
    scores.push(
      ['Series', describeScores(series.rmseM, series.biasM)],
      [
        'Timing',
        `peaks are ${series.timingHours.toFixed(1)} h out on average; overall ${describeLateness(series.lateHours)}`,
      ],
    );
  }
  return [
    `${storm}, ${describeTime(startMs)} to ${describeTime(endMs)} UTC, by the ${describeBasis(result)}`,
    ...labelled(scores),
    '',
    'Peak levels in metres above MSL:',
    ...columns([
      [
        'Gauge',
        'Moved km',
        'Observed',
        'Simulated',
        'Error',
        'Peak at (UTC)',
        ...(series ? ['Timing', 'Series RMSE'] : []),
      ],
      ...gauges.map((gauge) => [
        gauge.name,
        gauge.movedKm.toFixed(1),
        gauge.observedPeakM?.toFixed(2) ?? '',
        gauge.peakM?.toFixed(2) ?? gauge.state,
        gauge.errorM?.toFixed(2) ?? '',
        gauge.peakTimeMs === null ? '' : describeTime(gauge.peakTimeMs),
        ...(series
          ? [gauge.series ? describeLateness(gauge.series.lateHours) : '', gauge.series?.rmseM.toFixed(2) ?? '']
          : []),
      ]),
    ]),
    '',
    ...bullets(result.notes),
  ];
}

async function writeFiles(result: Hindcast, { plot, series }: HindcastOptions): Promise<void> {
  const { storm, rmseM, biasM, gauges, startMs, intervalS } = result;
  if (plot) {
    const [{ hindcastPlot }, { svgOf }] = await Promise.all([
      import('../figures/hindcast.ts'),
      import('../report/svg.ts'),
    ]);
    const heading = rmseM === null || biasM === null ? storm : `${storm}: peak ${describeScores(rmseM, biasM)}`;
    writeWhole(plot, svgOf(hindcastPlot([result], heading)));
  }
  if (!series) return;
  const rows = gauges.flatMap(({ name, lon, lat, levelsM = [] }) =>
    levelsM.map((levelM, step) => [
      name,
      lon,
      lat,
      describeTime(startMs + 60_000 * Math.round((step * intervalS) / 60)),
      levelM ?? '',
    ]),
  );
  writeWhole(series, formatTable(['name', 'lon', 'lat', 'time_utc', 'level_m'], rows));
}

export async function hindcast(trackFile: string | undefined, options: HindcastOptions): Promise<void> {
  const { storm, gaugeStorm, from, to, solver, drag, dragLimit, project: path, threads } = options;
  const asked = { trackFile, storm, gaugeStorm, from, to, solver, drag, dragLimit, gaugesFile: options.gauges };
  const request = parseWith(
    hindcastSchema,
    { ...asked, mesh: await meshFrom(undefined, options), stillWaterM: options.stillWater, maxMoveKm: options.maxMove },
    'The options',
  );
  const prepared = await prepareHindcast(request);
  const run = async (keep?: (finished: FinishedHindcast) => void): Promise<void> => {
    const hours = Math.round(prepared.sea.problem.durationS / HOUR_S);
    const outcome = await withProgress((show, signal) =>
      runHindcast(prepared, path ?? 'hindcast', {
        threads,
        signal,
        onProgress: (share) => show(share * hours, hours, 'hours'),
      }),
    );
    if ('reason' in outcome) {
      const gauges = prepared.gauges.map(({ name, lon, lat }) => ({ name, lon, lat, state: 'failed', peakM: null }));
      process.exitCode = 1;
      return print(options, { ...outcome, state: 'failed', gauges, rmseM: null }, () => [
        `The run failed. ${outcome.reason}`,
      ]);
    }
    keep?.(outcome);
    const { path: _, nearestHour: __, ...result } = outcome.result;
    const gauges = result.gauges.map(({ levelsM: _, observed: __, ...gauge }) => gauge);
    print(options, { state: 'complete', ...result, gauges }, () => describeHindcast(outcome.result));
    await writeFiles(outcome.result, options);
  };
  await (path
    ? withProject(path, '', (project) => run((finished) => keepHindcast(project, prepared, finished)))
    : run());
}
