/** Bayesian optimisation over the unit cube, by ask and tell. The caller owns the loop. */
import { clamp, extent } from '../geo/units.ts';
import { type Random, seeded } from '../stats/random.ts';
import { argMax } from '../stats/summary.ts';
import { type Acquisition, maxValueEntropy, pickBatch } from './acquisitions.ts';
import { distance, latinHypercube, scatterAround } from './designs.ts';
import { GaussianProcess, type Point, type Surrogate } from './gp.ts';

export interface Strategy {
  surrogate: Surrogate;
  acquisition: Acquisition;
  initialRuns: number;
  batchSize: number;
  /** Between these, the search ends once it stops finding anything higher. */
  minRuns: number;
  maxRuns: number;
  /** The share of each batch that climbs the best peaks found, each with a surrogate of its own neighbourhood. */
  climbShare: number;
}

export const STRATEGIES = {
  default: {
    surrogate: { kernel: 'matern52', lengthScales: 'each', priors: true },
    acquisition: maxValueEntropy,
    initialRuns: 64,
    batchSize: 32,
    minRuns: 160,
    maxRuns: 256,
    climbShare: 0.5,
  },
  paper: {
    surrogate: { kernel: 'matern52', lengthScales: 'shared', priors: false },
    acquisition: maxValueEntropy,
    initialRuns: 25,
    batchSize: 1,
    minRuns: 50,
    maxRuns: 50,
    climbShare: 0,
  },
} satisfies Record<string, Strategy>;

export interface Observation {
  x: Point;
  y: number;
}

/** A search has stalled when its last batch raised the best by less than this share of the range of values. */
const STALLED = 0.001;
/** Two peaks are rivals if they are this far apart, and the lower is within this share of the range of the higher. */
const [RIVAL_DISTANCE, RIVAL_DEFICIT] = [0.3, 0.2];

/** The highest observation, then each that is the highest within `RIVAL_DISTANCE` of itself, from high to low. */
export function peaksOf(observations: Observation[]): Observation[] {
  const ranked = observations.toSorted((a, b) => b.y - a.y);
  return ranked.filter(({ x }, rank) =>
    ranked.slice(0, rank).every((higher) => distance(higher.x, x) > RIVAL_DISTANCE),
  );
}

/** The highest peak, and up to two that might yet beat it. */
export function rivalPeaks(observations: Observation[]): Observation[] {
  const { min, max } = extent(observations.map(({ y }) => y));
  return peaksOf(observations)
    .filter(({ y }) => max - y <= RIVAL_DEFICIT * (max - min))
    .slice(0, 3);
}

export class Optimiser {
  private readonly dimensions: number;
  private readonly strategy: Strategy;
  private readonly seed: number;
  private readonly told: { x: Point; y: number | undefined }[] = [];

  constructor(dimensions: number, strategy: Strategy, seed: number) {
    this.dimensions = dimensions;
    this.strategy = strategy;
    this.seed = seed;
  }

  /** `y` is undefined for an evaluation that failed. */
  tell(x: Point, y: number | undefined): void {
    this.told.push({ x, y });
  }

  /** The next batch, or none when the search is over. It depends only on the seed and on what has been told, in order. */
  ask(): Point[] {
    const { strategy, told } = this;
    const random = seeded(this.seed, told.length);
    if (this.dimensions === 0) return told.length > 0 ? [] : [[]];
    const unspread = Math.min(strategy.initialRuns, strategy.maxRuns) - told.length;
    if (unspread > 0) return latinHypercube(unspread, this.dimensions, random);
    const values = told.flatMap(({ y }) => y ?? []);
    if (values.length === 0 || told.length >= strategy.maxRuns) return [];

    // A failure counts as the lowest value seen, which steers the search away from where the model fails.
    const [lowest, highest] = [Math.min(...values), Math.max(...values)];
    const observations = told.map(({ x, y }) => ({ x, y: y ?? lowest }));
    const before = Math.max(...observations.slice(0, -Math.max(strategy.batchSize, 8)).map(({ y }) => y));
    if (told.length >= strategy.minRuns && highest - before <= STALLED * (highest - lowest)) return [];

    const size = Math.min(strategy.batchSize, strategy.maxRuns - told.length);
    const peaks = rivalPeaks(observations);
    const climbs = Math.round(strategy.climbShare * size);
    const perRival = Math.floor(climbs / 4);
    const climbing = peaks.flatMap((peak, rank) =>
      this.climb(observations, peak, rank ? perRival : climbs - perRival * (peaks.length - 1), random),
    );
    return [...climbing, ...this.explore(observations, climbing, size - climbing.length, random)];
  }

  private fit(observations: Observation[]): GaussianProcess {
    return new GaussianProcess(
      this.strategy.surrogate,
      observations.map(({ x }) => x),
      observations.map(({ y }) => y),
    );
  }

  private explore(observations: Observation[], pending: Point[], count: number, random: Random): Point[] {
    if (count === 0) return [];
    const reach = observations[0].x.map(() => 0.2);
    const leaders = observations.toSorted((a, b) => b.y - a.y).slice(0, 8);
    const candidates = [
      ...pending,
      // Stretched a little, so that some lie on the bounds, where maxima often are.
      ...latinHypercube(300 * this.dimensions, this.dimensions, random).map((x) =>
        x.map((value) => clamp(1.1 * value - 0.05, 0, 1)),
      ),
      ...leaders.flatMap(({ x }) => scatterAround(x, reach, 15 * this.dimensions, random)),
    ];
    const belief = this.fit(observations).believe(candidates);
    const score = this.strategy.acquisition(belief, random);
    for (const index of pending.keys()) belief.expect(index);
    return pickBatch(belief, (index) => (index < pending.length ? -Infinity : score(index)), count).map(
      (index) => candidates[index],
    );
  }

  /** A surface with ridges and kinks has no one length scale, so a peak is modelled from its neighbours alone. */
  private climb(observations: Observation[], peak: Observation, count: number, random: Random): Point[] {
    if (count === 0) return [];
    const nearest = observations
      .toSorted((a, b) => distance(a.x, peak.x) - distance(b.x, peak.x))
      .slice(0, 12 * this.dimensions);
    const reach = peak.x.map((centre, axis) => Math.max(...nearest.map(({ x }) => Math.abs(x[axis] - centre)), 0.02));
    const local = (x: Point): Point => x.map((value, axis) => (value - peak.x[axis]) / reach[axis] / 2);
    const candidates = scatterAround(
      peak.x,
      reach.map((length) => length / 1.5),
      150 * this.dimensions,
      random,
    ).filter((x) => local(x).every((value) => Math.abs(value) <= 0.6));
    const belief = this.fit(nearest.map(({ x, y }) => ({ x: local(x), y }))).believe(candidates.map(local));
    const score = this.strategy.acquisition(belief, random);
    const likeliest = argMax(belief.mean);
    belief.expect(likeliest);
    return [
      likeliest,
      ...pickBatch(belief, (index) => (index === likeliest ? -Infinity : score(index)), count - 1),
    ].map((index) => candidates[index]);
  }
}
