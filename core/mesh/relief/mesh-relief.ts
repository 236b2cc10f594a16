/** A user's mesh as a source of depths, so that a mesh of millions of nodes can have a fast stand-in. */
import Flatbush from 'flatbush';
import { type LonLat, lonNear, METRES_PER_DEG } from '../../geo/sphere.ts';
import { extent } from '../../geo/units.ts';
import { sidesOf, signedAreaM2 } from '../geometry.ts';
import type { Mesh } from '../mesh.ts';
import { edgeTwins, nextCorner } from '../topology.ts';
import type { Relief } from './relief.ts';

/** Behind a mesh's land boundary is land, for at least this far. Further off, other sources decide. */
const BEHIND_WALL_DEG = 0.25;

export function meshRelief(mesh: Mesh, mslAboveDatumM: number, behindWallDeg = BEHIND_WALL_DEG): Relief {
  const { lat, triangles, depthM } = mesh;
  const lon = mesh.lon.map((value) => lonNear(value, mesh.lon[0]));
  const cells = new Flatbush(triangles.length / 3, 16, Float64Array);
  for (let at = 0; at < triangles.length; at += 3) {
    const [a, b, c] = [triangles[at], triangles[at + 1], triangles[at + 2]];
    cells.add(
      Math.min(lon[a], lon[b], lon[c]),
      Math.min(lat[a], lat[b], lat[c]),
      Math.max(lon[a], lon[b], lon[c]),
      Math.max(lat[a], lat[b], lat[c]),
    );
  }
  cells.finish();

  const open = new Set(mesh.open.flatMap((chain) => [...chain]));
  const levees = new Set(
    mesh.boundaries.flatMap(({ nodes, weir }) => (weir?.paired ? [...nodes, ...weir.paired] : [])),
  );
  const twins = edgeTwins(triangles, lon.length);
  const rim = twins.map((_, corner) => corner).filter((corner) => twins[corner] < 0);
  const rimIndex = new Flatbush(rim.length);
  for (const corner of rim) {
    const [from, to] = [triangles[corner], triangles[nextCorner(corner)]];
    rimIndex.add((lon[from] + lon[to]) / 2, (lat[from] + lat[to]) / 2);
  }
  rimIndex.finish();

  const depthAt = (point: LonLat): number => {
    const [x, y] = [lonNear(point.lon, lon[0]), point.lat];
    for (const triangle of cells.search(x, y, x, y)) {
      const [a, b, c] = triangles.subarray(3 * triangle, 3 * triangle + 3);
      const facing = (p: number, q: number): number => (lon[p] - x) * (lat[q] - y) - (lon[q] - x) * (lat[p] - y);
      const [forA, forB, forC] = [facing(b, c), facing(c, a), facing(a, b)];
      const total = forA + forB + forC;
      if (Math.min(forA / total, forB / total, forC / total) > -1e-9)
        return (forA * depthM[a] + forB * depthM[b] + forC * depthM[c]) / total;
    }
    const [nearest] = rimIndex.neighbors(x, y, 1, behindWallDeg);
    if (nearest === undefined) return Number.NaN;
    const [from, to] = [triangles[rim[nearest]], triangles[nextCorner(rim[nearest])]];
    if (open.has(from) && open.has(to)) return Number.NaN;
    // A levee is a slit in the mesh, too thin for a stand-in to keep.
    return levees.has(from) ? depthM[from] : -Infinity;
  };
  return {
    elevationM: (point) => -depthAt(point) - mslAboveDatumM,
    spacingM(point) {
      const [triangle] = cells.neighbors(lonNear(point.lon, lon[0]), point.lat, 1);
      return Math.min(METRES_PER_DEG, Math.sqrt(2 * Math.abs(signedAreaM2(sidesOf(mesh, triangle)))));
    },
    hasLand: -extent(depthM).min - mslAboveDatumM > 1,
    notes:
      levees.size > 0
        ? ["The source mesh's levees are not in the generated mesh, so water passes where they stand."]
        : [],
  };
}
