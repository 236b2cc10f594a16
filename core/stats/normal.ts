/** The standard normal distribution, in forms that stay accurate far into the tails. */
import erfcx from '@stdlib/math-base-special-erfcx';

export const LOG_ROOT_TWO_PI = 0.5 * Math.log(2 * Math.PI);

/** ln Φ(z) */
export function logCdf(z: number): number {
  const scaledTail = 0.5 * erfcx(Math.abs(z) * Math.SQRT1_2);
  return z < 0 ? Math.log(scaledTail) - (z * z) / 2 : Math.log1p(-scaledTail * Math.exp((-z * z) / 2));
}

/** ln φ(z) */
export function logPdf(z: number): number {
  return (-z * z) / 2 - LOG_ROOT_TWO_PI;
}
