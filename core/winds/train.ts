/** Growing the forests on every core: to keep, or to predict storms that they have not seen. */
import { availableParallelism } from 'node:os';
import { type Sharing, workersOf } from '../io/workers.ts';
import { calibrated, type Forest } from '../stats/forest.ts';
import type { ForestTasks } from './forest-worker.ts';
import { type Case, casesWith, examplesOf, stormsOf, type Target, TREES } from './targets.ts';

export interface Training extends Sharing {
  trees?: number;
}

/** 0.05, 0.10, … 0.95 */
export const SHARES = Array.from({ length: 19 }, (_, at) => (at + 1) / 20);

/** With fewer, a forest cannot tell what is a storm's own from what storms share. */
export const LEAST = { storms: 4, fixes: 30 };

export const inForestWorkers = workersOf<ForestTasks>('core/winds/forest-worker.ts');

export function canTrain(target: Target, cases: Case[]): boolean {
  const own = casesWith(target, cases);
  return own.length >= LEAST.fixes && stormsOf(own).length >= LEAST.storms;
}

export async function trainForest(target: Target, cases: Case[], training: Training = {}): Promise<Forest> {
  const { trees = TREES, threads = availableParallelism() } = training;
  const examples = examplesOf(target, casesWith(target, cases));
  const each = Math.ceil(trees / Math.min(threads, availableParallelism()));
  const parts = Array.from({ length: Math.ceil(trees / each) }, (_, part) => () => ({
    examples,
    first: part * each,
    trees: Math.min(each, trees - part * each),
  }));
  return calibrated((await inForestWorkers('grow', parts, training)).flat(), examples);
}

export interface Prediction {
  target: Target;
  of: Case;
  /** At each of SHARES. */
  quantiles: number[];
}

/** Predicts each set of storms from all the others. A set is passed over where the others are too few to train on. */
export async function predictHeldOut(
  targets: Target[],
  cases: Case[],
  folds: Set<string>[],
  training: Training = {},
): Promise<Prediction[]> {
  const trials = targets.flatMap((target) => {
    const own = casesWith(target, cases);
    return folds
      .map((fold) => ({
        target,
        heldOut: own.filter(({ storm }) => fold.has(storm)),
        others: () => own.filter(({ storm }) => !fold.has(storm)),
      }))
      .filter(({ heldOut, others }) => heldOut.length > 0 && canTrain(target, others()));
  });
  const common = { trees: training.trees ?? TREES, shares: SHARES };
  const inputs = trials.map(({ target, heldOut, others }) => () => ({
    ...common,
    target,
    heldOut,
    examples: examplesOf(target, others()),
  }));
  const results = await inForestWorkers('trial', inputs, training);
  return trials.flatMap(({ target, heldOut }, trial) =>
    heldOut.map((of, at) => ({ target, of, quantiles: results[trial][at] })),
  );
}
