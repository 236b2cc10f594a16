/** The files that studies were made from. A project keeps each once, under its hash. */
import { createHash } from 'node:crypto';
import type { InputFile } from '../io/files.ts';
import type { Study } from '../schema/study.ts';
import type { DeckFiles } from '../surge/adcirc/deck-writer.ts';
import { damaged } from './faults.ts';
import type { Tables } from './tables.ts';

/** The files that a study needs, as imported or generated. */
export interface StudyInputs extends DeckFiles {
  prior?: InputFile;
}

const ROLES: (keyof StudyInputs)[] = ['fort14', 'fort15', 'fort13', 'prior'];

/** The studies of a campaign share their files, which may be large. */
const hashes = new WeakMap<InputFile, string>();

export function sha256Of(file: InputFile): string {
  const sha256 = hashes.get(file) ?? createHash('sha256').update(file.bytes).digest('hex');
  hashes.set(file, sha256);
  return sha256;
}

export function inputPathsOf({ mesh, search: { prior } }: Study): string[] {
  const paths = mesh.source === 'file' ? [mesh.file, mesh.fort15, mesh.fort13] : [mesh.relief?.file];
  return [...paths, typeof prior === 'object' ? prior.file : undefined].filter((path) => path !== undefined);
}

export function addInputs(tables: Tables, study: number, inputs: StudyInputs): void {
  for (const role of ROLES) {
    const input = inputs[role];
    if (!input) continue;
    const sha256 = sha256Of(input);
    if (tables.file.query('SELECT 1 FROM file WHERE sha256 = ?', [sha256]).length === 0)
      tables.file.query('INSERT INTO file VALUES (?, ?)', [sha256, input.bytes]);
    tables.put('input', { study, role, name: input.name, sha256 });
  }
}

/** With a role, only that one. */
export function inputsOf(tables: Tables, study: number, only?: keyof StudyInputs): Partial<StudyInputs> {
  const inputs: Partial<StudyInputs> = {};
  for (const { role, name, sha256 } of tables.rows('input', { study, role: only })) {
    const known = ROLES.find((each) => each === role);
    const [file] = tables.file.query<{ bytes: Uint8Array }>('SELECT bytes FROM file WHERE sha256 = ?', [sha256]);
    const input = file && { name, bytes: file.bytes };
    if (!known || !input || sha256Of(input) !== sha256)
      throw damaged(tables.file.path, `its copy of ${name} is not as it was imported`);
    inputs[known] = input;
  }
  return inputs;
}

export function dropUnusedFiles(tables: Tables): void {
  tables.file.query('DELETE FROM file WHERE sha256 NOT IN (SELECT sha256 FROM input)');
}
