/** The chart of a table of levels. */
import * as Plot from '@observablehq/plot';
import type { LevelItem, LevelTable } from '../schema/levels.ts';
import { BLUE, GREY, ORANGE, PALE_BLUE } from './colours.ts';

const COLOURS: Partial<Record<LevelItem['kind'], string>> = { surge: BLUE, allowance: ORANGE };

/** Each item starts where the last one ended. The figures are the table's own, in its unit. */
export function levelStack({ items, total, unit, datum }: LevelTable): Plot.PlotOptions {
  let reached = 0;
  const steps = [
    ...items.map(({ kind, label, value }) => {
      reached += value;
      return { label, value, from: reached - value, to: reached, colour: COLOURS[kind] ?? PALE_BLUE };
    }),
    { label: 'Total', value: total, from: 0, to: total, colour: GREY },
  ].map((step, row) => ({ ...step, row }));
  return {
    ariaLabel: 'The items of the total level, each on top of the last',
    height: 50 + 30 * steps.length,
    marginTop: 4,
    marginLeft: 130,
    marginRight: 60,
    x: { label: `Level (${unit} above ${datum})`, labelAnchor: 'center', labelArrow: 'none', grid: true, ticks: 6 },
    y: { type: 'band', domain: steps.map(({ row }) => row), padding: 0.35 },
    marks: [
      Plot.axisY({ label: null, tickSize: 0, lineWidth: 10.5, text: (row) => steps[row].label.slice(0, 50) }),
      Plot.barX(steps, { x1: 'from', x2: 'to', y: 'row', fill: 'colour' }),
      Plot.tickX(steps, { x: 'to', y: 'row', strokeOpacity: 0.6 }),
      Plot.text(steps, {
        x: ({ from, to }) => Math.max(from, to),
        y: 'row',
        text: ({ value }) => `${value.toFixed(2)} ${unit}`,
        textAnchor: 'start',
        dx: 6,
      }),
      Plot.ruleX([0]),
    ],
  };
}
