/** Where on the mesh the sites of a coast lie. */
import { bearingDeg, distanceM, type LonLat, travel } from '../geo/sphere.ts';
import { InputError } from '../io/errors.ts';
import { type Mesh, nearestNode, nodeAt } from '../mesh/mesh.ts';
import { elementSizeM, locateSite, type Site, shoreNodes } from '../mesh/site.ts';
import type { CoastSite } from '../schema/results.ts';
import type { Study } from '../schema/study.ts';

/** A generated mesh is fine only around its centre. */
const FURTHEST_ON_GENERATED_M = 150_000;

/** The points of a coast that are known before there is a mesh. */
function coastPoints({ coast }: Pick<Study, 'coast'>): LonLat[] {
  if (!coast?.from || !coast.to) return coast?.sites ?? [];
  const { from, to, count } = coast;
  return Array.from({ length: count }, (_, step) =>
    travel(from, bearingDeg(from, to), (step * distanceM(from, to)) / (count - 1)),
  );
}

export function requireCoastInReach(study: Study): void {
  const furthestM = Math.max(0, ...coastPoints(study).map((point) => distanceM(study.site, point)));
  if (study.mesh.source === 'generated' && furthestM > FURTHEST_ON_GENERATED_M) {
    throw new InputError(
      `The coast reaches ${Math.round(furthestM / 1000)} km from the site, and a generated mesh is too coarse beyond ` +
        `${FURTHEST_ON_GENERATED_M / 1000} km. Put the site in the middle of the coast, study it in parts, or use your own mesh.`,
    );
  }
}

/** Listed sites go to their nearest nodes. Those between two points each go to the nearest node of the shore that is free. */
export function locateCoast(study: Study, mesh: Mesh): (Omit<CoastSite, 'stillWaterM'> & { index: number })[] {
  const { coast, site } = study;
  const isFree = coast && !coast.sites ? shoreNodes(mesh) : undefined;
  const locate = (point: LonLat): { index: number; site: Site } => {
    if (!isFree) return locateSite(mesh, point, 1000 * site.maxMoveKm);
    const node = nearestNode(mesh, point, (candidate) => isFree[candidate] === 1);
    if (node < 0) throw new InputError(`The mesh has fewer than ${coast?.count} nodes on its shore.`);
    isFree[node] = 0;
    return locateSite(mesh, nodeAt(mesh, node), 1);
  };
  if (isFree) for (const end of [coast?.from, coast?.to]) locateSite(mesh, end as LonLat, 1000 * site.maxMoveKm);
  return coastPoints(study).map((point, at) => {
    const located = locate(point);
    return {
      name: coast?.sites?.[at].name ?? `Site ${at + 1}`,
      ...located,
      elementKm: elementSizeM(mesh, located.index) / 1000,
    };
  });
}
