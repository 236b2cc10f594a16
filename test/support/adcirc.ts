import { chmodSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { settingsSchema } from '../../core/schema/settings.ts';
import { commandLine } from '../../core/surge/adcirc/shell.ts';
import { scratch } from './harness.ts';

export const NO_ADCIRC = "set HIGHWATER_ADCIRC to the folder of ADCIRC's programs";

/** A folder with a scripted `adcirc`, and settings that use it. `program` adds a shell script beside it. */
export function scriptedAdcirc(behaviour = 'sound') {
  const space = scratch();
  mkdirSync(space.path("it's bin"));
  const [bin, put] = [space.path("it's bin"), (name, text) => space.put(join("it's bin", name), text)];
  const program = (name, script) => chmodSync(put(name, `#!/bin/sh\n${script}\n`), 0o755);
  const behave = (next) => put('behaviour', next);
  program(
    'adcirc',
    `exec ${commandLine([process.execPath, join(import.meta.dirname, 'scripted-adcirc.js'), bin])} "$@"`,
  );
  behave(behaviour);
  const settings = (adcirc = {}, slurm = {}) =>
    settingsSchema.parse({ adcirc: { folder: bin, workFolder: space.folder, ...adcirc }, slurm });
  return { ...space, bin, program, behave, settings };
}
