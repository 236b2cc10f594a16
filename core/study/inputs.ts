/** Gathers the files that a study needs: the user's own, or a generated mesh. */

import { basename } from 'node:path';
import { InputError } from '../io/errors.ts';
import { type InputFile, readInput } from '../io/files.ts';
import { readTableFile } from '../io/table.ts';
import { writeFort14 } from '../mesh/fort14.ts';
import { generateMesh } from '../mesh/generate/generate.ts';
import { readRelief } from '../mesh/relief/read.ts';
import type { Study } from '../schema/study.ts';
import type { StudyInputs } from '../store/project.ts';

export function readPrior({ search: { prior } }: Study): InputFile | undefined {
  return typeof prior === 'object' ? readTableFile(prior.file) : undefined;
}

export async function gatherInputs({
  mesh,
  site,
}: Pick<Study, 'mesh' | 'site'>): Promise<{ inputs: StudyInputs; notes: string[] }> {
  if (mesh.source === 'file') {
    if (mesh.fort13 && !mesh.fort15)
      throw new InputError(`${mesh.fort13} needs its fort.15, which says which of its attributes apply.`);
    const [fort15, fort13] = [mesh.fort15, mesh.fort13].map((path) => (path ? readInput(path) : undefined));
    return { inputs: { fort14: readInput(mesh.file), fort15, fort13 }, notes: [] };
  }

  const relief = mesh.relief && (await readRelief(mesh.relief.file, mesh.relief));
  const generated = generateMesh(site, 1000 * site.maxMoveKm, { ...mesh, relief });
  const notes = [...generated.notes, ...(relief?.notes ?? [])];
  if (mesh.relief) {
    const { file, datum, unit, mslAboveDatumM } = mesh.relief;
    notes.unshift(
      `${basename(file)} is taken to be in ${unit} on ${datum}, with mean sea level ${mslAboveDatumM} m above that.`,
    );
  }
  // The study runs on the text that the project keeps, so that resuming it gives the same numbers.
  return { inputs: { fort14: { name: 'generated mesh', bytes: Buffer.from(writeFort14(generated.mesh)) } }, notes };
}
