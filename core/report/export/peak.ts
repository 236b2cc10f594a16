/** The peak that a map shows. */
import { METRES_PER_DEG } from '../../geo/sphere.ts';
import { InputError } from '../../io/errors.ts';
import type { Grid } from '../../mesh/raster.ts';
import type { ExportOptions, Quantity } from '../../schema/exports.ts';
import type { RunModel } from '../../schema/models.ts';
import { searchRuns } from '../../schema/results.ts';
import { ENVELOPE_NOTE, envelopeOf, fieldsOnWholeMesh } from '../../study/fields.ts';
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

export function notesOn({ description }: Peak, { envelope }: ExportOptions, grid: Grid): string[] {
  const cellM = ((grid.north - grid.south) / grid.rows) * METRES_PER_DEG;
  return [
    description,
    `The grid has ${grid.columns} by ${grid.rows} cells of ${Number(cellM.toPrecision(3))} m.`,
    ...(envelope ? [ENVELOPE_NOTE] : []),
  ];
}

export const NOTHING_WET = 'No water lies within the bounds.';
