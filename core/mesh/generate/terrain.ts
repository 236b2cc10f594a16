/** Sea, flood plain and high ground around a site: from the user's relief where it has cover, otherwise the bundled data. */
import { isLand } from '../../geo/land.ts';
import type { LonLat } from '../../geo/sphere.ts';
import { bundledDepths } from '../relief/bundled.ts';
import type { Relief } from '../relief/relief.ts';

export const [HIGH_GROUND, FLOOD_PLAIN, WATER] = [0, 1, 2];

/** Above the highest surge of any preset. Land higher than this is a wall. */
const FLOOD_PLAIN_TOP_M = 20;
/** A relief resolves the land if it is at least as fine as this, as GEBCO's 15 seconds of arc are. */
const RESOLVES_LAND_M = 500;
/** The bundled depths are this far apart. A coarser relief gives way to them. */
const BUNDLED_SPACING_M = 11_200;

export interface Terrain {
  /** The spacing of the user's relief at the site, if it is used there. */
  spacingM?: number;
  notes: string[];
  surfaceAt(point: LonLat): number;
  /** The depth below mean sea level at a point of the mesh, `offshoreM` from the shoreline. */
  depthAt(point: LonLat, offshoreM: number): number;
}

export function terrainAround(site: LonLat, given?: Relief): Terrain {
  const relief = given && given.spacingM(site) <= BUNDLED_SPACING_M ? given : undefined;
  const floods = relief?.hasLand && relief.spacingM(site) <= RESOLVES_LAND_M;
  const covers = relief && !Number.isNaN(relief.elevationM(site));
  const bundledDepthM = bundledDepths();
  // A grid that cannot resolve the shore gives no depth there, so the sea is taken to shelve to 3 m over 4 km.
  const shelvingM = (offshoreM: number): number => Math.min(3, 1 + offshoreM / 2000);
  return {
    spacingM: covers ? relief.spacingM(site) : undefined,
    notes: [
      ...(given && !relief ? ['The relief is coarser than the bundled depths, so it is not used.'] : []),
      ...(relief && !covers ? ['The relief does not cover the site, so the depths there are the bundled ones.'] : []),
      floods
        ? `Land up to ${FLOOD_PLAIN_TOP_M} m can flood where the relief covers it. Elsewhere the coast is a wall.`
        : 'The coast is a wall, with no flood plain.',
    ],
    surfaceAt(point) {
      const elevationM = relief?.elevationM(point) ?? Number.NaN;
      if (Number.isNaN(elevationM)) return isLand(point) ? HIGH_GROUND : WATER;
      return elevationM < 0 ? WATER : floods && elevationM < FLOOD_PLAIN_TOP_M ? FLOOD_PLAIN : HIGH_GROUND;
    },
    depthAt(point, offshoreM) {
      const elevationM = relief?.elevationM(point) ?? Number.NaN;
      if (Number.isNaN(elevationM)) return Math.max(bundledDepthM(point), shelvingM(offshoreM));
      if (elevationM === Infinity) return Number.NaN;
      return floods ? -Math.min(elevationM, FLOOD_PLAIN_TOP_M) : Math.max(-elevationM, shelvingM(0));
    },
  };
}
