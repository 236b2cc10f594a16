/** Charts of a study, defined once for the window and the report. Each is a set of options for Observable Plot. */
import * as Plot from '@observablehq/plot';
import { HOUR_S } from '../geo/units.ts';
import { type Lengths, METRES } from '../schema/lengths.ts';
import { type Run, type Setting, searchRuns, surgeOf } from '../schema/results.ts';
import { BLUE, ORANGE } from './colours.ts';

/** Names in their marks' colours, along the top right. */
function key(names: [name: string, colour: string][]): Plot.Markish[] {
  return names.map(([name, fill], at) => {
    const dx = -names.slice(at + 1).reduce((width, [later]) => width + 6 * later.length + 20, 0);
    return Plot.text([name], { frameAnchor: 'top-right', dx, dy: -22, fill, fontWeight: 600 });
  });
}

/** Each run's surge in the order asked, under the built-in solver's highest so far. ADCIRC's runs stand out. */
export function searchHistory(runs: Run[], setting: Setting, lengths: Lengths = METRES): Plot.PlotOptions {
  let highest = -Infinity;
  const points = searchRuns(runs).flatMap((run) => {
    if (run.state !== 'complete') return [];
    const surge = lengths.fromMetres(surgeOf(run, setting));
    if (run.model !== 'adcirc') highest = Math.max(highest, surge);
    return [{ run: run.number, surge, highest, isAdcirc: run.model === 'adcirc' }];
  });
  const [builtin, adcirc] = [points.filter(({ isAdcirc }) => !isAdcirc), points.filter(({ isAdcirc }) => isAdcirc)];
  return {
    ariaLabel: 'Surge of each run, and the highest so far',
    marginLeft: 30,
    marginRight: 12,
    x: { label: 'Run', domain: [0, Math.max(points.at(-1)?.run ?? 0, 5)], ticks: 5, tickFormat: 'd' },
    y: { label: `Surge (${lengths.unit})`, grid: true, zero: true, nice: true, ticks: 4 },
    marks: [
      // A line broken after every point draws thousands of dots as one element.
      Plot.line(
        builtin.flatMap(({ run, surge }) => [
          [run, surge],
          [run, Number.NaN],
        ]),
        { strokeWidth: 3.4, strokeOpacity: 0.35, strokeLinecap: 'round' },
      ),
      Plot.line(builtin, { x: 'run', y: 'highest', curve: 'step-after', stroke: BLUE, strokeWidth: 2 }),
      Plot.dot(adcirc, { x: 'run', y: 'surge', r: 3, fill: ORANGE }),
      adcirc.length > 0
        ? key([
            ['Built-in', BLUE],
            ['ADCIRC', ORANGE],
          ])
        : key([['Highest so far', BLUE]]),
    ],
  };
}

/** The level at a place other than the site. */
export interface PointLevels {
  name: string;
  timesS: number[];
  levelM: Float32Array;
}

/** A line breaks while its place is dry. */
export function hydrograph(
  { intervalS, levelM }: { intervalS: number; levelM: Float32Array },
  { datum }: Pick<Setting, 'datum'>,
  lengths: Lengths = METRES,
  point?: PointLevels,
): Plot.PlotOptions {
  const line = (levelsM: Float32Array, timeS: (step: number) => number, stroke: string): Plot.Markish =>
    Plot.line(levelsM, { x: (_, step) => timeS(step) / HOUR_S, y: lengths.fromMetres, stroke, strokeWidth: 2 });
  return {
    ariaLabel: `Water level at the site${point ? ` and at ${point.name}` : ''} through the run`,
    x: { label: 'Hour', ticks: 8 },
    y: { label: `Level (${lengths.unit} above ${datum})`, grid: true, nice: true, ticks: 3 },
    marks: [
      Plot.ruleY([0], { strokeOpacity: 0.3 }),
      line(levelM, (step) => step * intervalS, BLUE),
      point && line(point.levelM, (step) => point.timesS[step], ORANGE),
      point
        ? key([
            ['Site', BLUE],
            [point.name, ORANGE],
          ])
        : key([['Site', BLUE]]),
    ],
  };
}
