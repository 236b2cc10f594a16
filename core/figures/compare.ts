/** Charts that set heights, searches, solvers and the sites of a coast side by side. */
import * as Plot from '@observablehq/plot';
import type { CampaignRow, Curves } from '../schema/campaign.ts';
import { type Compared, describeChange, describeHeight, type SolverPair } from '../schema/comparison.ts';
import { type Lengths, METRES } from '../schema/lengths.ts';
import type { StudyResult } from '../schema/results.ts';
import { BLUE, PALETTE } from './colours.ts';

const LONGEST_LABEL = 30;

const shortened = (name: string): string =>
  name.length > LONGEST_LABEL ? `${name.slice(0, LONGEST_LABEL - 1)}…` : name;
const roomFor = (names: string[]): number => 20 + 6.4 * Math.max(0, ...names.map((name) => shortened(name).length));

const surgeAxis = (lengths: Lengths, name = 'Surge'): Plot.ScaleOptions => ({
  label: `${name} (${lengths.unit} above still water)`,
  transform: lengths.fromMetres,
  grid: true,
  nice: true,
  ticks: 6,
});

/** A bar for each height. One that is measured from another has the second colour, and a lower bound is paler. */
export function heightBars(compared: Compared[], lengths: Lengths = METRES): Plot.PlotOptions {
  const rows = compared.map((each, row) => ({ ...each, row }));
  const text = (each: Compared): string =>
    [describeHeight(each, lengths), each.change && describeChange(each.change.byM, lengths, each.change.percent)]
      .filter(Boolean)
      .join(',  ');
  return {
    ariaLabel: 'The potential height of each study, and its change',
    height: 50 + 26 * rows.length,
    marginTop: 4,
    marginLeft: roomFor(rows.map(({ name }) => name)),
    marginRight: rows.some(({ change }) => change) ? 180 : 70,
    x: { ...surgeAxis(lengths, 'Potential height'), zero: true, labelAnchor: 'center', labelArrow: 'none' },
    y: {
      type: 'band',
      label: null,
      domain: rows.map(({ row }) => row),
      tickFormat: (row) => shortened(rows[row].name),
      tickSize: 0,
      padding: 0.3,
    },
    marks: [
      Plot.barX(
        rows.filter(({ potentialHeightM }) => potentialHeightM !== null),
        {
          x: 'potentialHeightM',
          y: 'row',
          fill: ({ change }) => PALETTE[change ? 1 : 0],
          fillOpacity: ({ isLowerBound }) => (isLowerBound ? 0.45 : 1),
        },
      ),
      Plot.text(rows, {
        x: ({ potentialHeightM }) => Math.max(0, potentialHeightM ?? 0),
        y: 'row',
        text,
        textAnchor: 'start',
        dx: 6,
      }),
      Plot.ruleX([0]),
    ],
  };
}

/** The searches of one place and climate, each as its mean over seeds. A lone search has its seeds drawn too. */
export function searchCurves(rows: CampaignRow[], curve: keyof Curves, lengths: Lengths = METRES): Plot.PlotOptions {
  const line = (curves: Curves, style: Plot.LineOptions): Plot.Markish =>
    Plot.line(curves[curve], {
      x: (_, run) => run + 1,
      y: (valueM) => valueM ?? Number.NaN,
      curve: 'step-after',
      ...style,
    });
  const seeds = rows.length === 1 && rows[0].seeds.length > 1 ? rows[0].seeds : [];
  const faint = { stroke: 'currentColor', strokeOpacity: 0.35, strokeWidth: 1 };
  const series = rows.map((row, at) => ({
    row,
    name: row.search || (seeds.length > 0 ? 'Mean' : 'Search'),
    style: {
      stroke: PALETTE[at % PALETTE.length],
      strokeWidth: 2,
      strokeDasharray: [undefined, '6 2', '2 2'][(at + Math.floor(at / PALETTE.length)) % 3],
    },
  }));
  const keys = [...series, ...(seeds.length > 0 ? [{ name: 'Each seed', style: faint }] : [])];
  const isRegret = curve === 'regretM';
  return {
    ariaLabel: isRegret
      ? 'Shortfall from the highest surge found, after each run'
      : 'Highest surge so far, after each run',
    marginRight: 26 + roomFor(keys.map(({ name }) => name)),
    x: { label: 'Run', ticks: 5, tickFormat: 'd' },
    y: isRegret
      ? {
          ...surgeAxis(lengths),
          label: `Regret (${lengths.unit}, square-root scale)`,
          type: 'sqrt',
          ticks: 4,
          zero: true,
        }
      : surgeAxis(lengths),
    marks: [
      seeds.map((seed) => line(seed, faint)),
      series.map(({ row, style }) => line(row, style)),
      keys.map(({ name, style }, at) => [
        Plot.vector([0], {
          ...style,
          frameAnchor: 'top-right',
          anchor: 'start',
          rotate: 90,
          length: 18,
          dx: 10,
          dy: 6 + 17 * at,
          shape: {
            draw: (pen, length) => {
              pen.moveTo(0, 0);
              pen.lineTo(0, -length);
            },
          },
          strokeLinecap: 'butt',
        }),
        Plot.text([shortened(name)], {
          frameAnchor: 'top-right',
          textAnchor: 'start',
          lineAnchor: 'middle',
          dx: 34,
          dy: 6 + 17 * at,
        }),
      ]),
    ],
  };
}

