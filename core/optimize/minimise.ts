import { clamp } from '../geo/units.ts';
import { dot } from './linalg.ts';

export interface Evaluation {
  value: number;
  gradient: number[];
}

const MEMORY = 8;
const MAX_ITERATIONS = 60;

/**
 * Limited-memory BFGS in a box (Nocedal and Wright 2006, 7.2): variables that press on a bound are held there, and each
 * step is projected back in. Stops when a step gains less than `tolerance`.
 */
export function minimise(
  evaluate: (x: number[]) => Evaluation,
  start: number[],
  bounds: [number, number][],
  tolerance: number,
): { x: number[]; value: number } {
  const inner = (a: number[], b: number[]): number => dot(a, 0, b, 0, a.length);
  const plus = (a: number[], scale: number, b: number[]): number[] => a.map((value, at) => value + scale * b[at]);
  const boxed = (x: number[]): number[] => x.map((value, at) => clamp(value, ...bounds[at]));
  const history: { step: number[]; change: number[]; curvature: number }[] = [];
  let x = boxed(start);
  let here = evaluate(x);

  for (let iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
    const { gradient } = here;
    const isFree = x.map((value, at) => value !== bounds[at][gradient[at] > 0 ? 0 : 1]);
    const free = (vector: number[]): number[] => vector.map((value, at) => (isFree[at] ? value : 0));
    let direction = free(gradient);
    const shares = history.map(({ step, change, curvature }) => {
      const share = inner(step, direction) / curvature;
      direction = plus(direction, -share, change);
      return share;
    });
    const scale = history[0]
      ? history[0].curvature / inner(history[0].change, history[0].change)
      : 1 / Math.max(1, Math.hypot(...direction));
    direction = direction.map((value) => scale * value);
    for (let at = history.length - 1; at >= 0; at--) {
      const { step, change, curvature } = history[at];
      direction = plus(direction, shares[at] - inner(change, direction) / curvature, step);
    }
    direction = free(direction);

    let next: { x: number[]; there: Evaluation } | undefined;
    for (let length = Math.min(1, 3 / Math.hypot(...direction)), tries = 0; !next && tries < 12; length /= 3, tries++) {
      const trial = boxed(plus(x, -length, direction));
      const expected = inner(gradient, plus(trial, -1, x));
      if (!(expected < 0)) continue;
      const there = evaluate(trial);
      if (there.value <= here.value + 1e-4 * expected) next = { x: trial, there };
    }
    if (!next && history.length === 0) break;
    if (!next) {
      history.length = 0;
      continue;
    }
    const [step, change, gain] = [
      plus(next.x, -1, x),
      free(plus(next.there.gradient, -1, gradient)),
      here.value - next.there.value,
    ];
    if (inner(step, change) > 1e-12) history.unshift({ step, change, curvature: inner(step, change) });
    history.length = Math.min(history.length, MEMORY);
    [x, here] = [next.x, next.there];
    if (gain < tolerance) break;
  }
  return { x, value: here.value };
}
