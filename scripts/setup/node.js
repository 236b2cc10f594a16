import { existsSync } from 'node:fs';
import { condaCreate, inToolchain, say } from './shell.js';

/** This Node if it is new enough, or else one from conda-forge. better-sqlite3 crashes on Node 20. */
export function suitableNode() {
  const [major, minor] = process.versions.node.split('.').map(Number);
  if (major > 22 || (major === 22 && minor >= 12)) return process.execPath;
  const fetched = process.platform === 'win32' ? inToolchain('node', 'node.exe') : inToolchain('node', 'bin', 'node');
  if (!existsSync(fetched)) {
    say(`Node ${process.versions.node} is too old, so fetching Node 24 into .toolchain/ …`);
    condaCreate(
      'node',
      ['nodejs=24'],
      'Highwater needs Node 22.12 or later. Install it from https://nodejs.org and try again.',
    );
  }
  return fetched;
}
