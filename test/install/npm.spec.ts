/** Installs as a user would, and writes a report. From git, it is the last commit that is installed. */
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect } from '@playwright/test';
import { expectPdf, ROOT, run, test } from './support.ts';

const oldNode = process.env.PATH.split(delimiter)
  .map((folder) => join(folder, 'node'))
  .find((node) => existsSync(node) && execFileSync(node, ['--version'], { encoding: 'utf8' }).startsWith('v20.'));
/** Where the machine has Node 20, this puts it and its npm first. */
const ON_OLD_NODE = oldNode ? { PATH: `${dirname(oldNode)}${delimiter}${process.env.PATH}` } : {};

function tarball(folder) {
  const [{ filename }] = JSON.parse(run(ROOT, ['npm', 'pack', '--json', `--pack-destination=${folder}`]).stdout);
  return join(folder, filename);
}

const gitUrl = () => `git+${pathToFileURL(ROOT)}#${run(ROOT, ['git', 'rev-parse', 'HEAD']).stdout.trim()}`;

function installLocally(folder, args, env) {
  writeFileSync(join(folder, 'package.json'), '{}');
  run(folder, ['npm', 'install', ...args], env);
  return join(folder, 'node_modules', '.bin', 'highwater');
}

function installGlobally(folder, args, env) {
  run(folder, ['npm', 'install', '--global', `--prefix=${join(folder, 'prefix')}`, ...args], env);
  return join(folder, 'prefix', 'bin', 'highwater');
}

/** Gives what was said on standard error. */
function writeReport(folder, highwater, env) {
  const work = join(folder, 'work');
  mkdirSync(work);
  const { stdout, stderr } = run(work, [highwater, 'run', 'new-orleans', '--report', 'out.pdf'], env);
  expect(stdout).toMatch(/17\.3\d m/);
  expect(stdout.trim().split('\n').at(-1)).toContain('out.pdf');
  expectPdf(join(work, 'out.pdf'));
  return stderr;
}

test('a tarball, in a folder', ({ folder }) => {
  writeReport(folder, installLocally(folder, [tarball(folder)]));
});

test('a tarball, globally and with no scripts, sets itself up on first use', ({ folder }) => {
  const highwater = installGlobally(folder, ['--ignore-scripts', tarball(folder)], ON_OLD_NODE);
  expect(run(folder, [highwater, '--help'])).toMatchObject({ stdout: expect.stringContaining('Usage'), stderr: '' });
  if (oldNode) {
    const withoutConda = spawnSync(oldNode, [highwater, 'run', 'new-orleans'], {
      cwd: folder,
      env: {},
      encoding: 'utf8',
    });
    expect(withoutConda).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^Highwater needs Node 22.12.*\n$/),
    });
  }
  expect(writeReport(folder, highwater, ON_OLD_NODE)).toContain('Compiling the solver');
});

test('a git URL, in a folder', ({ folder }) => {
  writeReport(folder, installLocally(folder, [gitUrl()], ON_OLD_NODE), ON_OLD_NODE);
});

test('a git URL, globally', ({ folder }) => {
  writeReport(folder, installGlobally(folder, [gitUrl()]));
});
