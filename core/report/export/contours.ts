/** The areas in which the peak reaches each of some heights. */
import { contours } from 'd3-contour';
import { interpolateViridis } from 'd3-scale-chromatic';
import { clamp, extent, roundStep } from '../../geo/units.ts';
import { InputError } from '../../io/errors.ts';
import { rounded } from '../../io/table.ts';
import { type Grid, rasterise } from '../../mesh/raster.ts';
import type { ExportOptions } from '../../schema/exports.ts';
import { gridFor } from './grid.ts';
import { NOTHING_WET, notesOn, peakOf } from './peak.ts';
import { NothingToExport, provenance, type Source } from './source.ts';
import { type Feature, type Layer, type Position, position } from './vector.ts';

const [USUAL_CONTOURS, MOST_CONTOURS] = [12, 100];

/** The grid in parts that lie between -180° and 180°. */
function cutGrid(grid: Grid): Grid[] {
  return [0, -360, 360].flatMap((turn) => {
    const [west, east] = [Math.max(grid.west + turn, -180), Math.min(grid.east + turn, 180)];
    const columns = Math.round((grid.columns * (east - west)) / (grid.east - grid.west));
    return columns > 0 ? [{ ...grid, west, east, columns }] : [];
  });
}

/** Twice the area, positive where the ring runs anticlockwise. */
function turning(ring: Position[]): number {
  const [x, y] = ring[0];
  return ring
    .slice(1)
    .reduce((sum, to, at) => sum + (ring[at][0] - x) * (to[1] - y) - (to[0] - x) * (ring[at][1] - y), 0);
}

/**
 * Outer rings run anticlockwise, and holes clockwise. The library traces the sides of cells. Its own smoothing would
 * pinch a ring beside cells with no data, so points are moved here, only between two values and never quite onto either.
 */
function areasAbove(cells: Float32Array, grid: Grid, heightM: number): Position[][][] {
  const { west, east, south, north, columns, rows } = grid;
  const { coordinates } = contours()
    .size([columns, rows])
    .smooth(false)
    .contour(cells as unknown as number[], heightM);
  const shift = (before: number, after: number): number =>
    clamp((heightM - cells[before]) / (cells[after] - cells[before]) - 0.5, -0.49, 0.49) || 0;
  const placed = ([x, y]: Position): Position => {
    const cell = Math.floor(y) * columns + Math.floor(x);
    const column = Number.isInteger(x) && x > 0 && x < columns ? x + shift(cell - 1, cell) : x;
    const row = Number.isInteger(y) && y > 0 && y < rows ? y + shift(cell - columns, cell) : y;
    return position(west + (column * (east - west)) / columns, north - (row * (north - south)) / rows);
  };
  return coordinates.map((rings) =>
    rings.map((ring, at) => {
      const points = ring.map(placed);
      return turning(points) > 0 === (at === 0) ? points : points.reverse();
    }),
  );
}

/** Lowest first. Each area lies within the one before, and is drawn over it. */
export function contoursLayer(source: Source, options: ExportOptions): Layer {
  const [peak, grid] = [peakOf(source, options), gridFor(source, options)];
  const parts = cutGrid(grid).map((part) => ({ part, cells: rasterise(source.mesh(), peak.valuesM, part) }));
  const highestM = Math.max(...parts.map(({ cells }) => extent(cells).max));
  if (highestM === -Infinity) throw new NothingToExport(NOTHING_WET);
  const stillM = peak.quantity === 'level' ? source.setting.stillWaterM : 0;
  const { interval = roundStep(Math.max(0.01, (highestM - stillM) / USUAL_CONTOURS)) } = options;
  const first = Math.floor(stillM / interval) + 1;
  const count = Math.floor(highestM / interval) - first + 1;
  if (count < 1) throw new NothingToExport(`The peak, of ${highestM.toFixed(2)} m, reaches no contour.`);
  if (count > MOST_CONTOURS)
    throw new InputError(`An interval of ${interval} m gives ${count} contours, and the limit is ${MOST_CONTOURS}.`);

  const above = peak.quantity === 'level' ? source.setting.datum : 'still water';
  const features = Array.from({ length: count }, (_, step): Feature => {
    const heightM = rounded((first + step) * interval);
    return {
      name: `Peak ${peak.quantity} of at least ${heightM} m above ${above}`,
      geometry: {
        type: 'MultiPolygon',
        coordinates: parts.flatMap(({ part, cells }) => areasAbove(cells, part, heightM)),
      },
      properties: { [`${peak.quantity}_m`]: heightM, above, of: peak.of, ...provenance(source, peak.model) },
      style: { colour: interpolateViridis(step / Math.max(1, count - 1)), width: 1 },
    };
  });
  return {
    name: `${source.study.name}: peak ${peak.quantity}`,
    description: peak.description,
    features,
    notes: notesOn(peak, options, grid),
  };
}
