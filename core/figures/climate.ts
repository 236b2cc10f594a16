/** Charts of a climate and its storm. Each is a set of options for Observable Plot. */
import * as Plot from '@observablehq/plot';
import type { TradeOffPoint } from '../schema/climate.ts';
import { BLUE, ORANGE } from './colours.ts';

const RADII = { rMaxKm: 'Radius of maximum wind', outerRadiusKm: 'Outer radius' };

/** One radius against the wind. The dot is the storm at the potential intensity. */
export function tradeOffChart(curve: TradeOffPoint[], radius: keyof typeof RADII = 'rMaxKm'): Plot.PlotOptions {
  const channels = { x: 'gradientWindMps', y: radius };
  return {
    ariaLabel: `${RADII[radius]} of the widest storm at each gradient wind`,
    x: { label: 'Gradient wind (m/s)', nice: true, ticks: 6 },
    y: { label: `${RADII[radius]} (km)`, grid: true, zero: true, nice: true, ticks: 4 },
    marks: [
      Plot.line(curve, { ...channels, stroke: BLUE, strokeWidth: 2 }),
      Plot.dot(curve.slice(-1), { ...channels, r: 4, fill: BLUE }),
    ],
  };
}

const QUANTITIES = {
  windMps: { name: 'Wind', label: 'Wind, 10-minute mean at 10 m (m/s)', colour: BLUE },
  pressureHpa: { name: 'Pressure', label: 'Sea-level pressure (hPa)', colour: ORANGE },
};

/** A storm's wind or pressure, outward from its eye. */
export function profileChart(
  profile: Record<'radiusKm' | keyof typeof QUANTITIES, number>[],
  quantity: keyof typeof QUANTITIES,
): Plot.PlotOptions {
  const { name, label, colour } = QUANTITIES[quantity];
  return {
    ariaLabel: `${name} against distance from the eye`,
    x: { label: 'From the eye (km)', ticks: 5 },
    y: { label, grid: true, nice: true, ticks: 3, tickFormat: 'd' },
    marks: [Plot.line(profile, { x: 'radiusKm', y: quantity, stroke: colour, strokeWidth: 2 })],
  };
}
