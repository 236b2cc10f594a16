/** Gaussian-process regression (Rasmussen and Williams 2006, chapters 2 and 5) on inputs of about unit range. */
import { LOG_ROOT_TWO_PI } from '../stats/normal.ts';
import { mean, standardDeviation } from '../stats/summary.ts';
import { KERNELS, type KernelName } from './kernels.ts';
import { dot, linalg } from './linalg.ts';
import { type Evaluation, minimise } from './minimise.ts';

export type Point = readonly number[];

export interface Surrogate {
  kernel: KernelName;
  lengthScales: 'shared' | 'each';
  /** Whether weak priors steady the hyperparameters. Without them the fit is maximum likelihood. */
  priors: boolean;
  /** The targets are taken to vary by at least this much, however alike the first few are. */
  leastScale?: number;
  /** Narrower bounds on the logarithms of hyperparameters, where there are too few points to fit them freely. */
  bounds?: Partial<Record<'lengthScale' | 'signal' | 'noise', [number, number]>>;
}

/** What a GP believes at some points, in the target's own units. It can be told that more points will be observed. */
export interface Belief {
  mean: Float64Array;
  /** Of the function itself, without noise. */
  variance: Float64Array;
  /** Narrows `variance` as observing this point will, whatever its value turns out to be. */
  expect(index: number): void;
}

const LEAST_NOISE = 1e-6;
/** The centre and spread of the normal priors on the logarithms of the hyperparameters, and their bounds. */
const HYPERPARAMETERS = {
  lengthScale: { centre: Math.log(0.4), spread: 1, bounds: [Math.log(0.005), Math.log(50)] },
  signal: { centre: 0, spread: 1.5, bounds: [Math.log(1e-3), Math.log(1e3)] },
  noise: { centre: Math.log(1e-3), spread: 2.5, bounds: [Math.log(LEAST_NOISE), Math.log(3)] },
} satisfies Record<string, { centre: number; spread: number; bounds: [number, number] }>;

export class GaussianProcess {
  /** The logarithms of the length scales, the signal's variance and the noise's, for standardised targets. */
  logParameters: number[];
  private readonly surrogate: Surrogate;
  private readonly inputs: readonly Point[];
  private readonly targets: Float64Array;
  private readonly offset: number;
  private readonly scale: number;
  private readonly roles: (keyof typeof HYPERPARAMETERS)[];
  private readonly factor: Float64Array;
  /** For each pair: above the diagonal the covariance, and below it its slope against s. */
  private readonly pairs: Float64Array;
  private readonly inverse: Float64Array;
  private readonly weights: Float64Array;

  /** Fits the hyperparameters. */
  constructor(surrogate: Surrogate, inputs: readonly Point[], targets: readonly number[]) {
    const count = inputs.length;
    this.surrogate = surrogate;
    this.inputs = inputs;
    this.offset = mean(targets);
    this.scale = Math.max(standardDeviation(targets), surrogate.leastScale ?? 0) || 1;
    this.targets = Float64Array.from(targets, (target) => (target - this.offset) / this.scale);
    this.roles = [
      ...(surrogate.lengthScales === 'each' ? inputs[0] : [0]).map(() => 'lengthScale' as const),
      'signal',
      'noise',
    ];
    [this.factor, this.pairs, this.inverse] = [0, 1, 2].map(() => new Float64Array(count * count));
    this.weights = new Float64Array(count);

    const start = this.roles.map((role) => HYPERPARAMETERS[role].centre);
    const bounds = this.roles.map((role) => surrogate.bounds?.[role] ?? HYPERPARAMETERS[role].bounds);
    this.logParameters = minimise((trial) => this.loss(trial), start, bounds, 1e-4 * count).x;
    this.condition(this.logParameters);
  }

  get noiseVariance(): number {
    return Math.exp(this.logParameters[this.roles.indexOf('noise')]) * this.scale ** 2;
  }

  get lengthScales(): number[] {
    return this.lengthsOf(this.logParameters);
  }

  /** Minus the log of the marginal likelihood, and of the priors if there are any. */
  loss(logParameters: number[]): Evaluation {
    const { pairs, inverse, weights, factor, roles } = this;
    const count = weights.length;
    const scaled = this.condition(logParameters);
    const dimensions = scaled.length / count;
    linalg().invert(factor, inverse);

    // Each derivative is ½ tr((K⁻¹ − wwᵀ) ∂K).
    let value = 0.5 * dot(this.targets, 0, weights, 0, count) + count * LOG_ROOT_TWO_PI;
    let [bySignal, byNoise] = [0, 0];
    const byLength = new Float64Array(dimensions);
    for (let j = 0; j < count; j++) {
      const own = 0.5 * (inverse[j * count + j] - weights[j] ** 2);
      value += Math.log(factor[j * count + j]);
      bySignal += own * pairs[j * count + j];
      byNoise += own;
      for (let i = j + 1; i < count; i++) {
        const weight = inverse[j * count + i] - weights[i] * weights[j];
        const pull = -2 * weight * pairs[j * count + i];
        bySignal += weight * pairs[i * count + j];
        for (let axis = 0; axis < dimensions; axis++)
          byLength[axis] += pull * (scaled[i * dimensions + axis] - scaled[j * dimensions + axis]) ** 2;
      }
    }
    const gradient = [
      ...(this.surrogate.lengthScales === 'each' ? byLength : [byLength.reduce((sum, part) => sum + part)]),
      bySignal,
      byNoise * Math.exp(logParameters[roles.indexOf('noise')]),
    ];
    if (this.surrogate.priors) {
      roles.forEach((role, at) => {
        const { centre, spread } = HYPERPARAMETERS[role];
        value += 0.5 * ((logParameters[at] - centre) / spread) ** 2;
        gradient[at] += (logParameters[at] - centre) / spread ** 2;
      });
    }
    return { value, gradient };
  }

