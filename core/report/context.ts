/** A finished study, read once for all the parts of its report. */
import type { LengthUnit } from '../geo/units.ts';
import { InputError } from '../io/errors.ts';
import { describeBasis } from '../schema/comparison.ts';
import { type Lengths, lengthsIn } from '../schema/lengths.ts';
import type { Project } from '../store/project.ts';
import type { ReplayOptions } from '../study/fields.ts';
import type { PreparedStudy } from '../study/prepare.ts';
import { type ReadStudy, readStudy } from '../study/result.ts';

export interface ReportOptions extends ReplayOptions {
  /** By default, that of the study's table of levels. */
  unit?: LengthUnit;
  /** Replay the worst storm on the whole mesh, however long that takes. */
  fullSnapshot?: boolean;
  /** Saves reading the study's mesh again. */
  prepared?: PreparedStudy;
}

export interface Reported extends ReadStudy {
  lengths: Lengths;
  /** The solver and the mesh, in words. */
  basis: string;
}

export function reported(project: Project, id: number, wanted?: LengthUnit): Reported {
  const read = readStudy(project, id, wanted && { unit: wanted });
  const { study, finished, result } = read;
  if (!finished) throw new InputError(`${study.name} is not finished, so it has no height to report. Resume it first.`);
  return { ...read, lengths: lengthsIn(wanted ?? study.water.unit), basis: describeBasis(result) };
}
