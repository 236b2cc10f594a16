/** Numbers a mesh so that neighbours in space are neighbours in memory. */
import { lonNear } from '../../geo/sphere.ts';
import { extent } from '../../geo/units.ts';
import { incidence } from '../../mesh/incidence.ts';
import type { Mesh } from '../../mesh/mesh.ts';

const GRID_BITS = 15;
/** Above the most nodes that a mesh may have. With the 30 bits of a key it fills a double exactly. */
const INDEX_SPAN = 2 ** 23;

/** How far along the Hilbert curve a cell of the grid lies. */
function hilbertKey(column: number, row: number): number {
  let [x, y, key] = [column, row, 0];
  for (let half = 1 << (GRID_BITS - 1); half > 0; half >>= 1) {
    const [right, upper] = [x & half ? 1 : 0, y & half ? 1 : 0];
    key += half * half * ((3 * right) ^ upper);
    if (!upper) [x, y] = right ? [~y, ~x] : [y, x];
  }
  return key;
}

export interface Ordering {
  /** The mesh's node at each place, and the place of each of its nodes. */
  nodes: Int32Array;
  placeOf: Int32Array;
  /** The mesh's triangle at each place. */
  triangles: Int32Array;
}

export function spatialOrdering(mesh: Mesh): Ordering {
  const lon = mesh.lon.map((value) => lonNear(value, mesh.lon[0]));
  const [east, north] = [extent(lon), extent(mesh.lat)];
  const cellsPerDeg = (2 ** GRID_BITS - 1) / Math.max(east.max - east.min, north.max - north.min);
  const keys = lon.map(
    (value, node) =>
      hilbertKey((value - east.min) * cellsPerDeg, (mesh.lat[node] - north.min) * cellsPerDeg) * INDEX_SPAN + node,
  );
  const nodes = new Int32Array(keys.sort().map((key) => key % INDEX_SPAN));
  const placeOf = new Int32Array(nodes.length);
  nodes.forEach((node, place) => {
    placeOf[node] = place;
  });
  const corner = (at: number): number => placeOf[mesh.triangles[at]];
  const firstCorner = new Int32Array(mesh.triangles.length / 3).map((_, triangle) =>
    Math.min(corner(3 * triangle), corner(3 * triangle + 1), corner(3 * triangle + 2)),
  );
  return { nodes, placeOf, triangles: incidence(firstCorner, nodes.length).corner };
}