  believe(points: readonly Point[]): Belief {
    const count = this.weights.length;
    const lengths = this.lengthScales;
    const [known, asked] = [scaledBy(lengths, this.inputs), scaledBy(lengths, points)];
    const covariance = this.covarianceFor(this.logParameters);
    const cross = new Float64Array(count * points.length);
    const [means, variance] = [new Float64Array(points.length), new Float64Array(points.length)];
    for (let j = 0; j < points.length; j++) {
      for (let i = 0; i < count; i++) cross[j * count + i] = covariance(known, i, asked, j);
      means[j] = this.offset + this.scale * dot(cross, j * count, this.weights, 0, count);
    }
    linalg().solveLower(this.factor, cross);
    const between = (i: number, j: number): number =>
      this.scale ** 2 * (covariance(asked, i, asked, j) - dot(cross, i * count, cross, j * count, count));
    const floor = 1e-12 * this.scale ** 2;
    for (let j = 0; j < points.length; j++) variance[j] = Math.max(between(j, j), floor);

    const expected: Float64Array[] = [];
    const expect = (index: number): void => {
      const perDeviation = 1 / Math.sqrt(variance[index] + this.noiseVariance);
      const shared = variance.map(
        (_, j) =>
          perDeviation * expected.reduce((rest, earlier) => rest - earlier[j] * earlier[index], between(j, index)),
      );
      for (let j = 0; j < variance.length; j++) variance[j] = Math.max(variance[j] - shared[j] ** 2, floor);
      expected.push(shared);
    };
    return { mean: means, variance, expect };
  }

  private lengthsOf(logParameters: number[]): number[] {
    return this.inputs[0].map((_, axis) => Math.exp(logParameters[this.surrogate.lengthScales === 'each' ? axis : 0]));
  }

  /** The covariance of the i-th of some scaled points and the j-th of others. It leaves the kernel's slope in `slopes`. */
  private covarianceFor(
    logParameters: number[],
    slopes = new Float64Array(1),
  ): (a: Float64Array, i: number, b: Float64Array, j: number) => number {
    const [kernel, dimensions] = [KERNELS[this.surrogate.kernel], this.inputs[0].length];
    const signal = Math.exp(logParameters[this.roles.indexOf('signal')]);
    return (a, i, b, j) => {
      let s = 0;
      for (let axis = 0; axis < dimensions; axis++) s += (a[i * dimensions + axis] - b[j * dimensions + axis]) ** 2;
      const value = signal * kernel.at(s, slopes);
      slopes[0] *= signal;
      return value;
    };
  }

  /** Factors the covariance of the data, adding jitter until that succeeds. Returns the scaled inputs. */
  private condition(logParameters: number[]): Float64Array {
    const { pairs, factor, weights } = this;
    const count = weights.length;
    const scaled = scaledBy(this.lengthsOf(logParameters), this.inputs);
    const slopes = new Float64Array(1);
    const covariance = this.covarianceFor(logParameters, slopes);
    const noise = Math.exp(logParameters[this.roles.indexOf('noise')]);
    for (let jitter = 0; ; jitter = Math.max(10 * jitter, LEAST_NOISE)) {
      for (let j = 0; j < count; j++) {
        for (let i = j; i < count; i++) {
          const value = covariance(scaled, i, scaled, j);
          pairs[j * count + i] = slopes[0];
          pairs[i * count + j] = value;
          factor[j * count + i] = i === j ? value + noise + jitter : value;
        }
      }
      if (linalg().cholesky(factor)) break;
      if (jitter > 1e6) throw new Error('The surrogate was given a value that is not a number.');
    }
    weights.set(this.targets);
    linalg().solveLower(factor, weights);
    linalg().solveUpper(factor, weights);
    return scaled;
  }
}

function scaledBy(lengths: number[], points: readonly Point[]): Float64Array {
  const scaled = new Float64Array(points.length * lengths.length);
  for (let at = 0; at < scaled.length; at++)
    scaled[at] = points[Math.floor(at / lengths.length)][at % lengths.length] / lengths[at % lengths.length];
  return scaled;
}
