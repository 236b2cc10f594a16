import { distanceM } from '../../geo/sphere.ts';
import { type Mesh, nodeAt } from '../../mesh/mesh.ts';

/** The stretch of a levee or outer weir that belongs to one of its nodes. An outer weir's `behind` is its `front`. */
export interface Weir {
  front: number;
  behind: number;
  lengthM: number;
  crestM: number;
  supercritical: number;
  subcritical: number;
}

export function weirsOf(mesh: Mesh): Weir[] {
  return mesh.boundaries.flatMap(({ nodes, weir }) => {
    if (!weir) return [];
    const halfSpans = (side: Int32Array, row: number): number => {
      const here = nodeAt(mesh, side[row]);
      const [before, after] = [side[Math.max(row - 1, 0)], side[Math.min(row + 1, side.length - 1)]];
      return (distanceM(here, nodeAt(mesh, before)) + distanceM(here, nodeAt(mesh, after))) / 2;
    };
    const paired = weir.paired ?? nodes;
    return Array.from(nodes, (front, row) => ({
      front,
      behind: paired[row],
      lengthM: (halfSpans(nodes, row) + halfSpans(paired, row)) / 2,
      crestM: weir.crestM[row],
      supercritical: weir.supercritical[row],
      subcritical: weir.subcritical?.[row] ?? 0,
    }));
  });
}
