/** Joins points into well-shaped triangles that cover a region and nothing else. */
import Delaunator from 'delaunator';
import { type Sides, smallestAngleDeg } from '../geometry.ts';
import { edgeTwins, nextCorner, pieces } from '../topology.ts';
import type { Sizing } from './sizing.ts';

export interface Triangulation {
  /** Anticlockwise, over the whole hull of the points. */
  triangles: Int32Array;
  /** 1 for those that make up the region. */
  kept: Uint8Array;
  twins: Int32Array;
}

const SMOOTHING_PASSES = 14;
const WORST_RIM_ANGLE_DEG = 24;

function sidesAt(xy: Float64Array, triangles: Int32Array, triangle: number): Sides {
  const [a, b, c] = [2 * triangles[3 * triangle], 2 * triangles[3 * triangle + 1], 2 * triangles[3 * triangle + 2]];
  return { x1: xy[b] - xy[a], y1: xy[b + 1] - xy[a + 1], x2: xy[c] - xy[a], y2: xy[c + 1] - xy[a + 1] };
}

/**
 * Moves each free point to the mean of its triangles' centres, weighted so that they tend to the wanted size
 * (centroidal patch smoothing: Chen and Holst 2011).
 */
function smooth(xy: Float64Array, fixedCount: number, triangles: Int32Array, kept: Uint8Array, sizeAt: Sizing): void {
  const sums = new Float64Array(3 * (xy.length / 2));
  const onRim = new Uint8Array(xy.length / 2);
  for (let triangle = 0; triangle < kept.length; triangle++) {
    const { x1, y1, x2, y2 } = sidesAt(xy, triangles, triangle);
    const [x, y] = [
      xy[2 * triangles[3 * triangle]] + (x1 + x2) / 3,
      xy[2 * triangles[3 * triangle] + 1] + (y1 + y2) / 3,
    ];
    const weight = kept[triangle] ? (x1 * y2 - x2 * y1) / sizeAt(x, y) ** 2 : 0;
    for (let corner = 3 * triangle; corner < 3 * triangle + 3; corner++) {
      const node = triangles[corner];
      onRim[node] |= 1 - kept[triangle];
      sums[3 * node] += weight * x;
      sums[3 * node + 1] += weight * y;
      sums[3 * node + 2] += weight;
    }
  }
  for (let node = fixedCount; node < onRim.length; node++) {
    if (onRim[node] || !(sums[3 * node + 2] > 0)) continue;
    xy[2 * node] = sums[3 * node] / sums[3 * node + 2];
    xy[2 * node + 1] = sums[3 * node + 1] / sums[3 * node + 2];
  }
}

/** Drops slivers from the rim, and opens places where two stretches of rim touch, until there are none of either. */
function tidyRim(xy: Float64Array, { triangles, kept, twins }: Triangulation): void {
  const isRim = (edge: number): boolean => twins[edge] < 0 || !kept[Math.floor(twins[edge] / 3)];
  for (let changed = true; changed; ) {
    changed = false;
    /** For each rim node, the triangles of the first fan found around it. */
    const fans = new Map<number, number[]>();
    for (let edge = 0; edge < triangles.length; edge++) {
      const triangle = Math.floor(edge / 3);
      if (!kept[triangle] || !isRim(edge)) continue;
      const fan = [triangle];
      for (let back = nextCorner(nextCorner(edge)); !isRim(back); back = nextCorner(nextCorner(twins[back])))
        fan.push(Math.floor(twins[back] / 3));
      const other = fans.get(triangles[edge]);
      const isSliver = smallestAngleDeg(sidesAt(xy, triangles, triangle)) < WORST_RIM_ANGLE_DEG;
      const dropped = isSliver ? [triangle] : other && (other.length < fan.length ? other : fan);
      fans.set(triangles[edge], fan);
      for (const gone of dropped ?? []) kept[gone] = 0;
      changed ||= dropped !== undefined;
    }
  }
}

/** The first `fixedCount` points stay where they are, and the rest of `xy` is moved. `cover` is 1 inside, 0 outside. */
export function triangulate(
  xy: Float64Array,
  fixedCount: number,
  sizeAt: Sizing,
  cover: (x: number, y: number) => number,
): Triangulation {
  const delaunay = new Delaunator(xy);
  for (let pass = 0; ; pass++) {
    // Delaunator winds its triangles anticlockwise where y points down.
    const triangles = new Int32Array(delaunay.triangles).reverse();
    const kept = new Uint8Array(triangles.length / 3).map((_, triangle) => {
      const { x1, y1, x2, y2 } = sidesAt(xy, triangles, triangle);
      const [x, y] = [xy[2 * triangles[3 * triangle]], xy[2 * triangles[3 * triangle] + 1]];
      if (Math.max(x1 * x1 + y1 * y1, x2 * x2 + y2 * y2) > (3 * sizeAt(x, y)) ** 2) return 0;
      return Number(cover(x + (x1 + x2) / 3, y + (y1 + y2) / 3) > 0.5);
    });
    if (pass < SMOOTHING_PASSES) {
      smooth(xy, fixedCount, triangles, kept, sizeAt);
      delaunay.update();
      continue;
    }
    const result = { triangles, kept, twins: edgeTwins(triangles, xy.length / 2) };
    const holes = pieces(result.twins, (triangle) => !kept[triangle]);
    holes.pieceOf.forEach((hole, triangle) => {
      if (
        hole >= 0 &&
        holes.sizes[hole] === 1 &&
        result.twins.subarray(3 * triangle, 3 * triangle + 3).every((twin) => twin >= 0)
      )
        kept[triangle] = 1;
    });
    tidyRim(xy, result);
    return result;
  }
}
