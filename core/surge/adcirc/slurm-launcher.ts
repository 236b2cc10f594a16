/** Runs decks as Slurm jobs: on this machine's cluster, or on a login node through ssh, with files copied both ways. */

import { spawn } from 'node:child_process';
import { readdirSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { InputError } from '../../io/errors.ts';
import { writeWhole } from '../../io/files.ts';
import type { Settings } from '../../schema/settings.ts';
import { type Job, type Launcher, LOG_TAIL } from './launcher.ts';
import { logTail, SLURM_LOG } from './logs.ts';
import { LOG_FILE, RUN_SCRIPT, STATUS_FILE } from './run-script.ts';
import { commandLine, outputOf, quoted, Shell } from './shell.ts';

/** Holds the job's id, which is how a later session finds it again. */
export const JOB_FILE = 'slurm.job';
const RESULTS = ['maxele.63', 'fort.61', 'fort.71', 'fort.72', LOG_FILE, STATUS_FILE, SLURM_LOG];
/** A login node that cannot be reached says nothing of the job, so it is asked this many times before giving up. */
const TRIES = 10;

export function slurmLauncher(settings: Settings): Launcher {
  const { slurm, adcirc } = settings;
  const shell = new Shell(settings);
  // A remote shell starts in the home folder.
  const remoteOf = (folder: string): string =>
    quoted(`${slurm.remoteFolder.replace(/^~\//, '').replace(/^(?!\/)/, './')}/${basename(folder)}`);
  const inFolder = (folder: string, script: string): string =>
    shell.isRemote ? `cd ${remoteOf(folder)} || exit; ${script}` : script;

  async function copy(folder: string, script: string, localTar: string[], what: string): Promise<void> {
    const [remote, local] = [shell.start(script), spawn('tar', localTar, { cwd: folder })];
    const [from, to] = localTar[0] === '-czf' ? [local, remote] : [remote, local];
    from.stdin.end();
    from.stdout.pipe(to.stdin);
    to.on('close', () => from.stdout.resume());
    await Promise.all([outputOf(remote, what), outputOf(local, what)]);
  }

  function jobOf(folder: string, id: string): Job {
    let failures = 0;
    // Slurm soon forgets a job that has ended, and then calls its id invalid.
    const look = `state=$(squeue -h -j ${id} -o %T 2>&1) || case $state in *'Invalid job id'*) state= ;; *) echo "$state" >&2; exit 1 ;; esac; echo "state=$state"`;
    const ask = (): Promise<string> =>
      shell.run(
        `${look}; ${inFolder(folder, LOG_TAIL).replace('exit', 'exit 0')}; true`,
        `Slurm job ${id} could not be followed`,
        folder,
      );
    return {
      outlivesUs: true,
      async look() {
        try {
          const output = await ask();
          const [line, state] = /^state=(.*)\n/m.exec(output) as RegExpExecArray;
          failures = 0;
          return {
            state: state === '' ? 'ended' : state === 'RUNNING' ? 'running' : 'waiting',
            log: output.slice(output.indexOf(line) + line.length),
          };
        } catch (error) {
          if (++failures >= TRIES) throw error;
          return { state: 'waiting', log: '' };
        }
      },
      async cancel() {
        await shell.run(`scancel ${id}`, `Slurm job ${id} could not be cancelled`);
        rmSync(join(folder, JOB_FILE), { force: true });
      },
      async collect() {
        if (!shell.isRemote) return;
        const script = `cd ${remoteOf(folder)} 2> /dev/null && set -- $(ls ${RESULTS.join(' ')} 2> /dev/null); tar -czf - -T /dev/null "$@"`;
        await copy(folder, script, ['-xzf', '-'], 'The results could not be copied from the cluster');
      },
      async discard() {
        if (shell.isRemote)
          await shell.run(`rm -rf ${remoteOf(folder)}`, 'The run could not be removed from the cluster');
      },
    };
  }

  return {
    slots: Infinity,
    longestPauseMs: 30_000,
    adopt(folder) {
      const id = logTail(folder, JOB_FILE).trim();
      return /^\d+$/.test(id) ? jobOf(folder, id) : undefined;
    },
    async start(folder) {
      if (shell.isRemote) {
        const script = `rm -rf ${remoteOf(folder)} && mkdir -p ${remoteOf(folder)} && tar -xzf - -C ${remoteOf(folder)}`;
        await copy(
          folder,
          script,
          ['-czf', '-', ...readdirSync(folder)],
          `The deck could not be copied to ${slurm.host}`,
        );
      }
      const options = {
        'job-name': 'highwater',
        output: SLURM_LOG,
        ntasks: adcirc.ranks,
        partition: slurm.partition,
        account: slurm.account,
        time: slurm.time,
      };
      const sbatch = [
        'sbatch',
        '--parsable',
        ...Object.entries(options).flatMap(([name, value]) => (value ? [`--${name}=${value}`] : [])),
        RUN_SCRIPT,
      ];
      const answer = await shell.run(inFolder(folder, commandLine(sbatch)), 'Slurm refused the job', folder);
      const id = /^(\d+)(;.*)?$/m.exec(answer)?.[1];
      if (!id) throw new InputError(`sbatch gave no job id, but said: ${answer.trim()}`);
      writeWhole(join(folder, JOB_FILE), id);
      return jobOf(folder, id);
    },
  };
}
