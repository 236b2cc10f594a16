/** Makes a mesh around a site: fine there, coarse far off, following the shoreline, and open to the sea on a circle. */
import Flatbush from 'flatbush';
import { type Plane, type Point, planeAt } from '../../geo/plane.ts';
import { formatLonLat, type LonLat } from '../../geo/sphere.ts';
import { clamp } from '../../geo/units.ts';
import { InputError } from '../../io/errors.ts';
import { mean } from '../../stats/summary.ts';
import { sidesOf, signedAreaM2 } from '../geometry.ts';
import type { Mesh } from '../mesh.ts';
import type { Relief } from '../relief/relief.ts';
import { pieces, subMesh, traceBoundaries } from '../topology.ts';
import { Canvas } from './canvas.ts';
import { addInterior, addOutline, nearestToCentre, SpacedPoints } from './points.ts';
import { type Sizing, sizing } from './sizing.ts';
import { FLOOD_PLAIN, HIGH_GROUND, type Terrain, terrainAround, WATER } from './terrain.ts';
import { triangulate } from './triangulate.ts';

export interface MeshOptions {
  radiusKm: number;
  /** Multiplies the size of every element. */
  elementScale: number;
  relief?: Relief;
}

const MAX_LATITUDE = 60;
/** Elements at the site are as fine as the shoreline data there, within these bounds. */
const [FINEST_M, COARSEST_M] = [200, 1000];
const GROWTH = 0.05;
const [COARSE_M, DEPTH_PER_SIZE] = [5000, 1 / 700];
const PIXELS_PER_ELEMENT = 4;
/** Enclosed water smaller than this is a lake or lagoon that no surge reaches through the mesh. */
const SMALLEST_SEA_M2 = 1e9;

/** Keeps the patches of an image that pass a test of their area, and clears the rest. */
function keepPatches(canvas: Canvas, image: Float32Array, isKept: (pixels: number[]) => boolean): void {
  const seen = new Uint8Array(image.length);
  for (let seed = 0; seed < image.length; seed++) {
    if (seen[seed] || image[seed] < 0.5) continue;
    const patch = [seed];
    seen[seed] = 1;
    for (const pixel of patch) {
      for (const next of [pixel - 1, pixel + 1, pixel - canvas.width, pixel + canvas.width]) {
        if (seen[next] || !(image[next] >= 0.5)) continue;
        seen[next] = 1;
        patch.push(next);
      }
    }
    if (!isKept(patch)) for (const pixel of patch) image[pixel] = 0;
  }
}

function pixelAreaM2(canvas: Canvas, pixel: number): number {
  const [here, right, up] = [pixel, pixel + 1, pixel + canvas.width].map((at) => canvas.pointOf(at));
  return Math.abs((right.x - here.x) * (up.y - here.y) - (right.y - here.y) * (up.x - here.x));
}

/**
 * The mean depth over a node's own part of the mesh, so that coarse elements do not pick up stray holes and peaks.
 * In deep water it is a geometric mean, because set-up goes by the shallow parts.
 */
function nodeDepthM(terrain: Terrain, plane: Plane, { x, y }: Point, sizeM: number, offshoreM: number): number {
  const depthsM = [0, 1, 2, 3, 4, 5, 6].map((spoke) => {
    const reachM = spoke === 6 ? 0 : sizeM / 3;
    return terrain.depthAt(
      plane.unproject(x + reachM * Math.cos((spoke * Math.PI) / 3), y + reachM * Math.sin((spoke * Math.PI) / 3)),
      offshoreM,
    );
  });
  const known = depthsM.filter((depthM) => !Number.isNaN(depthM));
  const depthM = known.length > 0 ? Math.sinh(mean(known.map(Math.asinh))) : 1;
  // Far from the site, one shoal node would stand for a whole shelf, and the wind would heap a spike on it.
  return sizeM > COARSE_M ? Math.max(depthM, (sizeM - COARSE_M) * DEPTH_PER_SIZE) : depthM;
}

