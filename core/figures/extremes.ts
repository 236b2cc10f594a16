/** The return-level plot, for the window and the report. */
import * as Plot from '@observablehq/plot';
import type { LevelFit, ReturnLevel, ReturnLevels } from '../schema/extremes.ts';
import { type Lengths, METRES } from '../schema/lengths.ts';
import { BLUE, ORANGE } from './colours.ts';

const TICK_YEARS = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 10_000];

/** The share of the plot's height that a label needs. */
const LABEL_HEIGHT = 0.05;

const endOf = ({ curve }: LevelFit): ReturnLevel => curve[curve.length - 1];

/** A heavy tail's band would flatten all the rest, so it may run off the top. */
function rangeM({ record, free, bounded }: ReturnLevels): [number, number] {
  const ends = (bounded ? [free, bounded] : [free]).map(endOf);
  const levelsM = record.maxima.map(({ levelM }) => levelM);
  const lowM = Math.min(...levelsM, free.curve[0].lowerM);
  const neededM = Math.max(...levelsM, ...ends.map(({ levelM }) => levelM), bounded?.upperEndM ?? -Infinity);
  const highM = Math.min(Math.max(neededM, ...ends.map(({ upperM }) => upperM)), neededM + 0.3 * (neededM - lowM));
  return [lowM - 0.04 * (highM - lowM), highM + 0.08 * (highM - lowM)];
}

export function returnLevelPlot(
  result: ReturnLevels,
  lengths: Lengths = METRES,
  datum = "the record's datum",
): Plot.PlotOptions {
  const { record, confidence, free, bounded } = result;
  const [lowM, highM] = rangeM(result);
  const fits = [
    { fit: free, name: 'Free fit', colour: ORANGE, dashes: '6 3' },
    ...(bounded ? [{ fit: bounded, name: 'Bounded fit', colour: BLUE, dashes: undefined }] : []),
  ];
  const gapM = bounded ? endOf(free).levelM - endOf(bounded).levelM : Infinity;
  const partingM = ((Math.sign(gapM) || 1) * Math.max(0, LABEL_HEIGHT * (highM - lowM) - Math.abs(gapM))) / 2;
  const highest = record.maxima.reduce((a, b) => (b.periodYears > a.periodYears ? b : a));
  const longestYears = Math.max(endOf(free).periodYears, highest.periodYears);
  const { upperM, periodYears } = endOf(free);
  const cautions = [
    upperM > highM && `The free fit's band reaches ${lengths.describe(upperM, 1)} at ${periodYears} years.`,
    result.flags.some(({ kind }) => kind === 'bound-disagrees') && 'The record disagrees with the bound.',
  ];
  const key = [
    `Dots: ${record.maxima.length} annual maxima. Lines: GEV fits. Bands: ${100 * confidence}% intervals.`,
    cautions.filter(Boolean).join(' '),
  ];
  const ticks = TICK_YEARS.filter((years) => years <= longestYears);
  const at = { x: 'periodYears', y: 'levelM' };
  return {
    ariaLabel: 'Return level against return period, with the record',
    width: 720,
    height: 460,
    marginTop: 32,
    marginRight: 104,
    marginBottom: 88,
    marginLeft: 48,
    style: { fontSize: '12px' },
    x: { type: 'log', domain: [1, longestYears] },
    y: {
      label: `Level (${lengths.unit} above ${datum})`,
      labelArrow: 'none',
      transform: lengths.fromMetres,
      domain: [lowM, highM].map(lengths.fromMetres),
      ticks: 7,
      grid: true,
    },
    marks: [
      // A logarithmic scale's own axis leaves the fives unlabelled.
      Plot.axisX(ticks, {
        text: (years) => `${years}`,
        label: 'Return period (years)',
        labelAnchor: 'center',
        labelArrow: 'none',
        labelOffset: 38,
      }),
      Plot.gridX(ticks),
      Plot.frame({ strokeOpacity: 0.4 }),
      fits.map(({ fit, colour }) =>
        Plot.areaY(fit.curve, {
          x: at.x,
          y1: 'lowerM',
          y2: 'upperM',
          curve: 'monotone-x',
          fill: colour,
          fillOpacity: 0.18,
          clip: true,
        }),
      ),
      fits.map(({ fit, name, colour, dashes }) => [
        Plot.line(fit.curve, {
          ...at,
          curve: 'monotone-x',
          stroke: colour,
          strokeWidth: 2,
          strokeDasharray: dashes,
          clip: true,
        }),
        Plot.text([name], {
          y: [endOf(fit).levelM + (fit === free ? partingM : -partingM)],
          frameAnchor: 'right',
          textAnchor: 'start',
          dx: 8,
          fontWeight: 'bold',
          fill: colour,
        }),
      ]),
      bounded && [
        Plot.ruleY([bounded.upperEndM], { strokeDasharray: '2 3', strokeWidth: 1.5 }),
        Plot.text([`Bound: ${lengths.describe(bounded.upperEndM)}`], {
          y: [bounded.upperEndM],
          frameAnchor: 'left',
          dx: 8,
          dy: -10,
        }),
      ],
      Plot.dot(record.maxima, { ...at, r: 2.2, fill: 'currentColor', fillOpacity: 0.8 }),
      Plot.text([highest], {
        ...at,
        text: ({ year }) => `${year ?? ''}`,
        textAnchor: 'start',
        dx: 6,
        dy: 6,
        fontSize: 10,
      }),
      Plot.text([key.join('\n')], {
        frameAnchor: 'bottom-left',
        lineAnchor: 'top',
        dy: 50,
        fontSize: 11,
        lineHeight: 1.3,
        fillOpacity: 0.75,
      }),
    ],
  };
}
