/** Charts of a study's runs, its evidence, its surrogates, and a track of the user's own. */
import * as Plot from '@observablehq/plot';
import type { Scores } from '../optimize/scores.ts';
import type { Evidence } from '../schema/evidence.ts';
import type { Lengths } from '../schema/lengths.ts';
import type { Setting } from '../schema/results.ts';
import type { SurrogateTable } from '../study/surrogate-table.ts';
import { BLUE, ORANGE } from './colours.ts';
import { rangeOf, titleOf } from './inputs.ts';
import { hydrograph } from './search.ts';

/** Each stands out from both white and the dark theme's ground. */
export const [ACCENT, WARNING] = [BLUE, ORANGE];

export interface ParallelAxis {
  title: string;
  domain: [number, number];
  decimals: number;
  /** What a filter keeps. */
  kept?: [number, number];
}

/** A value for each axis, or NaN where there is none. A line with no colour is in the background. */
export interface ParallelLine {
  values: number[];
  colour?: string;
}

/** The x scale is the axis's index, and the y scale the share of its domain. */
export function parallelCoordinates(axes: ParallelAxis[], lines: ParallelLine[], chosen?: number[]): Plot.PlotOptions {
  const shareOf = (value: number, axis: number): number => {
    const [least, most] = axes[axis].domain;
    return (value - least) / (most - least || 1);
  };
  const pointsOf = (some: ParallelLine[]) =>
    some.flatMap(({ values, colour }, z) => values.map((value, x) => ({ x, y: shareOf(value, x), z, colour })));
  const [place, index] = [{ x: 'x', y: 'y', z: 'z' }, (_: unknown, axis: number) => axis];
  const own = pointsOf(chosen ? [{ values: chosen }] : []);
  const end = (side: number): Plot.Markish =>
    Plot.text(axes, {
      x: index,
      y: side,
      dy: side ? -9 : 10,
      text: ({ domain, decimals }) => domain[side].toFixed(decimals),
      fillOpacity: 0.75,
    });
  const kept = (side: number) => (axis: ParallelAxis, at: number) =>
    axis.kept && Math.min(1, Math.max(0, shareOf(axis.kept[side], at)));
  return {
    ariaLabel: `Parallel coordinates: a line for each run through ${axes.map(({ title }) => title).join(', ')}`,
    marginTop: axes.length > 5 ? 50 : 38,
    marginBottom: 20,
    marginLeft: 48,
    marginRight: 48,
    x: { axis: null, domain: [0, Math.max(axes.length - 1, 1)] },
    y: { axis: null, domain: [0, 1] },
    color: { type: 'identity' },
    marks: [
      Plot.line(pointsOf(lines.filter(({ colour }) => !colour)), { ...place, strokeWidth: 1, strokeOpacity: 0.07 }),
      Plot.line(pointsOf(lines.filter(({ colour }) => colour)), {
        ...place,
        stroke: 'colour',
        strokeWidth: 1,
        strokeOpacity: 0.65,
      }),
      Plot.ruleX(axes, { x: index, strokeOpacity: 0.6 }),
      Plot.ruleX(axes, { x: index, y1: kept(0), y2: kept(1), stroke: WARNING, strokeWidth: 7, strokeOpacity: 0.8 }),
      Plot.line(own, { ...place, strokeWidth: 2.5 }),
      Plot.dot(own, { ...place, r: 3.5, fill: 'currentColor' }),
      Plot.text(axes, {
        x: index,
        y: 1,
        dy: -20,
        text: 'title',
        fontWeight: 600,
        lineAnchor: 'bottom',
        lineWidth: axes.length > 5 ? 8 : 20,
      }),
      end(0),
      end(1),
    ],
  };
}

/** Every sweep has the same scale of heights. The line breaks at a run that was dry or failed. */
export function sweepChart(
  { sweeps, through }: Evidence,
  index: number,
  setting: Setting,
  { unit, fromMetres }: Lengths,
): Plot.PlotOptions {
  const { input, points } = sweeps[index];
  const y = ({ heightM }: (typeof points)[number]): number => fromMetres(heightM ?? Number.NaN);
  const heights = sweeps.flatMap((sweep) => sweep.points.map(y)).filter(Number.isFinite);
  const at = { x: 'value', y };
  return {
    ariaLabel: `Surge as ${titleOf(input)} alone is varied`,
    x: { label: titleOf(input), ticks: 5 },
    y: {
      label: `Surge (${unit})`,
      domain: [Math.min(0, ...heights), Math.max(...heights)],
      grid: true,
      nice: true,
      ticks: 4,
    },
    marks: [
      Plot.ruleX(rangeOf(setting, input), { strokeDasharray: '3 3', strokeOpacity: 0.5 }),
      Plot.line(points, { ...at, stroke: ACCENT, strokeWidth: 2 }),
      Plot.dot(points, { ...at, filter: ({ isPastBound }) => !isPastBound, r: 2.5, fill: ACCENT }),
      Plot.dot(points, { ...at, filter: 'isPastBound', r: 3.5, fill: WARNING, symbol: 'diamond' }),
      Plot.dot(points, { ...at, filter: ({ value }) => value === through[input], r: 6 }),
    ],
  };
}

/** The models in the order given, each with two standard errors either side. */
export function comparisonChart(rows: SurrogateTable['rows'], score: keyof Scores, label: string): Plot.PlotOptions {
  const end = (side: number) => (row: (typeof rows)[number]) => row[score] + 2 * side * row.standardErrors[score];
  return {
    ariaLabel: `${label} of each model, with two standard errors either side`,
    marginTop: 28,
    marginLeft: 136,
    x: { label: `${label}, ± 2 standard errors`, grid: true, nice: true, ticks: 4 },
    y: { label: null, domain: rows.map(({ model }) => model), tickSize: 0, padding: 0.5, round: false },
    marks: [
      Plot.ruleY(rows, { y: 'model', x1: end(-1), x2: end(1), stroke: ACCENT, strokeWidth: 2 }),
      Plot.dot(rows, { y: 'model', x: score, r: 3.5, fill: ACCENT }),
    ],
  };
}

/** Under the peak level of the study's worst run, where it has one. */
export function whatIfHydrograph(
  levels: { intervalS: number; levelM: Float32Array },
  setting: Setting,
  lengths: Lengths,
  worstLevelM?: number,
): Plot.PlotOptions {
  const plain = hydrograph(levels, setting, lengths);
  const worst = worstLevelM === undefined ? [] : [lengths.fromMetres(worstLevelM)];
  return {
    ...plain,
    marks: [
      Plot.ruleY(worst, { stroke: WARNING, strokeDasharray: '4 3' }),
      Plot.text(worst, { y: Plot.identity, text: () => 'Worst run', frameAnchor: 'left', dx: 4, dy: 8 }),
      plain.marks,
    ],
  };
}
