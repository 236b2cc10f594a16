/** Runs shell scripts where ADCIRC is: on this machine, under a prefix such as `wsl`, or through ssh. */
import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { InputError, messageOf } from '../../io/errors.ts';
import type { Settings } from '../../schema/settings.ts';

/** One word to a POSIX shell, whatever it holds. */
export function quoted(word: string): string {
  return /^[\w./:=+-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

export const commandLine = (words: string[]): string => words.map(quoted).join(' ');

/** Waits for a program and returns its standard output. `what` begins the message if it fails. */
export async function outputOf(child: ChildProcessWithoutNullStreams, what: string): Promise<string> {
  child.stdin.on('error', () => {}); // A program that has ended reports its own failure.
  const stdout = child.stdout.readableFlowing ? '' : text(child.stdout);
  const [[status], output, errors] = await Promise.all([once(child, 'close'), stdout, text(child.stderr)]).catch(
    (error) => {
      throw new InputError(`${what}: ${messageOf(error)}`);
    },
  );
  if (status !== 0)
    throw new InputError(`${what}: ${errors.trim().split('\n').slice(-3).join(' ') || `status ${status}`}`);
  return output;
}

export class Shell {
  readonly isRemote: boolean;
  private readonly settings: Settings;

  constructor(settings: Settings) {
    this.settings = settings;
    this.isRemote = settings.slurm.enabled && settings.slurm.host !== undefined;
  }

  /** It leads a process group of its own, so Ctrl+C reaches only us. `folder` is local, and ignored by a remote shell. */
  start(script: string, folder?: string): ChildProcessWithoutNullStreams {
    const { adcirc, slurm } = this.settings;
    // Batch mode, because there is no terminal at which to give a password.
    const ssh = [...slurm.ssh, '-o', 'BatchMode=yes', '-o', 'ServerAliveInterval=30', slurm.host as string];
    const [program, ...args] = this.isRemote
      ? [...ssh, commandLine(['sh', '-c', script])]
      : [...adcirc.prefix, 'sh', '-c', script];
    return spawn(program, args, { cwd: folder, detached: process.platform !== 'win32', windowsHide: true });
  }

  run(script: string, what: string, folder?: string): Promise<string> {
    const child = this.start(script, folder);
    child.stdin.end();
    return outputOf(child, what);
  }
}
