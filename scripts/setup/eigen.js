import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { condaCreate, condaProgram, inToolchain, run, SetupError, say } from './shell.js';

const ADVICE =
  'The addon needs Eigen 3.4. Install it (apt install libeigen3-dev, or brew install eigen@3), or set EIGEN3_INCLUDE_DIR.';
const RELEASE = 'https://gitlab.com/libeigen/eigen/-/archive/3.4.0/eigen-3.4.0.tar.gz';
const RELEASE_SHA256 = '8586084f71f9bde545ee7fa6d00288b264a2b7ac3607b974e54d13e7162c1c72';

function installedEigen() {
  const prefixes = [
    inToolchain('eigen'),
    inToolchain('eigen', 'Library'),
    '/usr',
    '/usr/local',
    '/usr/local/opt/eigen@3',
    '/opt/homebrew/opt/eigen@3',
    '/opt/homebrew',
  ];
  const folders = [
    process.env.EIGEN3_INCLUDE_DIR ?? [],
    inToolchain('eigen-3.4.0'),
    prefixes.map((prefix) => join(prefix, 'include', 'eigen3')),
  ].flat();
  // native/lanes.h uses Eigen's internal vector operations, which differ in 3.3 and in Homebrew's default, 5.
  return folders.find((folder) => {
    const macros = join(folder, 'Eigen', 'src', 'Core', 'util', 'Macros.h');
    return existsSync(macros) && /#define EIGEN_MAJOR_VERSION 4\b/.test(readFileSync(macros, 'utf8'));
  });
}

async function downloadRelease() {
  const response = await fetch(RELEASE).catch(() => undefined);
  const archive = Buffer.from((await response?.arrayBuffer()) ?? new ArrayBuffer(0));
  if (createHash('sha256').update(archive).digest('hex') !== RELEASE_SHA256) throw new SetupError(ADVICE);
  mkdirSync(inToolchain(), { recursive: true });
  run(['tar', '-xzf', '-'], ADVICE, { input: archive, cwd: inToolchain() });
}

/** The folder that holds Eigen's headers: the system's, or else conda-forge's, or else those of Eigen's own release. */
export async function eigenHeaders() {
  if (!installedEigen()) {
    say('Fetching Eigen into .toolchain/ …');
    if (condaProgram()) condaCreate('eigen', ['--no-deps', 'eigen=3.4'], ADVICE);
    else await downloadRelease();
  }
  const folder = installedEigen();
  if (!folder) throw new SetupError(ADVICE);
  return folder;
}
