/** The peak that a map shows, and the grid that it is shown on. */
import { lonNear, METRES_PER_DEG, RAD_PER_DEG, wrapDeg } from '../../geo/sphere.ts';
import { clamp, extent } from '../../geo/units.ts';
import { InputError } from '../../io/errors.ts';
import { elementSizeM } from '../../mesh/site.ts';
import type { ExportOptions, Quantity } from '../../schema/exports.ts';
import type { RunModel } from '../../schema/models.ts';
import { searchRuns } from '../../schema/results.ts';
import { ENVELOPE_NOTE, envelopeOf, fieldsOnWholeMesh } from '../../study/fields.ts';
import type { Grid } from './raster.ts';
import { describeModel, describeRun, endedRun, NothingToExport, type Source } from './source.ts';

export interface Peak {
  /** At each node. NaN is dry. */
  valuesM: Float32Array;
  quantity: Quantity;
  model: RunModel;
  /** Which run or runs it is of. */
  of: string;
  /** All that a reader needs, with the quantity first. */
  description: string;
}

const CELLS_TO_AN_ELEMENT = 4;
const [USUAL_CELLS, MOST_CELLS, MOST_ACROSS] = [4e6, 25e6, 65_535];
/** How far the usual window reaches from the sites. */
const REACH = { elements: 150, leastM: 25_000, mostM: 300_000 };

/** A deck's tide differs from place to place, and is not kept apart from the surge. */
function hasDeckTide({ runs }: Source, model: RunModel): boolean {
  return runs.some((run) => run.model === model && run.state === 'complete' && run.tideM !== undefined);
}

export function usualQuantity(source: Source, { run }: ExportOptions): Quantity {
  return hasDeckTide(source, source.runs[(run ?? 0) - 1]?.model ?? source.study.solver) ? 'level' : 'surge';
}

function levelsOf(source: Source, { run: number, envelope }: ExportOptions): Pick<Peak, 'valuesM' | 'model' | 'of'> {
  const { project, id, study, runs, finished } = source;
  if (!envelope) {
    const run = endedRun(source, number);
    const valuesM = fieldsOnWholeMesh(project, id)(run)?.peakFieldM as Float32Array;
    return { valuesM, model: run.model, of: describeRun(source, run) };
  }
  const { peakM } = envelopeOf(project, id);
  if (peakM.every(Number.isNaN)) throw new NothingToExport('No run of the study has results.');
  const hasCut = study.solver === 'builtin' && searchRuns(runs, 'cut-down').length > 0;
  const of = `the envelope of the ${finished ? '' : 'unfinished '}search${hasCut ? ', with its cut-down runs' : ''}`;
  return { valuesM: peakM, model: study.solver, of };
}

export function peakOf(source: Source, options: ExportOptions): Peak {
  const { valuesM, model, of } = levelsOf(source, options);
  const { quantity = usualQuantity(source, options) } = options;
  const { datum, stillWaterM } = source.setting;
  if (quantity === 'surge' && hasDeckTide(source, model))
    throw new InputError("These runs hold the deck's own tide, which differs from place to place. Export the level.");
  const what =
    quantity === 'surge'
      ? `Peak surge in m above the site's still water, which is ${stillWaterM.toFixed(3)} m above ${datum}`
      : `Peak water level in m above ${datum}`;
  return {
    valuesM: quantity === 'surge' ? valuesM.map((levelM) => levelM - stillWaterM) : valuesM,
    quantity,
    model,
    of,
    description: `${what}; ${of}; ${describeModel(source, model)}.`,
  };
}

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

export function notesOn({ description }: Peak, { envelope }: ExportOptions, grid: Grid): string[] {
  const cellM = ((grid.north - grid.south) / grid.rows) * METRES_PER_DEG;
  return [
    description,
    `The grid has ${grid.columns} by ${grid.rows} cells of ${Number(cellM.toPrecision(3))} m.`,
    ...(envelope ? [ENVELOPE_NOTE] : []),
  ];
}

export const NOTHING_WET = 'No water lies within the bounds.';
