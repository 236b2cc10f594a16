/** The ways of searching that have names. */
import { clamp } from '../geo/units.ts';
import type { Method } from './proposals.ts';
import { SURROGATES } from './surrogates.ts';

export interface Strategy extends Method {
  initialRuns: number;
  batchSize: number;
  /** Between these, the search ends once it stops finding anything higher. */
  minRuns: number;
  maxRuns: number;
  /** The share of the runs that climb the best peaks found, each with a surrogate of its own neighbourhood. */
  climbShare: number;
  /** The share of the other runs that go in the widest gaps, where a peak too narrow for the surrogate would hide. */
  fillShare: number;
}

export interface Task {
  dimensions: number;
  /** How many functions each evaluation gives a value of. */
  objectives?: number;
  /** Given where the number of evaluations is fixed. */
  runs?: number;
}

/** Two full sets of the built-in solver's lanes. */
const BATCH = 32;
/** So few runs are worth choosing one at a time, though that leaves the solver's other lanes idle. */
const FEW_RUNS = 64;

function usual({ dimensions, objectives = 1, runs }: Task): Strategy {
  const method = {
    surrogate: SURROGATES.default,
    nearPeak: SURROGATES.smooth,
    acquisition: 'mes',
    climbShare: objectives > 1 ? 0.75 : 0.5,
  } as const;
  const initialRuns = BATCH * (Math.max(2, dimensions - 1) + (objectives > 1 ? 2 : 0));
  if (runs) {
    const batchSize = runs <= FEW_RUNS ? 1 : Math.min(Math.round(runs / 12), BATCH);
    return {
      ...method,
      initialRuns: clamp(Math.round(0.4 * runs), 2, initialRuns),
      batchSize,
      climbShare: runs <= FEW_RUNS ? 1 / 3 : method.climbShare,
      fillShare: batchSize < BATCH / 2 ? 0 : 0.5,
      minRuns: runs,
      maxRuns: runs,
    };
  }
  const batches = 3 * Math.max(3, dimensions) - 3 + Math.ceil((objectives - 1) / 4);
  return {
    ...method,
    initialRuns,
    batchSize: BATCH,
    fillShare: 0.75,
    minRuns: BATCH * batches,
    maxRuns: BATCH * Math.ceil(1.6 * batches),
  };
}

export const STRATEGIES = {
  default: usual,
  paper: ({ runs = 50 }) => ({
    surrogate: SURROGATES.paper,
    nearPeak: SURROGATES.paper,
    acquisition: 'mes',
    climbShare: 0,
    fillShare: 0,
    initialRuns: Math.min(25, Math.ceil(runs / 2)),
    batchSize: 1,
    minRuns: runs,
    maxRuns: runs,
  }),
  /** The control: a Latin hypercube alone. */
  lhs: ({ runs = 50, ...task }) => ({ ...usual({ ...task, runs }), initialRuns: runs, climbShare: 0 }),
} satisfies Record<string, (task: Task) => Strategy>;
