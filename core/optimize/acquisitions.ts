/** How much a point is worth evaluating, when seeking a maximum. */
import { extent } from '../geo/units.ts';
import { logCdf, logPdf } from '../stats/normal.ts';
import type { Random } from '../stats/random.ts';
import type { Belief } from './belief.ts';
import { entropySearch } from './entropy-search.ts';

/**
 * Scores the candidates of a belief by index. The belief may narrow between calls. `best` is the highest value seen, on
 * the belief's scale.
 */
export type Acquisition = (belief: Belief, best: number, random: Random) => (index: number) => number;

/** The upper confidence bound is this many deviations above the mean. */
const CONFIDENCE = 2;
const MAXIMUM_SAMPLES = 8;

/** Draws of the function's highest value, from a Gumbel law fitted to the quartiles of Π Φ((y − μ) / σ). */
export function sampleMaxima({ mean, variance }: Belief, random: Random, count = MAXIMUM_SAMPLES): number[] {
  const deviation = variance.map(Math.sqrt);
  const highestMean = extent(mean).max;
  const rivals = [...mean.keys()].filter((index) => mean[index] + 4 * deviation[index] >= highestMean);
  const ceiling = extent(rivals.map((index) => mean[index] + 6 * deviation[index])).max;
  const quantile = (probability: number): number => {
    let [low, high] = [highestMean - deviation[mean.indexOf(highestMean)], ceiling];
    for (let halving = 0; halving < 12; halving++) {
      const middle = (low + high) / 2;
      let logBelow = 0;
      for (const index of rivals) {
        const z = (middle - mean[index]) / deviation[index];
        if (z < 4.5) logBelow += logCdf(z);
      }
      if (logBelow < Math.log(probability)) low = middle;
      else high = middle;
    }
    return high;
  };
  const reduced = (probability: number): number => -Math.log(-Math.log(probability));
  const scale = (quantile(0.75) - quantile(0.25)) / (reduced(0.75) - reduced(0.25));
  const location = quantile(0.5) - scale * reduced(0.5);
  return Array.from({ length: count }, (_, sample) =>
    Math.max(highestMean, location + scale * reduced((sample + 0.05 + 0.9 * random()) / count)),
  );
}

/** The entropy that a normal value loses on learning that it is below a bound γ deviations above its mean. */
function truncationEntropy(gamma: number): number {
  const logBelow = logCdf(gamma);
  return (gamma * Math.exp(logPdf(gamma) - logBelow)) / 2 - logBelow;
}

/** Max-value entropy search (Wang and Jegelka 2017). */
const maxValueEntropy: Acquisition = (belief, _, random) => {
  const maxima = sampleMaxima(belief, random);
  return (index) => {
    const deviation = Math.sqrt(belief.variance[index]);
    return (
      maxima.reduce((sum, maximum) => sum + truncationEntropy((maximum - belief.mean[index]) / deviation), 0) /
      maxima.length
    );
  };
};

/** ln E[max(0, f − best)], which keeps its order where the improvement itself underflows (Ament et al. 2023). */
export function logExpectedImprovement({ mean, variance }: Belief, best: number): (index: number) => number {
  return (index) => {
    const deviation = Math.sqrt(variance[index]);
    const z = (mean[index] - best) / deviation;
    if (z > 0) return Math.log(deviation * (Math.exp(logPdf(z)) + z * Math.exp(logCdf(z))));
    return (
      Math.log(deviation) + logPdf(z) + (z < -100 ? -2 * Math.log(-z) : Math.log1p(z * Math.exp(logCdf(z) - logPdf(z))))
    );
  };
}

export const ACQUISITIONS = {
  mes: maxValueEntropy,
  ei: logExpectedImprovement,
  /** Srinivas et al. (2010) */
  ucb:
    ({ mean, variance }) =>
    (index) =>
      mean[index] + CONFIDENCE * Math.sqrt(variance[index]),
  es: (belief, _, random) => entropySearch(belief, random),
} satisfies Record<string, Acquisition>;

export type AcquisitionName = keyof typeof ACQUISITIONS;

/**
 * Picks candidates one at a time, narrowing the belief as each pending point and each pick will, so that a batch spreads
 * out (Desautels et al. 2014). Scores fall as the belief narrows, so a stale score that trails the leader is left stale.
 */
export function pickBatch(
  belief: Belief,
  score: (index: number) => number,
  count: number,
  pending: number[] = [],
): number[] {
  for (const index of pending) belief.expect(index);
  const taken = new Set(pending);
  const scores = belief.mean.map((_, index) => (taken.has(index) ? -Infinity : score(index)));
  const picks: number[] = [];
  while (picks.length < count && taken.size < scores.length) {
    let [best, highest] = [-1, -Infinity];
    for (let index = 0; index < scores.length; index++) {
      if ((best >= 0 && !(scores[index] > highest)) || taken.has(index)) continue;
      if (picks.length > 0) scores[index] = score(index);
      if (best < 0 || scores[index] > highest) [best, highest] = [index, scores[index]];
    }
    picks.push(best);
    taken.add(best);
    if (picks.length < count) belief.expect(best);
  }
  return picks;
}
