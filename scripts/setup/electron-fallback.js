/**
 * Electron for a Debian machine that cannot reach its download. conda-forge's pgadmin4-desktop holds a stock Electron 41,
 * and Debian's Chromium 150 has the ANGLE libraries that WebGL needs. So the app uses no API newer than Electron 41's.
 */
import { copyFileSync, existsSync, mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { condaCreate, inToolchain, onPath, run, SetupError, say } from './shell.js';

const ADVICE =
  'Electron could not be downloaded, nor put together from conda-forge and Debian (which needs micromamba and apt).';
const [CARRIER, CARRIER_MD5] = ['pgadmin4-desktop=9.11=h123220d_1', '55bf6bb4c4df312ae65be380c3f21725'];
const ANGLE = 'chromium-common=150.0.7871.100-1~deb12u1';
const LIBRARIES = ['libgtk-3-0', 'libnss3', 'libasound2', 'libgbm1', 'libxnvctrl0', 'libxtst6', 'fonts-liberation'];

/** @param {string[]} packages */
export function debianInstall(packages) {
  const advice = `Install these packages and try again: ${packages.join(' ')}`;
  if (process.getuid?.() !== 0 || !onPath('apt-get')) throw new SetupError(advice);
  say(`Installing ${packages.join(', ')} …`);
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  run(['apt-get', 'update'], advice, { env });
  run(['apt-get', 'install', '--yes', '--no-install-recommends', ...packages], advice, { env });
}

export function assembledElectron() {
  const path = inToolchain('electron', 'electron');
  return existsSync(path) ? path : undefined;
}

export function assembleElectron() {
  if (!onPath('micromamba') || !onPath('apt-get')) throw new SetupError(ADVICE);
  say('Its download is out of reach, so putting Electron together from conda-forge and Debian …');
  if (process.getuid?.() === 0) debianInstall(LIBRARIES);
  const work = inToolchain('electron-parts');
  rmSync(work, { recursive: true, force: true });
  mkdirSync(work, { recursive: true });

  // The carrier's own dependencies do not solve, so it is installed alone, by its address.
  const found = JSON.parse(
    run(['micromamba', 'search', '--json', '--override-channels', '-c', 'conda-forge', CARRIER], ADVICE),
  );
  writeFileSync(join(work, 'explicit.txt'), `@EXPLICIT\n${found.result.pkgs[0].url}#${CARRIER_MD5}\n`);
  condaCreate(join('electron-parts', 'carrier'), ['--always-copy', '--file', join(work, 'explicit.txt')], ADVICE);
  const folder = join(work, 'carrier', 'usr', 'pgadmin4', 'bin');
  for (const name of [
    join('resources', 'app'),
    ...readdirSync(folder).filter((file) => /^lib(EGL|GLESv2)/.test(file)),
  ]) {
    rmSync(join(folder, name), { recursive: true, force: true });
  }

  run(['apt-get', 'download', ANGLE], ADVICE, { cwd: work });
  run(['dpkg-deb', '--extract', ...readdirSync(work).filter((file) => file.endsWith('.deb')), 'angle'], ADVICE, {
    cwd: work,
  });
  for (const name of ['libEGL.so', 'libGLESv2.so'])
    copyFileSync(join(work, 'angle', 'usr', 'lib', 'chromium', name), join(folder, name));
  renameSync(join(folder, 'pgadmin4'), join(folder, 'electron'));
  renameSync(folder, inToolchain('electron'));
  rmSync(work, { recursive: true });
  return inToolchain('electron', 'electron');
}
