import * as Plot from '@observablehq/plot';
import {
  BANDS,
  QUANTITIES,
  type SeriesPoint,
  type StormSeries,
  type Target,
  type TargetScores,
  targetsIn,
} from '../schema/wind-models.ts';
import { BLUE, ORANGE } from './colours.ts';

const [FOREST, FORMULA] = [BLUE, ORANGE];
const DASHES = ['6 3', '1.5 3', '8 3 1.5 3', '3 3'];
const DEG_PER_RAD = 180 / Math.PI;

/** An entry of a key, in two columns under the chart. */
function keyLine(entry: number, sign: string, text: string, ink: Plot.TextOptions): Plot.Markish[] {
  const place = { frameAnchor: 'bottom-left', textAnchor: 'start', dy: 54 + 15 * Math.floor(entry / 2) } as const;
  const dx = 210 * (entry % 2);
  return [Plot.text([sign], { ...place, dx, ...ink }), Plot.text([text], { ...place, dx: dx + 26 })];
}

/** One quantity of a storm: what was recorded, the model's median and bands, and the reference formulas. */
export function stormChart(series: StormSeries, target: Target): Plot.PlotOptions {
  const points = series[target] ?? [];
  const { symbol, name, unit } = QUANTITIES[target];
  const formulas = Object.keys(points[0].references);
  const times = targetsIn(series).flatMap((each) => series[each]?.map(({ at }) => at) ?? []);
  const start = series.start?.slice(0, 16).replace('T', ' ');
  const isAngle = target === 'am';
  // Nothing is drawn across a day with no usable fix, as over land.
  let stretches = 0;
  const stretch = points.map(({ at }, index) => (at - points[index - 1]?.at > 24 ? ++stretches : stretches));
  const along = { x: 'at', z: stretch };
  const isAlone = (_: SeriesPoint, index: number): boolean =>
    stretch[index] !== stretch[index - 1] && stretch[index] !== stretch[index + 1];
  return {
    ariaLabel: `${symbol} of ${series.label}: ${name.toLowerCase()}, as recorded and as predicted with its 50, 70 and 90% bands`,
    marginBottom: 92,
    x: {
      label: start ? `Hours from ${start} UTC` : 'Fix',
      domain: [Math.min(...times), Math.max(...times)],
      inset: 6,
      labelOffset: 34,
    },
    y: isAngle
      ? { label: 'Am (° clockwise from the heading)', transform: (rad) => rad * DEG_PER_RAD, grid: true, ticks: 5 }
      : { label: `${symbol} (${unit})`, zero: true, nice: true, grid: true, ticks: 5 },
    marks: [
      BANDS.map((band) => {
        const ends = { y1: ({ bands }: SeriesPoint) => bands[band][0], y2: ({ bands }: SeriesPoint) => bands[band][1] };
        return [
          Plot.areaY(points, { ...along, ...ends, fill: FOREST, fillOpacity: 0.2 }),
          Plot.ruleX(points, { x: 'at', ...ends, filter: isAlone, stroke: FOREST, strokeOpacity: 0.2, strokeWidth: 8 }),
        ];
      }),
      formulas.map((formula, at) =>
        Plot.line(points, {
          ...along,
          y: ({ references }) => references[formula],
          stroke: FORMULA,
          strokeWidth: 1.2,
          strokeDasharray: DASHES[at],
        }),
      ),
      Plot.line(points, { ...along, y: 'median', stroke: FOREST, strokeWidth: 2 }),
      Plot.dot(points, { x: 'at', y: 'observed', fill: 'currentColor', r: 2.2 }),
      keyLine(0, '●', points.some(({ observed }) => observed !== undefined) ? 'Recorded' : 'None recorded', {}),
      keyLine(1, '▬', 'Median; 50, 70, 90% bands', { fill: FOREST }),
      formulas.map((formula, at) =>
        keyLine(2 + at, ['– –', '····', '– ·', '- - -'][at], formula, { fill: FORMULA, fontWeight: 700 }),
      ),
    ],
  };
}

/** How much each band held, beside what it claims. */
export function coverageChart({ coverage, bySize }: TargetScores, target: Target): Plot.PlotOptions {
  const groups = [{ size: 'All', coverage }, ...bySize];
  const marks = groups.flatMap(({ size, coverage }) =>
    BANDS.map((band) => ({ size, claimed: Number(band), held: 100 * coverage[band] })),
  );
  const rowOf = ({ size, claimed }: (typeof marks)[number]): number =>
    groups.findIndex((group) => group.size === size) + (claimed - 70) / 75;
  return {
    ariaLabel: `The share of ${QUANTITIES[target].symbol} inside the 50, 70 and 90% bands, overall and by size`,
    marginLeft: 96,
    marginRight: 24,
    x: { label: 'Fixes inside the band (%)', domain: [0, 100], ticks: [0, 25, 50, 70, 90] },
    y: {
      label: null,
      domain: [groups.length - 0.5, -0.5],
      ticks: [...groups.keys()],
      tickFormat: (row) => groups[row].size,
      tickSize: 0,
    },
    marks: [
      Plot.ruleX(BANDS.map(Number), { strokeDasharray: '3 3', strokeOpacity: 0.5 }),
      Plot.text(BANDS, { x: Number, text: (band) => `${band}% band`, frameAnchor: 'top', dy: -14 }),
      Plot.ruleY(marks, { y: rowOf, x1: 'claimed', x2: 'held', stroke: FOREST, strokeWidth: 2 }),
      Plot.dot(marks, { y: rowOf, x: 'held', fill: FOREST, r: 3.5 }),
    ],
  };
}
