/** The steps that every task needs. Each is skipped while its sources are unchanged. */
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, relative } from 'node:path';
import { eigenHeaders } from './eigen.js';
import { inRoot, ROOT, requireWritable, run, say, staleness } from './shell.js';

/** Where Highwater is itself a dependency, its own lie outside its folder. */
const { resolve } = createRequire(import.meta.url);

/** Make splits a path at its spaces, so the folders above the package are left out. @param {string} path */
const fromNative = (path) => relative(inRoot('native'), path).replaceAll('\\', '/');

/**
 * @param {string} folder
 * @param {string[]} which the kinds of dependency
 */
export function npmCi(folder, ...which) {
  const npm = process.env.npm_execpath ? [process.execPath, process.env.npm_execpath] : ['npm'];
  // The npm that started this may be installing globally, and hands its settings down.
  const where = ['--global=false', `--prefix=${folder}`];
  run(
    [...npm, 'ci', ...where, ...which, '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'],
    'The dependencies could not be installed.',
  );
}

export function installDependencies() {
  const { isStale, record } = staleness(inRoot('node_modules', '.highwater-stamp'), ['package-lock.json']);
  if (!isStale) return;
  say('Installing dependencies …');
  npmCi(ROOT, '--include=dev');
  record();
}

export async function buildAddon() {
  const { isStale, record } = staleness(inRoot('native', 'build', 'stamp'), ['native']);
  if (!isStale) return;
  requireWritable('compile its solver');
  const eigen = await eigenHeaders();
  say('Compiling the solver …');
  // Most installations of Node carry their own headers, which saves downloading them. Windows needs a library too.
  const prefix = dirname(dirname(process.execPath));
  const hasHeaders = process.platform !== 'win32' && existsSync(join(prefix, 'include', 'node', 'node_api.h'));
  run(
    [
      process.execPath,
      resolve('node-gyp/bin/node-gyp.js'),
      'rebuild',
      '--directory=native',
      '--jobs=max',
      ...(hasHeaders ? [`--nodedir=${fromNative(prefix)}`] : []),
      '--',
      `-Deigen=${fromNative(eigen)}`,
      `-Daddon_api=${fromNative(dirname(resolve('node-addon-api')))}`,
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
    'packaging/icon.svg',
    'vite.config.ts',
    'package.json',
    'package-lock.json',
  ]);
  if (!isStale) return;
  say('Building the app …');
  run([process.execPath, inRoot('node_modules', 'vite', 'bin', 'vite.js'), 'build'], 'The app could not be built.');
  record();
}
