export function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

/** With `lost` degrees of freedom: 0 for these values themselves, 1 for what they are a sample of. */
export function standardDeviation(values: readonly number[], lost = 0): number {
  const centre = mean(values);
  return Math.sqrt(values.reduce((sum, value) => sum + (value - centre) ** 2, 0) / Math.max(1, values.length - lost));
}

/** The index of the first greatest value, or -1 if none is above minus infinity. */
export function argMax(values: ArrayLike<number>): number {
  let [best, greatest] = [-1, -Infinity];
  for (let index = 0; index < values.length; index++)
    if (values[index] > greatest) [best, greatest] = [index, values[index]];
  return best;
}
