/** The entry of the threads that grow forests. */

import { serve } from '../io/workers.ts';
import { calibrated, type Examples, sampleOf } from '../stats/forest.ts';
import { skillAgainst } from '../stats/skill.ts';
import { type GrownTree, growTrees } from '../stats/trees.ts';
import { type Case, GROWING, predict, type Target } from './targets.ts';

interface Trial {
  target: Target;
  examples: Examples;
  trees: number;
  heldOut: Case[];
  shares: number[];
}

const tasks = {
  grow: ({ examples, trees, first }: { examples: Examples; trees: number; first: number }): GrownTree[] =>
    growTrees(sampleOf(examples), GROWING, trees, first),
  /** The quantiles of each case that is held out, from a forest of the examples. */
  trial({ target, examples, trees, heldOut, shares }: Trial): number[][] {
    const forest = calibrated(tasks.grow({ examples, trees, first: 0 }), examples);
    return heldOut.map(({ features, vm }) => shares.map(predict(target, forest, features, vm)));
  },
  skill: ({ points, chosen, seed }: { points: number[][]; chosen: number[]; seed: number }): number =>
    skillAgainst(points, chosen, seed),
};
export type ForestTasks = typeof tasks;

serve(tasks);
