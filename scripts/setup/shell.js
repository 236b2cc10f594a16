/** What the set-up steps share. They print only to standard error, which keeps `--json` clean. */
import { spawn, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import {
  constants as access,
  accessSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { constants } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { isatty } from 'node:tty';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** @param {string[]} parts */
export const inRoot = (...parts) => join(ROOT, ...parts);

/** Programs that set-up fetched. Git ignores the folder. @param {string[]} parts */
export const inToolchain = (...parts) => inRoot('.toolchain', ...parts);

/** Its message says what to install. */
export class SetupError extends Error {}

/** @param {string} message */
export function say(message) {
  process.stderr.write(`${message}\n`);
}

/** @param {string} program */
export function onPath(program) {
  const names = process.platform === 'win32' ? [`${program}.exe`] : [program];
  return (process.env.PATH ?? '')
    .split(delimiter)
    .some((folder) => names.some((name) => existsSync(join(folder, name))));
}

/**
 * Returns the program's standard output. Where it fails, the end of what it printed comes before `advice`.
 * @param {string[]} command
 * @param {string} advice
 * @param {import('node:child_process').SpawnSyncOptions} [options]
 */
export function run([program, ...args], advice, options) {
  const { status, stdout, stderr, error } = spawnSync(program, args, { cwd: ROOT, maxBuffer: 2 ** 28, ...options });
  if (status !== 0) throw new SetupError(`${(error?.message ?? `${stdout}${stderr}`).slice(-3000)}\n${advice}`);
  return String(stdout);
}

/**
 * Runs a program in the foreground. Where it fails, this process ends with its status.
 * @param {string[]} command
 * @param {import('node:child_process').SpawnOptions} [options]
 */
export async function foreground([program, ...args], options) {
  const child = spawn(program, args, { cwd: ROOT, stdio: 'inherit', ...options });
  // A terminal tells the child of Ctrl+C itself, and a second signal would end it before it had closed its project.
  process.on('SIGINT', () => isatty(0) || child.kill('SIGINT')).on('SIGTERM', () => child.kill('SIGTERM'));
  /** @type {number} */
  const status = await new Promise((resolve, reject) => {
    child
      .on('error', reject)
      .on('exit', (code, signal) => resolve(code ?? 128 + (signal ? constants.signals[signal] : 0)));
  });
  if (status !== 0) process.exit(status);
}

/** @param {string} need what Highwater has yet to do in its own folder */
export function requireWritable(need) {
  try {
    accessSync(ROOT, access.W_OK);
  } catch {
    throw new SetupError(
      `Highwater has yet to ${need}, but you cannot write to ${ROOT}. Run "highwater doctor" once as that folder's owner.`,
    );
  }
}

export function condaProgram() {
  return ['micromamba', 'mamba', 'conda'].find(onPath);
}

/**
 * Installs from conda-forge into a folder of the toolchain.
 * @param {string} folder
 * @param {string[]} specification
 * @param {string} advice
 */
export function condaCreate(folder, specification, advice) {
  const conda = condaProgram();
  if (!conda) throw new SetupError(advice);
  run(
    [
      conda,
      'create',
      '--yes',
      '--quiet',
      '--prefix',
      inToolchain(folder),
      '--override-channels',
      '-c',
      'conda-forge',
      ...specification,
    ],
    advice,
  );
}

/**
 * Whether a step must be done because its sources have changed since, and the way to record that it has been.
 * @param {string} stamp a file inside what the step makes
 * @param {string[]} sources files and folders of the repository
 */
export function staleness(stamp, sources) {
  /** @type {(path: string) => string[]} */
  const filesIn = (path) =>
    statSync(path).isDirectory()
      ? readdirSync(path).flatMap((name) => (name === 'build' ? [] : filesIn(join(path, name))))
      : [path];
  const hash = createHash('sha1').update(process.platform + process.arch);
  for (const file of sources.flatMap((source) => filesIn(inRoot(source)))) hash.update(readFileSync(file));
  const digest = hash.digest('hex');
  return {
    isStale: !existsSync(stamp) || readFileSync(stamp, 'utf8') !== digest,
    record() {
      mkdirSync(dirname(stamp), { recursive: true });
      writeFileSync(stamp, digest);
    },
  };
}
