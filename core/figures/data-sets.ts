/** Charts of two sets of storms side by side, and of a subset among its population. */
import * as Plot from '@observablehq/plot';
import { extent } from '../geo/units.ts';
import { type DataComparison, PROPERTIES, type Property, type Subset } from '../schema/data-sets.ts';
import { BLUE, PALETTE } from './colours.ts';

const [BINS, MOST_DOTS] = [24, 1000];
const centred = { labelAnchor: 'center', labelArrow: 'none', ticks: 5 } as const;
const FRAME = { marginLeft: 48, marginTop: 34, marginBottom: 38 };

function key({ sets }: DataComparison, signs: string[]): Plot.Markish[] {
  return sets.map(({ name }, at) =>
    Plot.text([`${signs[at]} ${'AB'[at]}: ${name.slice(0, 36)}`], {
      frameAnchor: 'top-left',
      dy: 14 * at - 32,
      fill: PALETTE[at],
      fontWeight: 600,
    }),
  );
}

function distributionChart(comparison: DataComparison, property: Property): Plot.PlotOptions {
  const samples = comparison.sets.map(({ values }) => values[property].filter(Number.isFinite));
  const { min, max } = extent(samples.flatMap((sample) => [...sample]));
  // Winds are recorded to 5 knots and radii to 5 nautical miles, and bins out of step with that would make a comb.
  const recordedTo = { vm: 2.5722, rm: 9.26, pc: 1 }[property as string] ?? (max - min || 1) / BINS;
  const width = recordedTo * Math.max(1, Math.round((max - min) / BINS / recordedTo));
  const from = recordedTo * (Math.round(min / recordedTo) - 0.5);
  const lines = samples.map((sample, at) => {
    if (sample.length === 0) return null;
    const shares = new Array(Math.floor((max - from) / width) + 1).fill(0);
    for (const value of sample) shares[Math.floor((value - from) / width)] += 100 / sample.length;
    const x = (_: number, bin: number): number => from + (bin - 0.5) * width;
    return Plot.lineY([0, ...shares, 0], {
      x,
      curve: 'step',
      stroke: PALETTE[at],
      strokeDasharray: at ? '5 2' : undefined,
    });
  });
  return {
    ariaLabel: `The distribution in each data set of ${PROPERTIES[property]}`,
    ...FRAME,
    x: { label: PROPERTIES[property], tickFormat: '~f', ...centred },
    y: { label: 'Share of fixes (%)', grid: true, ...centred },
    marks: [Plot.ruleY([0]), lines, key(comparison, ['━', '┅'])],
  };
}

/** A large set is thinned evenly. */
function relationChart(comparison: DataComparison, across: Property, up: Property): Plot.PlotOptions {
  const dots = comparison.sets.map(({ values }, at) => {
    const rows = [...values[up].keys()].filter((row) => Number.isFinite(values[across][row] + values[up][row]));
    const every = Math.ceil(rows.length / MOST_DOTS);
    return Plot.dot(
      rows.filter((_, place) => place % every === 0),
      {
        x: (row) => values[across][row],
        y: (row) => values[up][row],
        r: 2,
        ...(at
          ? { symbol: 'times', stroke: PALETTE[at], strokeWidth: 1, strokeOpacity: 0.6 }
          : { fill: PALETTE[at], fillOpacity: 0.4 }),
      },
    );
  });
  return {
    ariaLabel: `${PROPERTIES[up]} against ${PROPERTIES[across]} in each data set`,
    ...FRAME,
    x: { label: PROPERTIES[across], tickFormat: '~f', grid: true, nice: true, ...centred },
    y: { label: PROPERTIES[up], grid: true, nice: true, ...centred },
    marks: [dots, key(comparison, ['●', '×'])],
  };
}

/** By a name fit for a file. What only one set has is drawn for that one. */
export function comparisonCharts(comparison: DataComparison): Record<string, Plot.PlotOptions> {
  const has = (property: Property): boolean =>
    comparison.sets.some(({ values }) => values[property].some(Number.isFinite));
  const properties = (Object.keys(PROPERTIES) as Property[]).filter(has);
  return {
    'pressure-wind': relationChart(comparison, 'pc', 'vm'),
    ...(has('rm') && { 'rm-against-vm': relationChart(comparison, 'vm', 'rm') }),
    ...(has('am') && { 'am-against-speed': relationChart(comparison, 'speed', 'am') }),
    ...Object.fromEntries(properties.map((property) => [property, distributionChart(comparison, property)])),
  };
}

export function subsetTracks({ storms, clusters }: Subset): Plot.PlotOptions {
  const colourOf = (cluster: number): string => PALETTE[(cluster - 1) % PALETTE.length];
  const chosen = storms.filter(({ isChosen }) => isChosen);
  const rest = storms.flatMap(({ path, isChosen }) =>
    isChosen ? [] : [...path, { lon: Number.NaN, lat: Number.NaN }],
  );
  return {
    ariaLabel: 'The tracks chosen, coloured by cluster, over all the others',
    ...FRAME,
    marginTop: 24,
    x: { label: PROPERTIES.lon, grid: true, ...centred },
    y: { label: PROPERTIES.lat, grid: true, ...centred },
    marks: [
      Plot.line(rest, { x: 'lon', y: 'lat', strokeOpacity: 0.16, strokeWidth: 0.7 }),
      chosen.map(({ path, cluster }) =>
        Plot.line(path, { x: 'lon', y: 'lat', stroke: colourOf(cluster), strokeWidth: 1.8 }),
      ),
      Plot.dot(chosen, {
        x: ({ path }) => path[0].lon,
        y: ({ path }) => path[0].lat,
        fill: ({ cluster }) => colourOf(cluster),
        r: 3,
      }),
      clusters.map((_, at) =>
        Plot.text([at === 0 ? 'Cluster 1' : at + 1], {
          frameAnchor: 'top-left',
          dx: at && 40 + 24 * at,
          dy: -20,
          fill: colourOf(at + 1),
          fontWeight: 600,
        }),
      ),
    ],
  };
}

export function candidateSkill({ aucs, auc }: Subset): Plot.PlotOptions {
  return {
    ariaLabel: 'How well a forest tells each candidate from the rest',
    ...FRAME,
    marginTop: 24,
    x: { label: 'Area under the ROC curve (AUC)', ...centred },
    y: { label: 'Candidates', grid: true, ...centred },
    marks: [
      Plot.rectY(aucs, { ...Plot.binX({ y: 'count' }), fill: BLUE }),
      Plot.ruleX([auc], { strokeWidth: 1.5 }),
      Plot.text([auc], { x: (own) => own, text: () => 'Chosen', frameAnchor: 'top', dy: -14 }),
    ],
  };
}
