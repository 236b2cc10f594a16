/** The commands `mesh check` and `mesh generate`. */
import type { LengthUnit } from '../geo/units.ts';
import { InputError } from '../io/errors.ts';
import { readInput, writeWhole } from '../io/files.ts';
import { checkMesh } from '../mesh/check.ts';
import { readFort14 } from '../mesh/fort14.ts';
import { locateSite } from '../mesh/site.ts';
import { parseWith } from '../schema/fields.ts';
import { describeSite } from '../schema/results.ts';
import { studySchema } from '../schema/study.ts';
import { gatherInputs } from '../study/inputs.ts';
import { describeCheck } from './describe.ts';
import { type MeshOptions, meshFrom } from './options.ts';
import { type CommonOptions, print } from './terminal.ts';

/** A projected mesh is sound in itself, so that alone does not fail the check. */
export function check(path: string, options: CommonOptions & { unit: LengthUnit }): void {
  const found = checkMesh(readFort14(readInput(path), options.unit));
  print(options, found, () => describeCheck(found));
  const fatal = found.faults.filter(({ fatal }) => fatal).slice(found.coordinates === 'projected' ? 1 : 0);
  if (fatal.length > 0) throw new InputError(`${path}: ${fatal[0].message}`);
}

export async function generate(options: MeshOptions & CommonOptions & { out: string }): Promise<void> {
  const document = { site: { ...options.site, maxMoveKm: options.maxMove }, mesh: await meshFrom(undefined, options) };
  const { site, mesh: recipe } = parseWith(studySchema.pick({ site: true, mesh: true }), document, 'The options');
  const { inputs, notes } = await gatherInputs({ site, mesh: recipe });
  const mesh = readFort14(inputs.fort14);
  const { site: located } = locateSite(mesh, site, 1000 * site.maxMoveKm);
  writeWhole(options.out, Buffer.from(inputs.fort14.bytes));
  const found = checkMesh(mesh);
  print(options, { ...found, site: located, notes, file: options.out }, () => [
    ...describeCheck(found),
    `Site: ${describeSite({ site: located, datum: 'MSL' })}`,
    ...notes,
    `Wrote ${options.out}`,
  ]);
}
