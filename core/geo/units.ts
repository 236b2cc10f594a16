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
