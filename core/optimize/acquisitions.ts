/** How much a point is worth evaluating, when seeking a maximum. */
import { extent } from '../geo/units.ts';
import { logCdf, logPdf } from '../stats/normal.ts';
import type { Random } from '../stats/random.ts';
import type { Belief } from './gp.ts';

/** Scores the candidates of a belief by index. The belief's variance may narrow between calls. */
export type Acquisition = (belief: Belief, random: Random) => (index: number) => number;

const MAXIMUM_SAMPLES = 8;

/** Draws of the function's highest value, from a Gumbel law fitted to the quartiles of Π Φ((y − μ) / σ). */
export function sampleMaxima({ mean, variance }: Belief, random: Random, count = MAXIMUM_SAMPLES): number[] {
  const deviation = variance.map(Math.sqrt);
  const highestMean = extent(mean).max;
  const rivals = [...mean.keys()].filter((index) => mean[index] + 5 * deviation[index] >= highestMean);
  const quantile = (probability: number): number => {
    let [low, high] = [
      highestMean - extent(deviation).max,
      extent(mean.map((value, index) => value + 6 * deviation[index])).max,
    ];
    for (let halving = 0; halving < 16; halving++) {
      const middle = (low + high) / 2;
      const logBelow = rivals.reduce((sum, index) => sum + logCdf((middle - mean[index]) / deviation[index]), 0);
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
export function truncationEntropy(gamma: number): number {
  const logBelow = logCdf(gamma);
  return (gamma * Math.exp(logPdf(gamma) - logBelow)) / 2 - logBelow;
}

/** Max-value entropy search (Wang and Jegelka 2017). */
export const maxValueEntropy: Acquisition = (belief, random) => {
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

/**
 * Picks candidates one at a time, narrowing the belief as each pick will, so that a batch spreads out. Scores only fall
 * as the belief narrows, so a stale score that still trails the leader need not be worked out again.
 */
export function pickBatch(belief: Belief, score: (index: number) => number, count: number): number[] {
  const scores = belief.mean.map((_, index) => score(index));
  const picks: number[] = [];
  while (picks.length < Math.min(count, scores.length)) {
    let [best, highest] = [-1, -Infinity];
    for (let index = 0; index < scores.length; index++) {
      if (picks.includes(index) || (best >= 0 && !(scores[index] > highest))) continue;
      if (picks.length > 0) scores[index] = score(index);
      if (best < 0 || scores[index] > highest) [best, highest] = [index, scores[index]];
    }
    picks.push(best);
    if (picks.length < count) belief.expect(best);
  }
  return picks;
}
