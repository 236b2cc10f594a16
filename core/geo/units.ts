export const HOUR_S = 3600;
export const DAY_S = 86400;

export const METRES_PER_UNIT = { m: 1, ft: 0.3048 } as const;
export type LengthUnit = keyof typeof METRES_PER_UNIT;

export function clamp(value: number, min: number, max: number): number {
  return Math.min(max, Math.max(min, value));
}

/** The least and the greatest value. NaN is passed over. */
export function extent(values: ArrayLike<number>): { min: number; max: number } {
  let [min, max] = [Infinity, -Infinity];
  for (let i = 0; i < values.length; i++) {
    if (values[i] < min) min = values[i];
    if (values[i] > max) max = values[i];
  }
  return { min, max };
}

/** The least of 1, 2 and 5 times a power of ten that is no less than `least`. */
export function roundStep(least: number): number {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((step) => step * power >= least) ?? 10);
}