/** Only tracks that both solvers completed are drawn. */
export function solverScatter(pairs: SolverPair[], lengths: Lengths = METRES): Plot.PlotOptions {
  const both = pairs.filter(({ adcircM, builtinM }) => adcircM !== null && builtinM !== null);
  const allM = both.flatMap(({ adcircM, builtinM }) => [adcircM, builtinM] as number[]);
  const [leastM, mostM] = [Math.min(...allM), Math.max(...allM)];
  const endsM = [-1, 1].map((way) => (way < 0 ? leastM : mostM) + way * (0.05 + 0.1 * (mostM - leastM)));
  const axis = (name: string): Plot.ScaleOptions => ({
    ...surgeAxis(lengths, name),
    nice: false,
    domain: endsM.map(lengths.fromMetres),
  });
  return {
    ariaLabel: "ADCIRC's surge against the built-in solver's, on the same tracks",
    x: axis('Built-in surge'),
    y: axis('ADCIRC surge'),
    marks: [
      Plot.line(endsM, { x: endsM, y: endsM, strokeOpacity: 0.5, strokeDasharray: '4 3' }),
      Plot.text(['Above the line, ADCIRC is higher'], { frameAnchor: 'top-left', dx: 8, dy: 8, fillOpacity: 0.75 }),
      Plot.dot(both, { x: 'builtinM', y: 'adcircM', r: 4, fill: BLUE, fillOpacity: 0.85 }),
    ],
  };
}

/** The sites in the order given, counted from 1. The line breaks at one with no height. */
export function coastProfile(
  coast: NonNullable<StudyResult['coast']>,
  chosen?: number,
  lengths: Lengths = METRES,
): Plot.PlotOptions {
  const sites = coast.map((each, at) => ({ ...each, number: at + 1, heightM: each.potentialHeightM ?? Number.NaN }));
  const at = { x: 'number', y: 'heightM' };
  const every = Math.ceil(sites.length / 12);
  return {
    ariaLabel: 'The potential height at each site along the coast',
    x: {
      label: 'Site',
      domain: [0.5, sites.length + 0.5],
      ticks: sites.map(({ number }) => number).filter((number) => (number - 1) % every === 0),
      tickFormat: 'd',
    },
    y: { ...surgeAxis(lengths, 'Potential height'), zero: true, ticks: 4 },
    marks: [
      Plot.ruleX(chosen === undefined ? [] : [chosen + 1], { strokeOpacity: 0.5, strokeDasharray: '3 3' }),
      Plot.line(sites, { ...at, stroke: BLUE, strokeWidth: 2 }),
      Plot.dot(sites, { ...at, r: 3, fill: BLUE }),
      Plot.text(
        sites.filter(({ potentialHeightM }) => potentialHeightM === null),
        { x: 'number', text: 'state', frameAnchor: 'bottom', dy: -4 },
      ),
    ],
  };
}
