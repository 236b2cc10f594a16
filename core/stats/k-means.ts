import type { Random } from './random.ts';
import { drawnFrom } from './random.ts';
import { argMax, mean } from './summary.ts';

const [STARTS, MOST_ROUNDS] = [20, 100];

const squareBetween = (a: number[], b: number[]): number => a.reduce((sum, value, at) => sum + (value - b[at]) ** 2, 0);

/** Lloyd's clusters, the tightest of several random starts. Each is a list of rows, the largest first, and none is empty. */
export function kMeans(points: number[][], count: number, random: Random): number[][] {
  const tries = Array.from({ length: STARTS }, () => {
    let [centres, clusters, spread] = [drawnFrom(points, count, random), [] as number[][], Infinity];
    for (let round = 0, before = Number.NaN; round < MOST_ROUNDS && spread !== before; round++) {
      const nearest = (row: number): number => argMax(centres.map((centre) => -squareBetween(points[row], centre)));
      clusters = [...Map.groupBy(points.keys(), nearest).values()];
      centres = clusters.map((rows) => points[0].map((_, column) => mean(rows.map((row) => points[row][column]))));
      before = spread;
      spread = mean(clusters.flatMap((rows, at) => rows.map((row) => squareBetween(points[row], centres[at]))));
    }
    return { clusters, spread };
  });
  return tries[argMax(tries.map(({ spread }) => -spread))].clusters.sort((a, b) => b.length - a.length);
}
