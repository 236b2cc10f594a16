/** Ways to spread points over the unit cube. */
import { clamp } from '../geo/units.ts';
import { normal, permutation, type Random } from '../stats/random.ts';
import type { Point } from './gp.ts';

/** Each input's range is cut into `count` equal strips, and each strip gets one point (McKay et al. 1979). */
export function latinHypercube(count: number, dimensions: number, random: Random): Point[] {
  const strips = Array.from({ length: dimensions }, () => permutation(count, random));
  return Array.from({ length: count }, (_, point) => strips.map((order) => (order[point] + random()) / count));
}

/** Points around a centre, at distances from `reach` down to a thirtieth of it. Those past a bound land on it. */
export function scatterAround(centre: Point, reach: Point, count: number, random: Random): Point[] {
  return Array.from({ length: count }, () => {
    const shrink = 30 ** -random();
    return centre.map((value, axis) => clamp(value + shrink * reach[axis] * normal(random), 0, 1));
  });
}

export function distance(a: Point, b: Point, lengths?: Point): number {
  return Math.sqrt(a.reduce((sum, value, axis) => sum + ((value - b[axis]) / (lengths?.[axis] ?? 1)) ** 2, 0));
}
