import { rgb } from 'd3-color';
import { interpolateBlues, interpolateViridis } from 'd3-scale-chromatic';

/** A colour for each value from 0 to `max`. */
export interface ColourScale {
  label: string;
  ticks: number[];
  /** Where a value lies along the ramp, from 0 to 1. */
  placeOf(value: number): number;
  cssAt(place: number): string;
}

export const DRY_COLOUR = '#cfc8b4';

export const depthScale: ColourScale = {
  label: 'Depth (m)',
  ticks: [0, 10, 100, 1000, 8000],
  placeOf: (depthM) => Math.log1p(Math.max(depthM, 0)) / Math.log1p(8000),
  cssAt: (place) => interpolateBlues(0.1 + 0.8 * place),
};

export function surgeScale(peaksM: Float32Array, datum: string): ColourScale {
  const highestM = peaksM.reduce((most, peakM) => Math.max(most, peakM || 0), 0);
  const stepM = [0.25, 0.5, 1, 2, 5, 10, 20].find((step) => 5 * step >= highestM) ?? 20;
  const ticks = Array.from({ length: Math.max(1, Math.ceil(highestM / stepM)) + 1 }, (_, tick) => tick * stepM);
  return {
    label: `Peak water level (m above ${datum})`,
    ticks,
    placeOf: (levelM) => levelM / ticks[ticks.length - 1],
    cssAt: interpolateViridis,
  };
}

/** Red, green and blue from 0 to 1 for each value. NaN is dry. */
export function paint(values: Float32Array, scale: ColourScale): Float32Array {
  const ramp = Array.from({ length: 256 }, (_, step) => rgb(scale.cssAt(step / 255)));
  const dry = rgb(DRY_COLOUR);
  const colours = new Float32Array(3 * values.length);
  values.forEach((value, node) => {
    const { r, g, b } = Number.isNaN(value)
      ? dry
      : ramp[Math.round(255 * Math.min(1, Math.max(0, scale.placeOf(value))))];
    colours.set([r / 255, g / 255, b / 255], 3 * node);
  });
  return colours;
}
