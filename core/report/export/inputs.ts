/** What a study was made from: its mesh, and a study file that runs from anywhere. */

import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, join, parse, resolve } from 'node:path';
import { onFile } from '../../io/files.ts';
import { numberedName } from '../../schema/exports.ts';
import type { Made, Maker } from './source.ts';

export const meshFile: Maker = ({ project, id, study: { mesh }, setting }, _, path) => ({
  files: [{ path, content: Buffer.from(project.inputs(id).fort14.bytes) }],
  notes: [`The mesh's depths are in ${mesh.source === 'file' ? mesh.unit : 'm'} below ${setting.datum}.`],
});

const holds = (path: string, content: Buffer): boolean =>
  onFile(
    path,
    'read',
    () => statSync(path).isFile() && statSync(path).size === content.length && content.equals(readFileSync(path)),
  );

/** Never the names that the project holds, which a stranger may have chosen. */
const COPY_NAMES = { fort14: 'fort.14', fort15: 'fort.15', fort13: 'fort.13', prior: 'prior.csv' };

/** The project's copy of each input goes beside it, with a number where something else has its name. */
export const studyFile: Maker = ({ project, id, study }, _, path) => {
  const inputs = project.inputs(id);
  const files: Made['files'] = [];
  const copied = (role: keyof typeof inputs): string | undefined => {
    const input = inputs[role];
    if (!input) return undefined;
    const [content, { name, ext }] = [Buffer.from(input.bytes), parse(COPY_NAMES[role])];
    for (let copy = 1; ; copy++) {
      const called = numberedName(name, copy, ext);
      const beside = join(dirname(path), called);
      if ([path, ...files.map((file) => file.path)].some((taken) => resolve(taken) === resolve(beside))) continue;
      if (!existsSync(beside)) files.push({ path: beside, content });
      else if (!holds(beside, content)) continue;
      return called;
    }
  };
  const { mesh, search } = study;
  const document = {
    ...study,
    mesh:
      mesh.source === 'file'
        ? { ...mesh, file: copied('fort14'), fort15: copied('fort15'), fort13: copied('fort13') }
        : mesh,
    search: inputs.prior ? { ...search, prior: { file: copied('prior') } } : search,
  };
  const relief = mesh.source === 'generated' && mesh.relief?.file;
  return {
    files: [...files, { path, content: `${JSON.stringify(document, null, 2)}\n` }],
    notes: relief
      ? [
          `The study needs ${relief}, which the project does not hold${existsSync(relief) ? '' : ' and is no longer there'}.`,
        ]
      : [],
  };
};
