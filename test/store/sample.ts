import { execFile } from 'node:child_process';
import { copyFileSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { onTestFinished } from 'vitest';
import { CoreServer } from '../../core/api/server.ts';
import { CLI, scratch } from '../support/harness.ts';

export const SAMPLE = join(import.meta.dirname, 'samples', 'format-3.highwater');

/** One line, so no stack trace, after whatever the command had said of its study. */
export const refusal = (cause) => new RegExp(`(^|\\n)highwater: [^\\n]*${cause}[^\\n]*\\n$`);

/** A copy of the sample, as p.highwater in a folder of its own. */
export function sample() {
  const space = scratch();
  const file = space.path('p.highwater');
  copyFileSync(SAMPLE, file);
  /** `blocks` limits the size of any file that the command writes, as a full disk would, in 512 bytes. */
  const run = (line, { blocks = 'unlimited', ...options } = {}) =>
    new Promise((resolve) => {
      const command = [process.execPath, CLI, ...line.split(' '), '--project', 'p.highwater'];
      const args = ['-c', `ulimit -f ${blocks}; exec "$@"`, 'sh', ...command];
      execFile('sh', args, { cwd: space.folder, ...options }, (error, stdout, stderr) =>
        resolve({ status: error?.code ?? 0, stdout, stderr, json: () => JSON.parse(stdout) }),
      );
    });
  const edit = (sql) => new Database(file).exec(`PRAGMA foreign_keys = OFF; ${sql}`).close();
  const state = () => [readdirSync(space.folder).sort(), readFileSync(file).toString('base64')];
  return { ...space, file, run, edit, state };
}

/** The app's core, with its handlers called directly. */
export function appOn(path) {
  const server = new CoreServer(path);
  onTestFinished(() => server.close());
  return { server, core: server.api };
}
