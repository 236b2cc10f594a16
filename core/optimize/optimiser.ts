/** Bayesian optimisation over the unit cube, by ask and tell. The caller owns the loop. */
import { extent } from '../geo/units.ts';
import { type Random, seeded } from '../stats/random.ts';
import { coverCube, inWidestGaps, latinHypercube, type Point } from './designs.ts';
import { challenge } from './diagnosis.ts';
import { isClimbed, type Observation, peaksOf, ranked, rivalPeaks, thinned, unclimbed } from './peaks.ts';
import { climb, explore } from './proposals.ts';
import type { Strategy } from './strategies.ts';

/** `y` is undefined for an evaluation that failed. */
export interface Trial {
  x: Point;
  y: number | undefined;
}

/** A search has stalled when its last batches raised no objective's best by this share of the range of its values. It then tries any challengers, and ends. */
const STALLED = { alone: { batches: 2, share: 0.002 }, together: { batches: 1, share: 0.005 } };
/** Where there are many objectives, each is explored in its turn with this many points, knowing this many of its best. */
const [TURN, TURN_KNOWS] = [4, 48];

/** A failure counts as the lowest value seen, which steers the search away from where the model fails. */
export function observationsOf(trials: Trial[]): Observation[] {
  const { min } = extent(trials.flatMap(({ y }) => y ?? []));
  return min === Infinity ? [] : trials.map(({ x, y }) => ({ x, y: y ?? min }));
}

function rangeOf(observations: Observation[]): { max: number; span: number } {
  const { min, max } = extent(observations.map(({ y }) => y));
  return { max, span: max - min || 1 };
}

/** How much the last `count` observations raised the best. */
export function recentGain(observations: Observation[], count: number): number {
  return rangeOf(observations).max - rangeOf(observations.slice(0, -count)).max;
}

export class Optimiser {
  private readonly dimensions: number;
  private readonly strategy: Strategy;
  private readonly seed: number;
  private readonly told: { x: Point; values: Trial['y'][] }[] = [];

  constructor(dimensions: number, strategy: Strategy, seed: number) {
    this.dimensions = dimensions;
    this.strategy = strategy;
    this.seed = seed;
  }

  /** A value for each objective. The maximum of each is sought, and every evaluation informs them all. */
  tell(x: Point, ...values: Trial['y'][]): void {
    this.told.push({ x, values });
  }

  /**
   * The next batch, or none when the search is over. It depends only on the seed, on what has been told, in order, and
   * on the `pending` points, which have been asked and not yet told.
   */
  ask(pending: Point[] = []): Point[] {
    const { strategy, told } = this;
    const asked = told.length + pending.length;
    const random = seeded(this.seed, asked);
    if (this.dimensions === 0) return asked > 0 ? [] : [[]];
    const unspread = Math.min(strategy.initialRuns, strategy.maxRuns) - asked;
    if (unspread > 0) return this.design(unspread, random);
    const objectives = (told[0]?.values ?? [])
      .map((_, objective) => observationsOf(told.map(({ x, values }) => ({ x, y: values[objective] }))))
      .filter((observations) => observations.length > 0);
    if (objectives.length === 0 || asked >= strategy.maxRuns) return [];
    const stalled = STALLED[objectives.length > 1 ? 'together' : 'alone'];
    const hasStalled = (observations: Observation[]): boolean =>
      recentGain(observations, stalled.batches * Math.max(strategy.batchSize, 8)) <=
      stalled.share * rangeOf(observations).span;
    const size = Math.min(strategy.batchSize, strategy.maxRuns - asked);
    if (told.length >= strategy.minRuns && objectives.every(hasStalled))
      return (pending.length === 0 && challenge(objectives[0], size)?.points) || [];

    // Counting from the start lets even batches of one take turns to climb.
    const climbs = Math.round(strategy.climbShare * (asked + size)) - Math.round(strategy.climbShare * asked);
    const points = [...pending];
    if (objectives.length > 1) this.addForMany(objectives, points, climbs, pending.length + size, random);
    else this.addForOne(objectives[0], points, climbs, pending.length + size, random);
    return points.slice(pending.length);
  }

  /** A Latin hypercube. With a prior, up to a quarter of the points are its peaks instead. */
  private design(count: number, random: Random): Point[] {
    const { prior } = this.strategy;
    const scan = prior ? coverCube(this.dimensions, random) : [];
    const peaks = peaksOf(prior?.(scan).map((y, at) => ({ x: scan[at], y })) ?? []).slice(0, Math.min(4, count / 4));
    return [...peaks.map(({ x }) => x), ...latinHypercube(count - peaks.length, this.dimensions, random)];
  }

  /** Up to three other places get a quarter of the climbing each, and the highest peak the rest. */
  private addForOne(observations: Observation[], points: Point[], climbs: number, total: number, random: Random): void {
    const [[highest], { shoulders, lesser }] = [ranked(observations), unclimbed(observations)];
    const perRival = Math.floor(climbs / 4);
    const rivals = [...shoulders.slice(0, 2), ...lesser].slice(0, isClimbed(highest, observations) ? 3 : 2);
    for (const peak of [highest, ...rivals]) {
      const count = peak === highest ? climbs - perRival * rivals.length : perRival;
      if (count > 0) points.push(...climb(this.strategy, observations, peak, points, count, random).points);
    }
    const fills = Math.floor(this.strategy.fillShare * (total - points.length));
    points.push(...inWidestGaps([...observations.map(({ x }) => x), ...points], fills, random));
    points.push(...explore(this.strategy, thinned(observations), points, total - points.length, random));
  }

  /** The climbing goes to the peaks, of any objective, that promise the most over its best. */
  private addForMany(
    objectives: Observation[][],
    points: Point[],
    climbs: number,
    total: number,
    random: Random,
  ): void {
    const { strategy } = this;
    // A prior is a model of the first objective alone.
    const methodOf = (observations: Observation[]): Strategy =>
      observations === objectives[0] ? strategy : { ...strategy, prior: undefined };
    const offered = [...points];
    const offers = (climbs > 0 ? objectives : []).flatMap((observations) => {
      const { max, span } = rangeOf(observations);
      return rivalPeaks(observations).flatMap((peak) => {
        const count = Math.ceil(climbs / objectives.length / 2);
        const { points: found, promise } = climb(methodOf(observations), observations, peak, offered, count, random);
        offered.push(...found);
        return found.map((x, rank) => ({ x, y: (promise - max) / span - 0.01 * rank }));
      });
    });
    points.push(
      ...ranked(offers)
        .slice(0, climbs)
        .map(({ x }) => x),
    );

    const turnsPerBatch = Math.max(1, Math.floor(((1 - strategy.climbShare) * strategy.batchSize) / TURN));
    for (let turn = turnsPerBatch * Math.floor(this.told.length / strategy.batchSize); points.length < total; turn++) {
      const observations = objectives[turn % objectives.length];
      const [design, later] = [observations.slice(0, strategy.initialRuns), observations.slice(strategy.initialRuns)];
      const known = [...design, ...ranked(later).slice(0, TURN_KNOWS)];
      points.push(...explore(methodOf(observations), known, points, Math.min(TURN, total - points.length), random));
    }
  }
}