/** The mesh has a node at the site itself if that is on its flood plain or far at sea, and otherwise at the nearest shore. */
export function generateMesh(
  site: LonLat,
  maxMoveM: number,
  { radiusKm, elementScale, relief }: MeshOptions,
): { mesh: Mesh; notes: string[] } {
  if (Math.abs(site.lat) > MAX_LATITUDE)
    throw new InputError(`Meshes are generated only from ${MAX_LATITUDE}°S to ${MAX_LATITUDE}°N.`);
  const [plane, terrain] = [planeAt(site), terrainAround(site, relief)];
  const radiusM = 1000 * radiusKm;
  const grading = {
    centreM: clamp(1.5 * (terrain.spacingM ?? Infinity), FINEST_M, COARSEST_M),
    growth: GROWTH,
    radiusM,
  };
  const sizeAt: Sizing = sizing(grading, elementScale, ({ x, y }) => terrain.depthAt(plane.unproject(x, y), 0) || 0);

  const canvas = new Canvas(grading, PIXELS_PER_ELEMENT);
  const surface = canvas.paint(({ x, y }) =>
    Math.hypot(x, y) < radiusM ? terrain.surfaceAt(plane.unproject(x, y)) : HIGH_GROUND,
  );
  const imageOf = (lowest: number): Float32Array => {
    const image = canvas.blur(
      surface.map((kind) => Number(kind >= lowest)),
      2,
    );
    keepPatches(canvas, image, (patch) => {
      let areaM2 = 0;
      return patch.some((pixel) => {
        areaM2 += surface[pixel] === WATER ? pixelAreaM2(canvas, pixel) : 0;
        return areaM2 > SMALLEST_SEA_M2;
      });
    });
    return image;
  };
  const sea = imageOf(WATER);
  const domain = surface.includes(FLOOD_PLAIN) ? imageOf(FLOOD_PLAIN) : sea;
  const cover = (x: number, y: number): number => canvas.sample(domain, x, y);
  const shores = canvas.outlines(sea);
  const outlines = domain === sea ? shores : [...canvas.outlines(domain), ...shores];
  const isOpen = ({ x, y }: Point): boolean => Math.hypot(x, y) > radiusM - 0.3 * (grading.centreM + GROWTH * radiusM);
  const shore = shores.flat().filter((point) => !isOpen(point));

  const nearestShore = nearestToCentre(shore);
  const shoreM = nearestShore ? Math.hypot(nearestShore.x, nearestShore.y) : Infinity;
  const staysPut = cover(0, 0) > 0.5 && (canvas.sample(sea, 0, 0) < 0.5 || shoreM > maxMoveM);
  const anchor = staysPut ? { x: 0, y: 0 } : nearestToCentre(outlines.flat().filter((point) => !isOpen(point)));
  if (!anchor)
    throw new InputError(
      `There is no sea within ${radiusKm} km of ${formatLonLat(site)}. Check that the longitude comes first.`,
    );

  const points = new SpacedPoints(sizeAt);
  points.offer(anchor.x, anchor.y, 0);
  for (const ring of outlines) addOutline(points, ring, sizeAt);
  const fixedCount = points.count;
  addInterior(points, radiusM, sizeAt, (x, y) => cover(x, y) > 0.6);
  const xy = Float64Array.from(points.coordinates);
  const { triangles, kept, twins } = triangulate(xy, fixedCount, sizeAt, cover);

  const pointOf = (node: number): Point => ({ x: xy[2 * node], y: xy[2 * node + 1] });
  const places = Array.from({ length: points.count }, (_, node) => plane.unproject(xy[2 * node], xy[2 * node + 1]));
  const hull: Mesh = {
    title: `Highwater mesh around ${formatLonLat(site).replaceAll('°', '')}; depths in metres below MSL`,
    ids: new Int32Array(points.count),
    lon: Float64Array.from(places, ({ lon }) => lon),
    lat: Float64Array.from(places, ({ lat }) => lat),
    depthM: new Float64Array(points.count),
    triangles,
    open: [],
    boundaries: [],
    notes: [],
  };

  // Of the seas that the triangles make, keep the one nearest the site.
  const { pieceOf, sizes } = pieces(twins, (triangle) => kept[triangle]);
  const [areasM2, awayM] = [sizes.map(() => 0), sizes.map(() => Infinity)];
  pieceOf.forEach((piece, triangle) => {
    if (piece < 0) return;
    const { x, y } = pointOf(triangles[3 * triangle]);
    areasM2[piece] += signedAreaM2(sidesOf(hull, triangle));
    awayM[piece] = Math.min(awayM[piece], Math.hypot(x, y));
  });
  const seaAwayM = awayM.map((metres, piece) => (areasM2[piece] > SMALLEST_SEA_M2 ? metres : Infinity));
  const nearest = seaAwayM.indexOf(Math.min(...seaAwayM));
  const { mesh, nodes } = subMesh(hull, (triangle) => pieceOf[triangle] === nearest);

  const shoreIndex = new Flatbush(shore.length + 1);
  for (const { x, y } of [...shore, { x: 9 * radiusM, y: 0 }]) shoreIndex.add(x, y);
  shoreIndex.finish();
  nodes.forEach((original, node) => {
    const point = pointOf(original);
    const near = shore[shoreIndex.neighbors(point.x, point.y, 1)[0]];
    const offshoreM = near ? Math.hypot(near.x - point.x, near.y - point.y) : Infinity;
    mesh.ids[node] = node + 1;
    mesh.depthM[node] = nodeDepthM(terrain, plane, point, sizeAt(point.x, point.y), offshoreM);
  });
  return { mesh: { ...mesh, ...traceBoundaries(mesh, (node) => isOpen(pointOf(nodes[node]))) }, notes: terrain.notes };
}
