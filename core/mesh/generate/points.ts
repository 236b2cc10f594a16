/** Where a generated mesh's nodes start out: evenly along its outlines, then filling the space between. */
import type { Point } from '../../geo/plane.ts';
import { clamp } from '../../geo/units.ts';
import { argMax } from '../../stats/summary.ts';
import type { Sizing } from './sizing.ts';

/** Points that keep their distance, where that distance varies a hundredfold. Each is filed in grids of three sizes. */
export class SpacedPoints {
  /** x, y, x, y, … */
  readonly coordinates: number[] = [];
  private readonly cells = new Map<number, number[]>();
  private readonly sizeAt: Sizing;

  constructor(sizeAt: Sizing) {
    this.sizeAt = sizeAt;
  }

  get count(): number {
    return this.coordinates.length / 2;
  }

  /** Adds the point unless another is within `share` of an element's size of it. */
  offer(x: number, y: number, share: number): void {
    const sizeM = this.sizeAt(x, y);
    const [level, apartM] = [Math.ceil(Math.log2(2 * sizeM)), share * sizeM];
    for (let corner = 0; corner < 4; corner++) {
      const near = this.cells.get(
        cellKey(level, x + (corner & 1 ? apartM : -apartM), y + (corner & 2 ? apartM : -apartM)),
      );
      if (near?.some((at) => (this.coordinates[at] - x) ** 2 + (this.coordinates[at + 1] - y) ** 2 < apartM ** 2))
        return;
    }
    for (const key of [level - 1, level, level + 1].map((filed) => cellKey(filed, x, y))) {
      const cell = this.cells.get(key) ?? [];
      this.cells.set(key, cell);
      cell.push(this.coordinates.length);
    }
    this.coordinates.push(x, y);
  }
}

/** Cells far apart may share a key, which costs a little time and nothing else. */
function cellKey(level: number, x: number, y: number): number {
  return ((level & 31) << 24) | ((Math.floor(x / (1 << level)) & 4095) << 12) | (Math.floor(y / (1 << level)) & 4095);
}

/** An island or pond with room for fewer nodes than this is left out. */
const MIN_RING_NODES = 3.5;
/** A strait or a spit narrower than this share of an element closes up or is washed away. */
const NARROWEST = 0.55;

/** Puts nodes along a closed line, an element apart, both ways from its point nearest the site. */
export function addOutline(points: SpacedPoints, ring: Point[], sizeAt: Sizing): void {
  const start = ring.indexOf(nearestToCentre(ring) as Point);
  const line = [...ring.slice(start), ...ring.slice(1, start + 1)];
  const reached = [0];
  for (let at = 1; at < line.length; at++) {
    const [from, to] = [line[at - 1], line[at]];
    reached.push(reached[at - 1] + Math.hypot(to.x - from.x, to.y - from.y) / sizeAt(to.x, to.y));
  }
  const total = reached[line.length - 1];
  if (total < MIN_RING_NODES) return;
  // What does not divide evenly is taken up by the nodes furthest along.
  const count = Math.max(4, Math.round(total));
  const slack = Math.min(count, 8);
  for (let node = 0, at = 1; node < count; node++) {
    const wanted = node + (total - count) * clamp((node - (count - slack) / 2) / slack, 0, 1);
    while (reached[at] <= wanted) at++;
    const [from, to, share] = [line[at - 1], line[at], (wanted - reached[at - 1]) / (reached[at] - reached[at - 1])];
    points.offer(from.x + share * (to.x - from.x), from.y + share * (to.y - from.y), NARROWEST);
  }
}

export function nearestToCentre(points: Point[]): Point | undefined {
  return points[argMax(points.map(({ x, y }) => -(x * x + y * y)))];
}

/**
 * Fills the part of a disc that is `inside`, by offering the centres of cells a third of an element across. It works
 * outward on a grid that is the same for every radius, so the nodes near the site do not depend on the domain's size.
 */
export function addInterior(
  points: SpacedPoints,
  radiusM: number,
  sizeAt: Sizing,
  inside: (x: number, y: number) => boolean,
): void {
  const candidates: (Point & { awayM: number })[] = [];
  const visit = (x: number, y: number, halfM: number): void => {
    const awayM = Math.sqrt(x * x + y * y);
    if (awayM - 1.5 * halfM > radiusM) return;
    if (2 * halfM < 0.4 * sizeAt(x, y)) {
      if (inside(x, y)) candidates.push({ x, y, awayM });
      return;
    }
    for (let quarter = 0; quarter < 4; quarter++)
      visit(x + (quarter & 1 ? halfM : -halfM) / 2, y + (quarter & 2 ? halfM : -halfM) / 2, halfM / 2);
  };
  visit(0, 0, 2 ** Math.ceil(Math.log2(radiusM)));
  for (const { x, y } of candidates.sort((a, b) => a.awayM - b.awayM)) points.offer(x, y, 0.82);
}
