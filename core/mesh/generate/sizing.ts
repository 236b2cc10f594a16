/** How large an element should be at each point. */
import type { Point } from '../../geo/plane.ts';
import { GRAVITY_MPS2 } from '../../geo/sphere.ts';
import { clamp, HOUR_S } from '../../geo/units.ts';
import { Canvas, type Grading } from './canvas.ts';

export type Sizing = (x: number, y: number) => number;

/** Surge is made in water shallower than this. In deeper water elements grow with the wavelength, up to a limit. */
const [SHELF_M, MAX_DEEP_GROWTH] = [25, 2.5];
/** A surge rises and falls in about half a day. Its wavelength gets this many elements, even on a distant shelf. */
const [SURGE_PERIOD_S, ELEMENTS_PER_WAVE] = [12 * HOUR_S, 15];
/** Near the site even deep water must resolve the eye, so that growth comes in over this distance. */
const NEAR_M = 200_000;
const LARGEST_M = 100_000;
/** The most by which an element may be larger than its neighbour. */
const MAX_SLOPE = 0.2;

/** `scale` multiplies every size. */
export function sizing(grading: Grading, scale: number, depthAt: (point: Point) => number): Sizing {
  const canvas = new Canvas(grading, 1);
  const { width } = canvas;
  const points: Point[] = [];
  const sizeM = canvas.paint((point) => {
    points.push(point);
    const radiusM = Math.hypot(point.x, point.y);
    if (radiusM > 1.2 * grading.radiusM) return LARGEST_M;
    const depthM = Math.max(depthAt(point), 0);
    const mostGrowth = 1 + (MAX_DEEP_GROWTH - 1) * Math.min(1, radiusM / NEAR_M);
    const byDistanceM =
      (grading.centreM + grading.growth * radiusM) * clamp(Math.sqrt(depthM / SHELF_M), 1, mostGrowth);
    const byWavelengthM = (SURGE_PERIOD_S * Math.sqrt(GRAVITY_MPS2 * Math.max(depthM, SHELF_M))) / ELEMENTS_PER_WAVE;
    return Math.min(byDistanceM, byWavelengthM, LARGEST_M);
  });
  // Two sweeps each way carry every small size outward at the allowed slope.
  for (const way of [1, -1, 1, -1]) {
    for (let step = width + 1; step < sizeM.length; step++) {
      const pixel = way > 0 ? step : sizeM.length - 1 - step;
      for (const back of [1, width - 1, width, width + 1]) {
        const [here, there] = [points[pixel], points[pixel - way * back]];
        const apartM = Math.sqrt((here.x - there.x) ** 2 + (here.y - there.y) ** 2);
        sizeM[pixel] = Math.min(sizeM[pixel], sizeM[pixel - way * back] + MAX_SLOPE * apartM);
      }
    }
  }
  return (x, y) => scale * canvas.sample(sizeM, x, y);
}
