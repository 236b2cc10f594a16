/** A study's surrogate, fitted once to its runs and then asked about any track or slice. */
import { clamp, extent } from '../geo/units.ts';
import { ACQUISITIONS, type AcquisitionName } from '../optimize/acquisitions.ts';
import { distance, type Point } from '../optimize/designs.ts';
import { ranked, thinned } from '../optimize/peaks.ts';
import { candidatesFor, fit } from '../optimize/proposals.ts';
import type { RunModel } from '../schema/models.ts';
import { type Run, searchRuns, type Track } from '../schema/results.ts';
import type { TrackInput } from '../schema/track-inputs.ts';
import { seeded } from '../stats/random.ts';
import { Objectives } from './objectives.ts';
import type { PreparedStudy } from './prepare.ts';
import { strategyOf } from './strategy.ts';

/** The runs that a surrogate has learnt from. */
export interface Learnt {
  model: RunModel;
  runs: number;
}

/** Surges above the still water. Each is null where the site would stay dry. */
export interface Estimate extends Learnt {
  meanM: number | null;
  /** The central 90% of what a run might give. */
  lowM: number | null;
  highM: number | null;
}

/** Each field is at the middles of `cells` equal strips of each input's range, with the first input varying fastest. */
export interface Slice extends Learnt {
  axes: { input: TrackInput; range: [number, number] }[];
  cells: number;
  /** The track that was asked for, brought within the ranges. */
  through: Track;
  /** NaN where the site would stay dry. */
  meanM: Float32Array;
  deviationM: Float32Array;
  /** From 0 at its least in this slice to 1 at its greatest. */
  worth: Float32Array;
  acquisition: AcquisitionName;
  /** The surge is null for a dry run. */
  nearby: { track: Track; surgeM: number | null }[];
}

export interface FittedSurrogate {
  estimate(track: Track): Estimate;
  slice(through: Track, inputs: TrackInput[]): Slice;
}

const FEWEST_RUNS = 5;
const NINETY_PERCENT_DEVIATIONS = 1.645;
/** The search scores a dry run as the ground's level, so an estimate this near to that means dry. */
const WET_M = 0.1;
const [LINE_CELLS, PLANE_CELLS] = [160, 48];
/** A run is near a slice if its other inputs are within this share of their ranges. */
const [NEAR, MOST_NEARBY] = [0.1, 300];

/** Undefined where nothing is searched, or too few runs have ended. */
export function fitSurrogate(
  { study, setting, prior }: Pick<PreparedStudy, 'study' | 'setting' | 'prior'>,
  runs: Run[],
  model = runs[0]?.model,
): FittedSurrogate | undefined {
  const objectives = new Objectives(setting);
  const { space } = objectives;
  const observed = objectives.observed(searchRuns(runs, model));
  if (space.axes.length === 0 || observed.length < FEWEST_RUNS) return undefined;
  const [strategy, seen] = [strategyOf(study, setting, prior), thinned(observed)];
  const { gp, believe } = fit(strategy, seen);
  const { warp } = gp;
  const learnt = { model, runs: seen.length };
  const ifWet = (surgeM: number): number | null =>
    surgeM + setting.stillWaterM + setting.site.depthM > WET_M ? surgeM : null;

  return {
    estimate(track) {
      const { mean, variance, noiseVariance } = believe([space.pointOf(track)]);
      const reach = NINETY_PERCENT_DEVIATIONS * Math.sqrt(variance[0] + noiseVariance);
      return {
        ...learnt,
        meanM: ifWet(warp.meanOf(mean[0], variance[0])),
        lowM: ifWet(warp.from(mean[0] - reach)),
        highM: ifWet(warp.from(mean[0] + reach)),
      };
    },

    slice(through, inputs) {
      const centre = space.pointOf(through).map((share) => clamp(share, 0, 1));
      const cells = inputs.length === 1 ? LINE_CELLS : PLANE_CELLS;
      const placeOf = space.axes.map((input) => inputs.indexOf(input));
      const middles = space.axes.map((input, axis) =>
        Array.from(
          { length: cells },
          (_, cell) => space.pointOf({ ...through, [input]: space.valueAt(input, (cell + 0.5) / cells) })[axis],
        ),
      );
      const grid = Array.from({ length: cells ** inputs.length }, (_, cell) =>
        placeOf.map((place, axis) =>
          place < 0 ? centre[axis] : middles[axis][Math.floor(cell / cells ** place) % cells],
        ),
      );
      // An acquisition weighs a track against the best that any other might give, off the slice too.
      const random = seeded(0);
      const belief = believe([...grid, ...candidatesFor(seen, random)]);
      const { mean, variance } = belief;
      const score = ACQUISITIONS[strategy.acquisition](belief, warp.to(ranked(seen)[0].y), random);
      const scores = grid.map((_, cell) => score(cell));
      const highest = extent(scores).max;
      const worth = strategy.acquisition === 'ei' ? scores.map((log) => Math.exp(log - highest)) : scores;
      const { min, max } = extent(worth);
      const held = (x: Point): Point => x.filter((_, axis) => placeOf[axis] < 0);
      return {
        ...learnt,
        axes: inputs.map((input) => ({ input, range: space.ranges[input] })),
        cells,
        through: space.trackAt(centre),
        meanM: Float32Array.from(grid, (_, cell) => ifWet(warp.meanOf(mean[cell], variance[cell])) ?? Number.NaN),
        deviationM: Float32Array.from(grid, (_, cell) => {
          const deviation = Math.sqrt(variance[cell]);
          return (warp.from(mean[cell] + deviation) - warp.from(mean[cell] - deviation)) / 2;
        }),
        worth: Float32Array.from(worth, (value) => (value - min) / (max - min || 1)),
        acquisition: strategy.acquisition,
        nearby: observed
          .filter(({ x }) => distance(held(x), held(centre)) <= NEAR)
          .slice(0, MOST_NEARBY)
          .map(({ run, y }) => ({ track: run.track, surgeM: run.state === 'complete' ? y : null })),
      };
    },
  };
}
