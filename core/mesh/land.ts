import { isLand } from '../geo/land.ts';
import { distanceM, type LonLat } from '../geo/sphere.ts';
import { type Mesh, nodeAt } from './mesh.ts';
import { meshRelief } from './relief/mesh-relief.ts';

/** A mesh whose open boundary is this far from the site takes in the sea from which a storm comes. */
const OPEN_SEA_M = 250_000;

/**
 * Where a storm is over land, by a user's mesh: on its dry ground and behind its walls. A mesh of just a bay or a sound
 * has the ocean behind its walls too, so there Natural Earth decides.
 */
export function landAround(mesh: Mesh, site: LonLat): (point: LonLat) => boolean {
  if (!mesh.open.some((chain) => chain.some((node) => distanceM(site, nodeAt(mesh, node)) > OPEN_SEA_M))) return isLand;
  const relief = meshRelief(mesh, 0, Infinity);
  return (point) => relief.elevationM(point) > 0;
}
