import * as Plot from '@observablehq/plot';
import { type Lengths, METRES } from '../schema/lengths.ts';
import type { Sensitivity } from '../schema/sensitivity.ts';
import { BLUE, ORANGE } from './colours.ts';

const COLOURS = { low: BLUE, high: ORANGE };

/** Each factor's bars run from the study's height to the heights with it lowered and raised. */
export function tornado({ heightM, rows }: Sensitivity, lengths: Lengths = METRES): Plot.PlotOptions {
  const bars = rows.flatMap(({ label, low, high }) =>
    Object.entries({ low, high }).flatMap(([way, { value, heightM: toM }]) =>
      toM === null
        ? []
        : [
            {
              label,
              toM,
              colour: COLOURS[way as 'low'],
              text: `${value}: ${lengths.describe(toM)}`,
              isHigh: way === 'high',
            },
          ],
    ),
  );
  const reachM = 1.7 * Math.max(0.01, ...bars.map(({ toM }) => Math.abs(toM - heightM)));
  // The two bars of a factor may point the same way, so each takes half of its row.
  const half = (isHigh: boolean): Plot.Markish[] => {
    const own = bars.filter((bar) => bar.isHigh === isHigh);
    const label = { x: 'toM', y: 'label', text: 'text', dy: isHigh ? 9 : -9 };
    return [
      Plot.barX(own, { x1: heightM, x2: 'toM', y: 'label', fill: 'colour', [isHigh ? 'insetTop' : 'insetBottom']: 18 }),
      Plot.text(own, { ...label, filter: ({ toM }) => toM >= heightM, textAnchor: 'start', dx: 5 }),
      Plot.text(own, { ...label, filter: ({ toM }) => toM < heightM, textAnchor: 'end', dx: -5 }),
    ];
  };
  return {
    ariaLabel: 'The potential height with each factor lowered and raised',
    height: 56 + 46 * rows.length,
    marginLeft: 135,
    marginTop: 8,
    marginBottom: 40,
    x: {
      label: `Potential height (${lengths.unit})`,
      transform: lengths.fromMetres,
      domain: [heightM - reachM, heightM + reachM].map(lengths.fromMetres),
      grid: true,
      ticks: 6,
    },
    y: { label: null, domain: rows.map(({ label }) => label), tickSize: 0, padding: 0.25 },
    marks: [...half(false), ...half(true), Plot.ruleX([heightM])],
  };
}
