/** The grid that a peak is mapped on. */
import { lonNear, METRES_PER_DEG, RAD_PER_DEG, wrapDeg } from '../../geo/sphere.ts';
import { clamp, extent } from '../../geo/units.ts';
import { InputError } from '../../io/errors.ts';
import type { Grid } from '../../mesh/raster.ts';
import { elementSizeM } from '../../mesh/site.ts';
import type { ExportOptions } from '../../schema/exports.ts';
import type { Source } from './source.ts';

const CELLS_TO_AN_ELEMENT = 4;
const [USUAL_CELLS, MOST_CELLS, MOST_ACROSS] = [4e6, 25e6, 65_535];
/** How far the usual window reaches from the sites. */
const REACH = { elements: 150, leastM: 25_000, mostM: 300_000 };

/** Cells are square in degrees, and the site's node is at the centre of one, which so holds the site's own height. */
export function gridFor(source: Source, { cell, bounds }: ExportOptions): Grid {
  const { site, coast = [] } = source.setting;
  const mesh = source.mesh();
  const [siteLon, elementM] = [wrapDeg(site.lon), elementSizeM(mesh, mesh.ids.indexOf(site.node))];
  const around = (sites: number[], nodes: Float64Array, reachDeg: number): number[] => {
    const [inner, outer] = [extent(sites), extent(nodes)];
    return [Math.max(inner.min - reachDeg, outer.min), Math.min(inner.max + reachDeg, outer.max)];
  };
  const usualBounds = (): number[] => {
    const places = [site, ...coast.map((each) => each.site)];
    const reachDeg = clamp(REACH.elements * elementM, REACH.leastM, REACH.mostM) / METRES_PER_DEG;
    const [west, east] = around(
      places.map(({ lon }) => lonNear(lon, siteLon)),
      mesh.lon.map((lon) => lonNear(lon, siteLon)),
      reachDeg / Math.cos(site.lat * RAD_PER_DEG),
    );
    const [south, north] = around(
      places.map(({ lat }) => lat),
      mesh.lat,
      reachDeg,
    );
    return [west, south, east, north];
  };
  const [from, south, to, north] = bounds ?? usualBounds();
  const widthDeg = to > from ? to - from : to - from + 360;
  const west = wrapDeg(from + widthDeg / 2) - widthDeg / 2;
  const finestM = Math.min(elementM, ...coast.map(({ elementKm }) => 1000 * elementKm)) / CELLS_TO_AN_ELEMENT;
  const cellDeg = cell
    ? cell / METRES_PER_DEG
    : Math.max(finestM / METRES_PER_DEG, Math.sqrt((widthDeg * (north - south)) / USUAL_CELLS));
  const edges = (low: number, high: number, centre: number): number[] => {
    const [first, last] = [low, high].map((deg) => Math.round((deg - centre) / cellDeg));
    return [centre + (first - 0.5) * cellDeg, centre + (last + 0.5) * cellDeg, last - first + 1];
  };
  const [left, right, columns] = edges(west, west + widthDeg, lonNear(site.lon, west + widthDeg / 2));
  const [bottom, top, rows] = edges(south, north, site.lat);
  if (columns * rows > MOST_CELLS || Math.max(columns, rows) > MOST_ACROSS)
    throw new InputError(
      `The grid would be ${columns} by ${rows} cells, and the limit is ${MOST_CELLS / 1e6} million, or ${MOST_ACROSS} a side. Give a larger cell or smaller bounds.`,
    );
  return { west: left, east: right, south: bottom, north: top, columns, rows };
}
