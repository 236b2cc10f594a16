import { clamp } from '../geo/units.ts';

/** Between which two of some rising values a value lies, and how far along. Beyond them it is held at the end. */
export function bracket(xs: ArrayLike<number>, x: number): { from: number; to: number; share: number } {
  let [from, to] = [0, xs.length - 1];
  while (to - from > 1) {
    const middle = (from + to) >> 1;
    if (xs[middle] > x) to = middle;
    else from = middle;
  }
  return { from, to, share: from === to ? 0 : clamp((x - xs[from]) / (xs[to] - xs[from]), 0, 1) };
}

export function linearThrough(xs: ArrayLike<number>, ys: ArrayLike<number>): (x: number) => number {
  return (x) => {
    const { from, to, share } = bracket(xs, x);
    return ys[from] + share * (ys[to] - ys[from]);
  };
}

/** Fritsch and Butland's cubic: it has no corners, and never overshoots the points. */
export function smoothThrough(xs: readonly number[], ys: readonly number[]): (x: number) => number {
  const secant = (at: number): number => (ys[at + 1] - ys[at]) / (xs[at + 1] - xs[at]);
  const slopes = xs.map((_, at) => {
    if (at === 0 || at === xs.length - 1) return secant(Math.max(0, at - 1)) || 0;
    const [before, after] = [secant(at - 1), secant(at)];
    const weight = (1 + (xs[at + 1] - xs[at]) / (xs[at + 1] - xs[at - 1])) / 3;
    return before * after > 0 ? 1 / (weight / before + (1 - weight) / after) : 0;
  });
  return (x) => {
    const { from, to, share } = bracket(xs, x);
    const [width, rise] = [xs[to] - xs[from], ys[to] - ys[from]];
    const bend = (1 - share) * (width * slopes[from] - rise) - share * (width * slopes[to] - rise);
    return ys[from] + share * rise + share * (1 - share) * bend;
  };
}
