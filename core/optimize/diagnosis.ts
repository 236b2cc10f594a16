/** Whether a search that has stalled may yet be beaten, in a surrogate's opinion. */
import { extent } from '../geo/units.ts';
import { logCdf } from '../stats/normal.ts';
import { seeded } from '../stats/random.ts';
import { argMax } from '../stats/summary.ts';
import { pickBatch } from './acquisitions.ts';
import type { Point } from './designs.ts';
import { levelled, type Observation, thinned } from './peaks.ts';
import { candidatesFor, fit } from './proposals.ts';
import { SURROGATES } from './surrogates.ts';

/** A point is a challenger if it has this chance of beating the best by this share. */
export const CHALLENGE = { chance: 0.1, share: 0.02 };

/**
 * The likeliest challenger's chance, and `count` points to settle the matter. Undefined where there is none. Whatever
 * surrogate led the search, the same one judges it.
 */
export function challenge(observations: Observation[], count = 1): { chance: number; points: Point[] } | undefined {
  const { max } = extent(observations.map(({ y }) => y));
  const { gp, believe } = fit({ surrogate: SURROGATES.smooth }, thinned(levelled(observations)));
  const candidates = candidatesFor(observations, seeded(0));
  const [belief, threshold] = [believe(candidates), gp.warp.to(max + CHALLENGE.share * Math.abs(max))];
  const margin = (at: number): number => (belief.mean[at] - threshold) / Math.sqrt(belief.variance[at]);
  const chance = Math.exp(logCdf(margin(argMax(belief.mean.map((_, at) => margin(at))))));
  return chance > CHALLENGE.chance
    ? { chance, points: pickBatch(belief, margin, count).map((at) => candidates[at]) }
    : undefined;
}
