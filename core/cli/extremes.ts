/** The command `extremes`. */

import { extent } from '../geo/units.ts';
import { writeWhole } from '../io/files.ts';
import { readTableFile } from '../io/table.ts';
import type { LevelFit, RecordUnit, ReturnLevels } from '../schema/extremes.ts';
import { returnLevels } from '../study/return-levels.ts';
import { bullets, type CommonOptions, columns, print, say } from './terminal.ts';

interface ExtremesOptions extends CommonOptions {
  unit?: RecordUnit;
  bound?: number;
  seed?: number;
  plot?: string;
  project?: string;
  study?: number;
  datum?: string;
}

async function fitted(
  path: string,
  { project, study, datum, unit, seed, bound }: ExtremesOptions,
): Promise<ReturnLevels> {
  const [file, options] = [readTableFile(path), { unit, seed, boundM: bound }];
  if (!project) return returnLevels(file, options);
  const [{ withStoredStudy }, { returnLevelsUnder }] = await Promise.all([
    import('./projects.ts'),
    import('../study/gauge-bound.ts'),
  ]);
  return withStoredStudy({ project, study }, (opened, { id }) =>
    returnLevelsUnder(opened, id, file, { ...options, datum }),
  );
}

function describeLevels({ record, confidence, free, bounded, flags, boundFrom }: ReturnLevels): string[] {
  const fits = bounded ? [free, bounded] : [free];
  const names = ['Free fit', `Bounded at ${bounded?.upperEndM.toFixed(2)} m`].slice(0, fits.length);
  const row = (label: string, cell: (fit: LevelFit) => string): string[] => [label, ...fits.map(cell)];
  const highestM = extent(record.maxima.map(({ levelM }) => levelM)).max;
  return [
    `${record.name}: ${record.maxima.length} annual maxima, read in ${record.unit}. The highest is ${highestM.toFixed(2)} m.`,
    `Return levels in metres on the record's datum, with ${100 * confidence}% intervals:`,
    ...columns([
      ['Period', ...names],
      ...free.levels.map(({ periodYears }, at) =>
        row(`${periodYears} years`, ({ levels }) => {
          const { levelM, lowerM, upperM } = levels[at];
          return `${levelM.toFixed(2)} (${lowerM.toFixed(2)} to ${upperM.toFixed(2)})`;
        }),
      ),
      row('', () => ''),
      row('Location (m)', ({ location }) => location.toFixed(3)),
      row('Scale (m)', ({ scale }) => scale.toFixed(3)),
      row('Shape', ({ shape }) => shape.toFixed(3)),
      row('Log-likelihood', ({ logLikelihood }) => logLikelihood.toFixed(2)),
    ]),
    ...bullets([...(boundFrom ? [boundFrom] : []), ...flags.map(({ message }) => message)]),
  ];
}

async function writePlot(path: string, result: ReturnLevels): Promise<void> {
  const [{ returnLevelPlot }, { svgOf }] = await Promise.all([
    import('../figures/extremes.ts'),
    import('../report/svg.ts'),
  ]);
  writeWhole(path, svgOf(returnLevelPlot(result)));
}

export async function extremes(path: string, options: ExtremesOptions): Promise<void> {
  const { plot } = options;
  const result = await fitted(path, options);
  if (plot) await writePlot(plot, result);
  const { location, scale, shape, levels } = result.bounded ?? result.free;
  const returnLevelsM = Object.fromEntries(
    levels.filter(({ periodYears }) => [100, 500].includes(periodYears)).map((each) => [each.periodYears, each.levelM]),
  );
  if (options.json) say(...result.flags.map(({ message }) => message));
  print(options, { location, scale, shape, returnLevelsM, ...result }, () => describeLevels(result));
}
