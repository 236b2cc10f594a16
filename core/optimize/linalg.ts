/** The typed wrapper of the addon's linear algebra (native/linalg.cc). Matrices are column-major. */
import { nativeAddon } from '../io/addon.ts';

interface LinearAlgebra {
  /** Replaces the lower triangle of K with L, where K = L Lᵀ. False where K is not positive definite. */
  cholesky(matrix: Float64Array): boolean;
  /** Each column b becomes L⁻¹ b. */
  solveLower(factor: Float64Array, columns: Float64Array): void;
  /** Each column b becomes L⁻ᵀ b. */
  solveUpper(factor: Float64Array, columns: Float64Array): void;
  /** Fills the lower triangle of `inverse` with that of K⁻¹. */
  invert(factor: Float64Array, inverse: Float64Array): void;
}

export const linalg = (): LinearAlgebra => nativeAddon<LinearAlgebra>();

/** The dot product of two runs of `length` numbers. */
export function dot(a: ArrayLike<number>, fromA: number, b: ArrayLike<number>, fromB: number, length: number): number {
  let sum = 0;
  for (let at = 0; at < length; at++) sum += a[fromA + at] * b[fromB + at];
  return sum;
}
