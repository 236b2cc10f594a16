import * as Plot from '@observablehq/plot';
import { HOUR_S } from '../geo/units.ts';
import { describeShare, type Ensemble } from '../schema/ensemble.ts';
import { type Lengths, METRES } from '../schema/lengths.ts';
import { BLUE, ORANGE, PALETTE } from './colours.ts';

const [TYPICAL, POTENTIAL] = [BLUE, ORANGE];
/** Okabe and Ito's. */
const STORM_COLOURS = PALETTE.slice(0, 5);

/** How many storms raised each surge, on one axis with the potential height. Dry and failed runs have no place on it. */
export function surgeDistribution(
  { runs, quantiles, potential }: Ensemble,
  lengths: Lengths = METRES,
): Plot.PlotOptions {
  const surges = runs.flatMap((run) => (run.state === 'complete' ? lengths.fromMetres(run.surgeM) : []));
  const bound = potential ? [lengths.fromMetres(potential.heightM)] : [];
  const [least, most] = [Math.min(0, ...surges), Math.max(0.1, ...surges, ...bound)];
  const step = [0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.25, 0.5, 1].find((each) => 80 * each >= most - least) ?? 2;
  const [low, median, high] = [0.05, 0.5, 0.95].map(
    (share) => quantiles.find((each) => each.share === share)?.surgeM ?? null,
  );
  const rule = (heightM: number | null | undefined, name: string, stroke: string, dy: number): Plot.Markish[] => {
    if (typeof heightM !== 'number') return [];
    const x = lengths.fromMetres(heightM);
    const textAnchor = x - least > (most - least) / 2 ? 'end' : 'start';
    return [
      Plot.ruleX([x], { stroke, strokeWidth: 2, insetTop: dy + 2 }),
      Plot.text([x], {
        x: Plot.identity,
        text: () => `${name} ${lengths.describe(heightM)}`,
        frameAnchor: 'top',
        textAnchor,
        dx: textAnchor === 'end' ? -6 : 6,
        dy,
        fontWeight: 600,
      }),
    ];
  };
  return {
    ariaLabel: 'The surges of the sampled storms, beside the potential height',
    marginTop: 48,
    marginBottom: 40,
    x: {
      label: `Surge above still water (${lengths.unit})${low === null ? '' : ', shaded from 5% to 95% of the storms'}`,
      domain: [least - (least < 0 ? step : 0), 1.04 * most + step],
    },
    y: { grid: true, ticks: 4 },
    marks: [
      Plot.axisY({
        label: 'Storms',
        labelAnchor: 'center',
        labelArrow: false,
        ticks: 4,
        tickFormat: (count) => (Number.isInteger(count) ? count : ''),
      }),
      low === null || high === null
        ? null
        : Plot.rectX([0], {
            x1: lengths.fromMetres(low),
            x2: lengths.fromMetres(high),
            fill: TYPICAL,
            fillOpacity: 0.14,
          }),
      Plot.rectY(
        surges,
        Plot.binX({ y: 'count' }, {
          x: Plot.identity,
          interval: step,
          fill: TYPICAL,
        } as Plot.BinXInputs<Plot.RectYOptions>),
      ),
      Plot.ruleY([0]),
      ...rule(median, describeShare(0.5), 'currentColor', -18),
      ...rule(potential?.heightM, 'Potential height', POTENTIAL, -36),
    ],
  };
}

const SERIES = {
  vmMps: 'Vm, 1-minute mean at 10 m (m/s)',
  rMaxKm: 'Rm, its radius (km)',
  amDeg: 'Am, clockwise from the heading (°)',
};

/** A line for each of a few storms. An angle's line is broken where it passes behind the storm. */
export function sampledSeries({ series, impactS }: Ensemble, y: keyof typeof SERIES): Plot.PlotOptions {
  const lines = series.map((winds, storm) => {
    const points = winds.flatMap((each, at) => {
      const point = [(each.timeS - impactS) / HOUR_S, each[y]];
      return y === 'amDeg' && at > 0 && Math.abs(each[y] - winds[at - 1][y]) > 180 ? [[point[0], NaN], point] : [point];
    });
    return Plot.line(points, { stroke: STORM_COLOURS[storm], strokeWidth: 1.4 });
  });
  return {
    ariaLabel: `${SERIES[y]}, through the run, for ${series.length} sampled storms`,
    x: { label: 'Hours after impact', ticks: 6 },
    y: {
      label: SERIES[y],
      grid: true,
      ...(y === 'amDeg'
        ? { domain: [-180, 180], ticks: [-180, -90, 0, 90, 180] }
        : { zero: true, nice: true, ticks: 5 }),
    },
    marks: [Plot.ruleX([0], { strokeOpacity: 0.4, strokeDasharray: '3 3' }), ...lines],
  };
}

/** For a chart that travels alone, in a file: lines of small print beneath it. */
export function withSmallPrint(options: Plot.PlotOptions, lines: string[]): Plot.PlotOptions {
  const { width = 760, height = 360, marginBottom = 40, marks = [] } = options;
  const perLine = Math.floor((width - 70) / 5.2);
  const wrapped = lines.flatMap((line) => line.match(new RegExp(`\\S.{0,${perLine}}(?=\\s|$)|\\S+`, 'g')) ?? []);
  const extra = 14 * wrapped.length + 12;
  const print = wrapped.map((line, at) =>
    Plot.text([line], { frameAnchor: 'bottom-left', dy: marginBottom + 14 * (at + 1) }),
  );
  return {
    ...options,
    width,
    height: height + extra,
    marginBottom: marginBottom + extra,
    x: { ...options.x, labelOffset: marginBottom - 4 },
    marks: [...marks, ...print],
  };
}
