/** A GP's prior covariance: its kernel, and the doubt in the coefficients of its mean. */
import type { Point } from './designs.ts';
import type { Kernel } from './kernels.ts';

/**
 * The mean's coefficients are not fitted but integrated out, under wide normal priors with these variances. That adds
 * a term to the covariance (Rasmussen and Williams 2006, 2.7).
 */
const MEANS = {
  zero: { level: 0, slope: 0 },
  constant: { level: 4, slope: 0 },
  linear: { level: 4, slope: 25 },
};
export type MeanName = keyof typeof MEANS;

/** Points about the middle of the cube, one after another. */
export function packed(points: readonly Point[], dimensions: number): Float64Array {
  const values = new Float64Array(points.length * dimensions);
  for (let point = 0; point < points.length; point++)
    for (let axis = 0; axis < dimensions; axis++) values[point * dimensions + axis] = points[point][axis] - 0.5;
  return values;
}

export interface Covariance {
  kernel: Kernel;
  mean: MeanName;
  lengths: number[];
  signal: number;
  shape: number;
}

/** For each point of `b`, and each of `a`, the sum over the axes of `weights` times their squared distance or product. */
function sumOverAxes(
  of: Kernel['of'],
  weights: Float64Array,
  a: Float64Array,
  b: Float64Array,
  isHalf: boolean,
  sums: Float64Array,
): void {
  const dimensions = weights.length;
  const isProduct = of === 'product';
  let at = 0;
  for (let j = 0; j < b.length; j += dimensions) {
    for (let i = isHalf ? j : 0; i < a.length; i += dimensions) {
      let sum = 0;
      for (let axis = 0; axis < dimensions; axis++) {
        const p = a[i + axis];
        const q = b[j + axis];
        sum += weights[axis] * (isProduct ? p * q : (p - q) * (p - q));
      }
      sums[at++] += sum;
    }
  }
}

let unwanted = new Float64Array(0);

/**
 * Fills `values` with the covariance of every point of `a` with the first of `b`, then the second, and so on. With no
 * `b`, it is the lower triangle of `a`'s own, and `parts` gets the kernel alone and its slope.
 */
export function fillCovariance(
  { kernel, mean, lengths, signal, shape }: Covariance,
  values: Float64Array,
  a: Float64Array,
  b?: Float64Array,
  parts?: { kernel: Float64Array; slopes: Float64Array },
): Float64Array {
  const { level, slope } = MEANS[mean];
  if (!parts && unwanted.length < values.length) unwanted = new Float64Array(values.length);
  const weights = new Float64Array(lengths.length);
  for (let axis = 0; axis < lengths.length; axis++) weights[axis] = 1 / (lengths[axis] * lengths[axis]);
  sumOverAxes(kernel.of, weights, a, b ?? a, !b, values.fill(0));
  kernel.apply(values, parts?.slopes ?? unwanted, shape);
  parts?.kernel.set(values);
  for (let at = 0; at < values.length; at++) values[at] = signal * values[at] + level;
  if (slope > 0) sumOverAxes('product', weights.fill(slope), a, b ?? a, !b, values);
  return values;
}

/** Each point's covariance with itself. */
export function priorVariances(covariance: Covariance, points: Float64Array): Float64Array {
  const dimensions = covariance.lengths.length;
  const variances = new Float64Array(points.length / dimensions);
  const fill = (point: number): number =>
    fillCovariance(
      covariance,
      variances.subarray(point, point + 1),
      points.subarray(point * dimensions, (point + 1) * dimensions),
    )[0];
  if (covariance.kernel.of === 'distance' && covariance.mean !== 'linear') return variances.fill(fill(0));
  for (let point = 0; point < variances.length; point++) fill(point);
  return variances;
}
