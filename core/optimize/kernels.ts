/** Covariance functions (Rasmussen and Williams 2006, chapter 4), of the squared distance s in length scales. */

export interface Kernel {
  /** Returns k(s), and puts dk/ds in `slopes[0]`. */
  at(s: number, slopes: Float64Array): number;
}

export const KERNELS = {
  matern52: {
    at(s, slopes) {
      const r = Math.sqrt(5 * s);
      const decay = Math.exp(-r);
      slopes[0] = (-5 / 6) * (1 + r) * decay;
      return (1 + r + (r * r) / 3) * decay;
    },
  },
} satisfies Record<string, Kernel>;

export type KernelName = keyof typeof KERNELS;
