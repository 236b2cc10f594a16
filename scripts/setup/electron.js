/** How to start Electron on this machine. */
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { assembledElectron, assembleElectron, debianInstall } from './electron-fallback.js';
import { inRoot, onPath, SetupError, say } from './shell.js';

export function hasDisplay() {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
}

/** What to put before a command so that it has a display. */
export function virtualDisplay() {
  if (hasDisplay()) return [];
  if (!onPath('xvfb-run') || !onPath('xauth')) debianInstall(['xvfb', 'xauth']);
  return ['xvfb-run', '--auto-servernum', '--server-args=-screen 0 1600x1000x24'];
}

function officialElectron() {
  const record = inRoot('node_modules', 'electron', 'path.txt');
  return existsSync(record) ? inRoot('node_modules', 'electron', 'dist', readFileSync(record, 'utf8')) : undefined;
}

function obtainElectron() {
  say('Fetching Electron …');
  spawnSync(process.execPath, [inRoot('node_modules', 'electron', 'install.js')]);
  const official = officialElectron();
  if (official) return official;
  if (process.platform !== 'linux' || process.arch !== 'x64')
    throw new SetupError('Electron could not be downloaded. Check the connection and try again.');
  return assembleElectron();
}

const electronPath = () => officialElectron() ?? assembledElectron() ?? obtainElectron();

/** Where electron-builder cannot download Electron, nor can it the tools for installers, so it makes only a folder. */
export function builderElectron() {
  const path = electronPath();
  if (path !== assembledElectron()) return [];
  const version = readFileSync(join(dirname(path), 'version'), 'utf8').trim();
  return [`--config.electronDist=${dirname(path)}`, `--config.electronVersion=${version}`, '--config.linux.target=dir'];
}

/** Electron's path, then the switches that it needs here. */
export function electronLaunch() {
  const hasGpu = process.platform !== 'linux' || existsSync('/dev/dri');
  return [
    electronPath(),
    // Chromium's own sandbox cannot run as root.
    ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
    ...(hasGpu ? [] : ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--ignore-gpu-blocklist']),
  ];
}
