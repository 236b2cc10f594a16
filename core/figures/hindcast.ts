/** Charts of a hindcast against its gauges. */
import * as Plot from '@observablehq/plot';
import { extent } from '../geo/units.ts';
import { describeBasis } from '../schema/comparison.ts';
import type { GaugeResult, Hindcast } from '../schema/hindcast.ts';
import { type Lengths, METRES } from '../schema/lengths.ts';
import { BLUE, ORANGE, PALETTE } from './colours.ts';

const SYMBOLS = ['circle', 'square', 'triangle', 'diamond', 'star', 'cross', 'wye'];
const centred = { labelAnchor: 'center', labelArrow: 'none' } as const;

/** Simulated against observed peaks, with a symbol for each storm. `chosen` is ringed. */
export function peakScatter(hindcasts: Hindcast[], lengths: Lengths = METRES, chosen?: GaugeResult): Plot.PlotOptions {
  const points = hindcasts.flatMap(({ gauges }, storm) =>
    gauges.flatMap((gauge) => {
      if (gauge.peakM === null || gauge.observedPeakM === null) return [];
      return { gauge, storm, x: lengths.fromMetres(gauge.observedPeakM), y: lengths.fromMetres(gauge.peakM) };
    }),
  );
  const { min, max } = extent([0, lengths.fromMetres(0.5), ...points.flatMap(({ x, y }) => [x, y])]);
  const domain = [1.08 * min, 1.08 * max];
  const look = {
    fill: ({ storm }: { storm: number }) => PALETTE[storm % PALETTE.length],
    symbol: ({ storm }: { storm: number }) => SYMBOLS[storm % SYMBOLS.length],
    r: 4,
  };
  const axis = (name: string): Plot.ScaleOptions => ({
    label: `${name} peak (${lengths.unit} above MSL)`,
    domain,
    grid: true,
    ticks: 5,
    ...centred,
  });
  return {
    ariaLabel: 'The simulated peak at each gauge against the observed one',
    marginLeft: 46,
    marginTop: 12,
    marginBottom: 38,
    x: axis('Observed'),
    y: axis('Simulated'),
    marks: [
      Plot.line(domain, {
        x: (end) => end,
        y: (end) => end,
        strokeOpacity: 0.5,
        strokeDasharray: '4 4',
        strokeWidth: 1,
      }),
      Plot.text(['Equal'], { frameAnchor: 'top-right', dx: -26, dy: 2, fillOpacity: 0.75 }),
      Plot.dot(points, { x: 'x', y: 'y', ...look, fillOpacity: 0.85, title: ({ gauge }) => gauge.name }),
      Plot.dot(
        points.filter(({ gauge }) => gauge === chosen),
        { x: 'x', y: 'y', r: 8, stroke: 'currentColor' },
      ),
      ...(hindcasts.length > 1 ? hindcasts : []).flatMap(({ storm: title }, storm) => [
        Plot.dot([{ storm }], { ...look, frameAnchor: 'top-left', dx: 16, dy: 14 + 16 * storm }),
        Plot.text([title], { frameAnchor: 'top-left', dx: 27, dy: 10 + 16 * storm }),
      ]),
    ],
  };
}

/** The level through time, in a row for each gauge. An observed peak that has no time is a level line. */
export function gaugeSeries(
  { startMs, endMs, intervalS }: Hindcast,
  gauges: GaugeResult[],
  lengths: Lengths = METRES,
): Plot.PlotOptions {
  const inUnit = (levelM: number | null): number => lengths.fromMetres(levelM ?? Number.NaN);
  const simulated = gauges.flatMap(({ levelsM = [] }, fy) =>
    levelsM.map((levelM, step) => ({ fy, x: startMs + 1000 * step * intervalS, y: inUnit(levelM) })),
  );
  const readings = gauges.flatMap(({ observed = [] }, fy) =>
    observed.map(({ timeMs, levelM }) => ({ fy, x: timeMs, y: inUnit(levelM) })),
  );
  const peaks = gauges.flatMap(({ observed, observedPeakM }, fy) =>
    observed || observedPeakM === null ? [] : { fy, y: inUnit(observedPeakM) },
  );
  const at = { x: 'x', y: 'y', fy: 'fy' };
  const key = { fy: () => 0, frameAnchor: 'top-right', dy: -16, fontWeight: 600 } as const;
  return {
    ariaLabel: `The simulated and observed level through time at ${gauges.length === 1 ? gauges[0].name : 'each gauge'}`,
    marginLeft: 54,
    marginTop: 22,
    marginBottom: 48,
    x: { type: 'utc', domain: [startMs, endMs], label: 'Time (UTC)', ticks: 5, ...centred },
    y: { label: `Level (${lengths.unit} above MSL)`, grid: true, nice: true, zero: true, ticks: 4, ...centred },
    fy: { axis: null, domain: [...gauges.keys()], paddingInner: 0.2, paddingOuter: 0 },
    marks: [
      Plot.ruleY([0], { strokeOpacity: 0.4 }),
      Plot.ruleY(peaks, { y: 'y', fy: 'fy', stroke: ORANGE, strokeDasharray: '5 4', strokeWidth: 1.5 }),
      Plot.dot(readings, { ...at, fill: ORANGE, r: 1.6 }),
      Plot.line(simulated, { ...at, stroke: BLUE, strokeWidth: 1.8 }),
      Plot.text(gauges, {
        fy: (_, row) => row,
        text: ({ name }) => name.slice(0, 45),
        frameAnchor: 'top-left',
        dy: -16,
        fontWeight: 600,
      }),
      Plot.text(['Simulated'], { ...key, fill: BLUE }),
      Plot.text(readings.length + peaks.length > 0 ? [peaks.length > 0 ? 'Observed peak' : 'Observed'] : [], {
        ...key,
        dx: -68,
        fill: ORANGE,
      }),
    ],
  };
}

/** For a file, which must say by itself what gave the heights: the series where there are any, or else the peaks. */
export function hindcastPlot(hindcasts: Hindcast[], heading: string): Plot.PlotOptions {
  const [first] = hindcasts;
  const rows = first.gauges.filter(({ series }) => series);
  const chart =
    hindcasts.length === 1 && rows.length > 0
      ? { ...gaugeSeries(first, rows), width: 720, height: 110 + 130 * rows.length, marginTop: 66 }
      : { ...peakScatter(hindcasts), width: 520, height: 540, marginTop: 48 };
  const line = (text: string, down: number, fontWeight: number): Plot.Markish =>
    Plot.text([text], {
      ...(chart.fy && { fy: () => 0 }),
      frameAnchor: 'top-left',
      dy: down - chart.marginTop,
      fontSize: 12,
      fontWeight,
    });
  return { ...chart, marks: [chart.marks, line(heading, 8, 600), line(`By the ${describeBasis(first)}`, 25, 400)] };
}
