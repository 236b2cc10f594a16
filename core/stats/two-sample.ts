/** How far apart the distributions of two samples are. */
import type { Random } from './random.ts';

const ascending = (values: ArrayLike<number>): Float64Array => Float64Array.from(values).sort();

/** `crps` is ∫ (F − G)² dx, in the values' unit. `ks` is the greatest |F − G|, and `pValue` its test (Stephens 1970). */
export function distanceBetween(
  first: ArrayLike<number>,
  second: ArrayLike<number>,
): { crps: number; ks: number; pValue: number } {
  const [a, b] = [ascending(first), ascending(second)];
  let [inA, inB, crps, ks, gap, last] = [0, 0, 0, 0, 0, 0];
  while (inA < a.length || inB < b.length) {
    const value = Math.min(inA < a.length ? a[inA] : Infinity, inB < b.length ? b[inB] : Infinity);
    crps += gap * gap * (value - last);
    while (inA < a.length && a[inA] === value) inA++;
    while (inB < b.length && b[inB] === value) inB++;
    gap = inA / a.length - inB / b.length;
    ks = Math.max(ks, Math.abs(gap));
    last = value;
  }
  const root = Math.sqrt((a.length * b.length) / (a.length + b.length));
  const scaled = ks * (root + 0.12 + 0.11 / root);
  let tail = 0;
  for (let term = 1; term <= 30; term++) tail -= 2 * (-1) ** term * Math.exp(-2 * (term * scaled) ** 2);
  return { crps, ks, pValue: scaled < 0.2 ? 1 : Math.min(1, tail) };
}

/** The mean p-value of many tests, each of up to `size` values drawn with replacement from both samples. */
export function resampledPValue(
  a: number[],
  b: number[],
  random: Random,
  { size = 1000, repeats = 1000 } = {},
): number {
  const draw = (values: number[]): Float64Array =>
    new Float64Array(Math.min(size, values.length)).map(() => values[Math.floor(random() * values.length)]);
  let sum = 0;
  for (let repeat = 0; repeat < repeats; repeat++) sum += distanceBetween(draw(a), draw(b)).pValue;
  return sum / repeats;
}

/** The area under the ROC curve: the chance that one of the first scores is above one of the second, a tie being half. */
export function areaUnderCurve(first: number[], second: number[]): number {
  let wins = 0;
  for (const own of first) for (const other of second) wins += own > other ? 1 : own === other ? 0.5 : 0;
  return wins / (first.length * second.length);
}
