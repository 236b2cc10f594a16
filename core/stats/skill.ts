/** How well a random forest tells a few points from the rest. */
import { growTrees, outOfBagShares } from './trees.ts';
import { areaUnderCurve } from './two-sample.ts';

const TREES = 50;

/** Out of the bag, so that the forest is judged on storms that it did not see. */
export function skillAgainst(points: number[][], chosen: number[], seed: number): number {
  const labels = new Uint16Array(points.length);
  for (const row of chosen) labels[row] = 1;
  const inputs = points[0].map((_, column) => Float32Array.from(points, (point) => point[column]));
  const sample = { inputs, outputs: [Float32Array.from(labels)], labels, groups: Int32Array.from(points.keys()) };
  const trees = growTrees(sample, { seed, tries: 3, leastLeaf: 5, mostRows: Infinity }, TREES);
  const scores = points.map((_, row) => outOfBagShares(trees, sample, row, 2)?.[1] ?? 0);
  return areaUnderCurve(
    chosen.map((row) => scores[row]),
    scores.filter((_, row) => !labels[row]),
  );
}
