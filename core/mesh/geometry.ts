/** The shape of a triangle in its own east-north plane, and how fast waves may cross it. */
import { GRAVITY_MPS2, METRES_PER_DEG, RAD_PER_DEG, wrapDeg } from '../geo/sphere.ts';
import type { Mesh } from './mesh.ts';

/** The vectors from a triangle's first corner to its second and third, in metres. */
export interface Sides {
  x1: number;
  y1: number;
  x2: number;
  y2: number;
}

export function sidesOf({ lon, lat, triangles }: Mesh, triangle: number, geographic = true): Sides {
  const a = triangles[3 * triangle];
  const b = triangles[3 * triangle + 1];
  const c = triangles[3 * triangle + 2];
  if (!geographic) return { x1: lon[b] - lon[a], y1: lat[b] - lat[a], x2: lon[c] - lon[a], y2: lat[c] - lat[a] };
  const eastM = METRES_PER_DEG * Math.cos(((lat[a] + lat[b] + lat[c]) / 3) * RAD_PER_DEG);
  return {
    x1: wrapDeg(lon[b] - lon[a]) * eastM,
    y1: (lat[b] - lat[a]) * METRES_PER_DEG,
    x2: wrapDeg(lon[c] - lon[a]) * eastM,
    y2: (lat[c] - lat[a]) * METRES_PER_DEG,
  };
}

/** Positive where the corners run anticlockwise. */
export function signedAreaM2({ x1, y1, x2, y2 }: Sides): number {
  return (x1 * y2 - x2 * y1) / 2;
}

/** The angle that faces the shortest side. */
export function smallestAngleDeg(sides: Sides): number {
  const { x1, y1, x2, y2 } = sides;
  const a = x1 * x1 + y1 * y1;
  const b = x2 * x2 + y2 * y2;
  const c = (x2 - x1) ** 2 + (y2 - y1) ** 2;
  return Math.atan2(4 * Math.abs(signedAreaM2(sides)), a + b + c - 2 * Math.min(a, b, c)) / RAD_PER_DEG;
}

/** The mean of a nodal value over a triangle. */
export function meanOver({ triangles }: Mesh, triangle: number, values: ArrayLike<number>): number {
  return (
    (values[triangles[3 * triangle]] + values[triangles[3 * triangle + 1]] + values[triangles[3 * triangle + 2]]) / 3
  );
}

/**
 * The distance that a wave may travel in one explicit step: 2 / √(3λ), where λ is the larger eigenvalue of
 * Σ ∇φ ∇φᵀ over the three linear basis functions. With lumped areas no mode of the mesh is faster than that of its
 * worst triangle. It is 0.82 of the side of an equilateral one.
 */
export function courantLengthM(sides: Sides): number {
  const { x1, y1, x2, y2 } = sides;
  const xx = x1 * x1 + x2 * x2 + (x2 - x1) ** 2;
  const yy = y1 * y1 + y2 * y2 + (y2 - y1) ** 2;
  const xy = x1 * y1 + x2 * y2 + (x2 - x1) * (y2 - y1);
  const largest = (xx + yy) / 2 + Math.sqrt(((xx - yy) / 2) ** 2 + xy * xy);
  return largest > 0 ? (4 * Math.abs(signedAreaM2(sides))) / Math.sqrt(3 * largest) : 0;
}

/** The surge and the current that a time step leaves room for. */
const SURGE_ALLOWANCE_M = 6;
const CURRENT_ALLOWANCE_MPS = 2;

/** The longest stable step of a triangle whose still water is `depthM` deep. */
export function stableStepS(lengthM: number, depthM: number, surgeM = SURGE_ALLOWANCE_M): number {
  return lengthM / (Math.sqrt(GRAVITY_MPS2 * (Math.max(depthM, 0) + surgeM)) + CURRENT_ALLOWANCE_MPS);
}

/** The deepest water in which a step is stable: the inverse of `stableStepS`, with the surge included. */
export function stableDepthM(lengthM: number, stepS: number): number {
  return Math.max(lengthM / stepS - CURRENT_ALLOWANCE_MPS, lengthM / stepS / 2) ** 2 / GRAVITY_MPS2;
}
