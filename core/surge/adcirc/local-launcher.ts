/** Runs decks on this machine, side by side. */

import type { Settings } from '../../schema/settings.ts';
import type { Job, Launcher } from './launcher.ts';
import { logTail } from './logs.ts';
import { RUN_SCRIPT, STATUS_FILE } from './run-script.ts';
import { outputOf, Shell } from './shell.ts';

/**
 * The run's whole process group ends when its standard input closes. That is how it is cancelled, through a prefix
 * too, and it means that no ADCIRC is left running if we are killed. mpirun is given time to stop its ranks.
 */
const ON_A_LIFELINE = `exec 3<&0; (trap '' TERM; read _ <&3; kill 0; sleep 2; kill -9 0) > /dev/null 2>&1 & sh ${RUN_SCRIPT} 3<&-`;

const nothing = async (): Promise<void> => {};

export function localLauncher(settings: Settings, cores: number): Launcher {
  return {
    slots: Math.max(1, Math.floor(cores / settings.adcirc.ranks)),
    longestPauseMs: 1000,
    // A run that ended well just before we were stopped need not be made again.
    adopt: (folder) =>
      logTail(folder, STATUS_FILE).trim() === '0'
        ? {
            outlivesUs: false,
            look: async () => ({ state: 'ended', log: '' }),
            cancel: nothing,
            collect: nothing,
            discard: nothing,
          }
        : undefined,
    async start(folder): Promise<Job> {
      const child = new Shell(settings).start(ON_A_LIFELINE, folder);
      let isOver = false;
      // The status file says how the run ended.
      const ended = outputOf(child, '')
        .catch(nothing)
        .finally(() => {
          isOver = true;
        });
      return {
        ended,
        outlivesUs: false,
        look: async () => ({ state: isOver ? 'ended' : 'running', log: logTail(folder) }),
        async cancel() {
          child.stdin.end();
          await ended;
        },
        collect: nothing,
        discard: nothing,
      };
    },
  };
}
