import { copyFileSync, existsSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';
import { npmCi } from './build.js';
import { inRoot, ROOT } from './shell.js';

/**
 * To prepare a package from git, npm runs a second npm in a passing clone. Under `--global` that one inherits the flag,
 * and swaps the half-made installation for a link to the clone. This puts the folder and its dependencies back.
 */
export function mendGlobalGitInstall() {
  const { _PACOTE_NO_PREPARE_: isSecondNpm, npm_config_global_prefix: prefix } = process.env;
  if (!isSecondNpm || !prefix) return;
  const folder = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', 'highwater');
  if (!existsSync(folder) || realpathSync(folder) !== realpathSync(ROOT)) return;
  unlinkSync(folder);
  mkdirSync(folder);
  for (const name of ['package.json', 'package-lock.json']) copyFileSync(inRoot(name), join(folder, name));
  npmCi(folder, '--include=prod', '--omit=dev');
}
