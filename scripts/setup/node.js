import { existsSync } from 'node:fs';
import { delimiter, dirname } from 'node:path';
import { condaCreate, condaProgram, foreground, inToolchain, requireWritable, SetupError, say } from './shell.js';

const ADVICE = `Highwater needs Node 22.12 or later, and this is ${process.versions.node}. Install it from https://nodejs.org and try again.`;

/** This Node if it is new enough, or else one from conda-forge. better-sqlite3 crashes on Node 20. */
function suitableNode() {
  const [major, minor] = process.versions.node.split('.').map(Number);
  if (major > 22 || (major === 22 && minor >= 12)) return process.execPath;
  const fetched = process.platform === 'win32' ? inToolchain('node', 'node.exe') : inToolchain('node', 'bin', 'node');
  if (!existsSync(fetched)) {
    if (!condaProgram()) throw new SetupError(ADVICE);
    requireWritable(`fetch a newer Node than ${process.versions.node}`);
    say(`Node ${process.versions.node} is too old, so fetching Node 24 into .toolchain/ …`);
    condaCreate('node', ['nodejs=24'], ADVICE);
  }
  return fetched;
}

/**
 * Does the work here, or else starts this script again on a Node that can. A fault of set-up is told in plain words.
 * @param {() => Promise<unknown>} work
 */
export async function onSuitableNode(work) {
  try {
    const node = suitableNode();
    if (node === process.execPath) await work();
    else
      await foreground([node, ...process.argv.slice(1)], {
        cwd: process.cwd(),
        env: { ...process.env, PATH: `${dirname(node)}${delimiter}${process.env.PATH}` },
      });
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    say(error.message);
    process.exitCode = 1;
  }
}
