/** Return levels at a gauge, with a study's level as the most that the sea can reach there. */
import { z } from 'zod';
import { InputError } from '../io/errors.ts';
import type { InputFile } from '../io/files.ts';
import type { ReturnLevels } from '../schema/extremes.ts';
import { between, label, seed } from '../schema/fields.ts';
import { describeStation } from '../schema/levels.ts';
import type { Project } from '../store/project.ts';
import { datumAboveMsl } from '../water/stations.ts';
import { levelsOf } from './result.ts';
import { returnLevels } from './return-levels.ts';
import { FURTHEST_KM } from './sea.ts';

export const recordOptions = z.strictObject({
  unit: z.enum(['m', 'cm', 'mm', 'ft']).optional(),
  boundM: between(-100, 200).optional(),
  /** The record's own, which a bound from a study must be put on. */
  datum: label.optional(),
  seed: seed.optional(),
});
export type RecordOptions = z.output<typeof recordOptions>;

/** A record holds every tide and no waves, so the bound is the surge on the highest tide, with no allowances. */
export async function returnLevelsUnder(
  project: Project,
  id: number,
  file: InputFile,
  { datum, ...options }: RecordOptions,
): Promise<ReturnLevels> {
  if (!datum || options.boundM !== undefined)
    throw new InputError("A bound from a study needs the record's datum, such as MSL or NAVD88, and no other bound.");
  const { study, setting } = project.study(id);
  const { totalM, items, datum: name } = levelsOf(project, id, { datum, allowances: [] });
  const tideM = items.find(({ kind }) => kind === 'tide')?.heightM ?? 0;
  const highest = await datumAboveMsl('HAT', setting.site, FURTHEST_KM, study.water.station);
  const extraM = Math.max(0, (highest?.heightM ?? 0) - tideM);
  const tide =
    highest && extraM > 0
      ? `, and ${extraM.toFixed(2)} m more for the highest astronomical tide at ${describeStation(highest.station)}`
      : '';
  const boundFrom = `The bound is the peak water level of ${study.name}, ${totalM.toFixed(2)} m above ${name}${tide}. It holds only for a gauge at that study's site.`;
  const levels = { ...returnLevels(file, { ...options, boundM: totalM + extraM }), boundFrom, datum: name };
  project.keepAnalysis(id, 'returnLevels', levels);
  return levels;
}
