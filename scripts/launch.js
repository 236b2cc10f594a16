/** What `npm start`, `npm test` and the rest run: any set-up that is missing, then the task. It must run on Node 20. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { buildAddon, buildBundles, installDependencies } from './setup/build.js';
import { builderElectron, electronLaunch, hasDisplay, virtualDisplay } from './setup/electron.js';
import { mendGlobalGitInstall } from './setup/global-git.js';
import { onSuitableNode } from './setup/node.js';
import { foreground, inRoot, ROOT, say } from './setup/shell.js';

/** npm runs scripts in the package's folder, but the user's paths are relative to where they typed the command. */
const USER_FOLDER = process.env.INIT_CWD ?? process.cwd();

/** @type {(path: string, ...args: string[]) => string[]} */
const tool = (path, ...args) => [process.execPath, inRoot('node_modules', path), ...args];

/** @param {string[]} args */
function highwater(args) {
  return foreground([process.execPath, inRoot('out', 'cli.js'), ...args], { cwd: USER_FOLDER });
}

/** A name that none of the user's files has. */
function newReportName() {
  for (let copy = 1; ; copy++) {
    const name = `new-orleans-report${copy > 1 ? `-${copy}` : ''}.pdf`;
    if (!existsSync(join(USER_FOLDER, name))) return name;
  }
}

/** @param {string[]} command */
function withElectron(command) {
  const env = { ...process.env, HIGHWATER_ELECTRON: JSON.stringify(electronLaunch()) };
  return foreground([...virtualDisplay(), ...command], { env });
}

/** @type {Record<string, (args: string[]) => Promise<void>>} */
const TASKS = {
  async start(args) {
    await buildAddon();
    buildBundles();
    if (args.length > 0) return highwater(args);
    if (hasDisplay()) return foreground([...electronLaunch(), ROOT]);
    say('There is no display, so here is the New Orleans study in the terminal.');
    return highwater(['run', 'new-orleans', '--report', newReportName()]);
  },
  /** With arguments, only the unit tests that they name. */
  async test(args) {
    await buildAddon();
    buildBundles();
    await foreground(tool('vitest/vitest.mjs', 'run', ...args));
    if (args.length === 0) await TASKS.e2e([]);
  },
  async e2e(args) {
    await buildAddon();
    buildBundles();
    await withElectron(tool('@playwright/test/cli.js', 'test', ...args));
  },
  async lint(args) {
    await foreground(tool('@biomejs/biome/bin/biome', 'check', '--error-on-warnings', ...args));
    await foreground(tool('typescript/bin/tsc'));
  },
  async bench(args) {
    await buildAddon();
    buildBundles();
    // Only the app's benchmark needs Electron and a display.
    const needsApp = args.length === 0 || args.includes('app');
    const bench = [
      process.execPath,
      '--experimental-strip-types',
      '--no-warnings',
      inRoot('test', 'bench', 'main.ts'),
      ...args,
    ];
    await (needsApp ? withElectron(bench) : foreground(bench));
  },
  /** The arguments are electron-builder's. */
  async dist(args) {
    await buildAddon();
    buildBundles();
    const config = ['--config', inRoot('packaging', 'electron-builder.js'), ...builderElectron()];
    await foreground(tool('electron-builder/cli.js', '--publish=never', ...config, ...args));
  },
  /** Installs and packages for real, which takes minutes. */
  async 'test:install'(args) {
    await withElectron(tool('@playwright/test/cli.js', 'test', '--config=test/install', ...args));
  },
};

const [task, ...args] = process.argv.slice(2);
await onSuitableNode(async () => {
  // npm runs this after any install. Only the package, which has no sources, needs its addon so soon.
  if (task === 'postinstall') return existsSync(inRoot('vite.config.ts')) ? mendGlobalGitInstall() : buildAddon();
  // And this before it packs, or installs from git. It has often installed the dependencies by then.
  if (task !== 'prepare' || !existsSync(inRoot('node_modules', 'vite'))) installDependencies();
  return task === 'prepare' ? buildBundles() : TASKS[task](args);
});
