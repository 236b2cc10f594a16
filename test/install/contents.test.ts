/** What the bundles load at run time, against what the npm package and the desktop app ship. */
import { execSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { join, posix } from 'node:path';
import { parseAst } from 'vite';
import { expect, test } from 'vitest';
import { installedPath } from '../../core/io/install.ts';
import { fontFiles } from '../../core/report/fonts.ts';
import manifest from '../../package.json' with { type: 'json' };
import builder from '../../packaging/electron-builder.js';

const ROOT = installedPath();
const WORKERS = readdirSync(join(ROOT, 'out'))
  .filter((name) => name.endsWith('-worker.js'))
  .map((name) => `out/${name}`);

const DECLARED = Object.keys({ ...manifest.dependencies, ...manifest.devDependencies });

function* nodesIn(node) {
  yield node;
  for (const child of Object.values(node)) if (child && typeof child === 'object') yield* nodesIn(child);
}

/** The files and packages that some scripts reach by imports, `resolve` and `installedPath`, where they are spelt out. */
function loadedBy(entries) {
  const [files, packages] = [new Set(entries), new Set()];
  for (const file of files) {
    if (!file.endsWith('.js')) continue;
    const code = readFileSync(join(ROOT, file), 'utf8').replace(/^#!.*/, '');
    for (const { type, source, callee, arguments: given } of nodesIn(parseAst(code))) {
      const words = type === 'CallExpression' ? given.map(({ value }) => value) : [];
      // A font is found by a path, part of which may be left open.
      const start = String(words[0] ?? given?.[0]?.quasis?.[0].value.raw);
      if (/^@[\w-]*font[\w-]*\//.test(start))
        for (const name of DECLARED) if (start.startsWith(`${name}/`) || name.startsWith(start)) packages.add(name);
      const isSpelt = words.length > 0 && words.every((word) => typeof word === 'string');
      if (isSpelt && callee.name === 'installedPath') files.add(words.join('/'));
      const isLookUp =
        isSpelt && /(\brequire|__require|url\)(\.resolve)?|^resolve)$/.test(code.slice(callee.start, callee.end));
      const name = isLookUp ? words[0] : source?.value;
      if (typeof name !== 'string' || isBuiltin(name)) continue;
      if (name.startsWith('.')) files.add(posix.join(posix.dirname(file), name));
      else packages.add(name.match(/^(@[^/]+\/)?[^/]+/)[0]);
    }
  }
  return { files: [...files], packages: [...packages].sort() };
}

test('the npm package holds all that the command loads, and no binary, test or source', () => {
  const [{ files }] = JSON.parse(execSync('npm pack --dry-run --json --ignore-scripts', { cwd: ROOT, stdio: 'pipe' }));
  const packed = files.map(({ path }) => path);
  const loaded = loadedBy([manifest.bin.highwater, 'scripts/launch.js', 'out/cli.js', ...WORKERS]);
  const sources = readdirSync(join(ROOT, 'native')).filter((name) => /\.(cc|h|gyp)$/.test(name));
  const needed = [...loaded.files, ...sources.map((name) => `native/${name}`), 'out/licences.md'];
  expect(needed).toEqual(expect.arrayContaining(['core/winds/ibtracs.bin', 'out/forest-worker.js', 'native/lanes.h']));
  expect(needed.filter((file) => !packed.includes(file))).toEqual([]);
  expect(packed.filter((file) => /\.(node|o|tsx?)$|^(test|docs|\.toolchain|native\/build)\//.test(file))).toEqual([]);
  expect(loaded.packages).toEqual(Object.keys(manifest.dependencies).sort());
});

test('the desktop app holds all that it loads', () => {
  const { files, packages } = loadedBy([manifest.main, 'out/core-process.js', ...WORKERS]);
  const isBeside = (file) =>
    builder.extraResources.some(({ from, filter = [] }) =>
      filter.some((glob) => posix.matchesGlob(file, `${from}/${glob}`)),
    );
  const isShipped = (file) =>
    isBeside(file) ||
    builder.files.reduce((was, pattern) => {
      const glob = pattern.replace(/^!/, '');
      return posix.matchesGlob(file, glob) || posix.matchesGlob(file, `${glob}/**`) ? glob === pattern : was;
    }, file.startsWith('node_modules/'));
  const needed = [
    ...files,
    ...fontFiles().map((path) => path.slice(ROOT.length + 1)),
    ...['out/preload.cjs', 'out/icon.png', 'out/renderer/index.html', 'native/build/Release/baseline.node'],
    ...packages.map((name) => `node_modules/${name}/package.json`),
  ];
  expect(needed).toContain('core/mesh/relief/etopo1.bin');
  expect(needed.filter((file) => !isShipped(file))).toEqual([]);
  expect(packages.filter((name) => !(name in manifest.dependencies))).toEqual(['electron']);
  expect(['node_modules/node-gyp/package.json', 'test/support/data.ts'].filter(isShipped)).toEqual([]);
});
