/** The steps that every task needs. Each is skipped while its sources are unchanged. */
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { eigenHeaders } from './eigen.js';
import { inRoot, run, say, staleness } from './shell.js';

export function installDependencies() {
  const { isStale, record } = staleness(inRoot('node_modules', '.highwater-stamp'), ['package-lock.json']);
  if (!isStale) return;
  say('Installing dependencies …');
  const npm = process.env.npm_execpath ? [process.execPath, process.env.npm_execpath] : ['npm'];
  run(
    [...npm, 'ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'],
    'The dependencies could not be installed.',
  );
  record();
}

export async function buildAddon() {
  const { isStale, record } = staleness(inRoot('native', 'build', 'stamp'), ['native']);
  if (!isStale) return;
  const eigen = await eigenHeaders();
  say('Compiling the solver …');
  // Most installations of Node carry their own headers, which saves downloading them.
  const prefix = dirname(dirname(process.execPath));
  const headers = existsSync(join(prefix, 'include', 'node', 'node_api.h')) ? [`--nodedir=${prefix}`] : [];
  run(
    [
      process.execPath,
      inRoot('node_modules', 'node-gyp', 'bin', 'node-gyp.js'),
      'rebuild',
      '--directory=native',
      '--jobs=max',
      ...headers,
      '--',
      `-Deigen=${eigen}`,
    ],
    'The solver could not be compiled. It needs Python 3 and a C++17 compiler: see https://github.com/nodejs/node-gyp#installation',
  );
  record();
}

export function buildBundles() {
  const { isStale, record } = staleness(inRoot('out', 'stamp'), [
    'core',
    'electron',
    'renderer',
    'vite.config.ts',
    'package.json',
    'package-lock.json',
  ]);
  if (!isStale) return;
  say('Building the app …');
  run([process.execPath, inRoot('node_modules', 'vite', 'bin', 'vite.js'), 'build'], 'The app could not be built.');
  record();
}
