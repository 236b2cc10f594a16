/** The script that runs a deck in its folder. The same one serves this machine, Slurm, and a person at a terminal. */
import type { Settings } from '../../schema/settings.ts';
import { commandLine, quoted } from './shell.ts';

export const [RUN_SCRIPT, LOG_FILE, STATUS_FILE] = ['run.sh', 'adcirc.log', 'exit.status'];

/** What puts ADCIRC's programs on the path. Module lines are the user's own commands. */
export function environmentLines({ adcirc, slurm }: Settings): string[] {
  return [...(slurm.enabled ? slurm.modules : []), ...(adcirc.folder ? [`PATH=${quoted(adcirc.folder)}:"$PATH"`] : [])];
}

/** The module command exists only in a login shell. */
export function needsLoginShell({ slurm }: Settings): boolean {
  return slurm.enabled && slurm.modules.length > 0;
}

export function runScript(settings: Settings): string {
  const { ranks, mpirun } = settings.adcirc;
  const parallel = [
    `adcprep --np ${ranks} --partmesh`,
    `adcprep --np ${ranks} --prepall`,
    commandLine([...mpirun, '-n', String(ranks), 'padcirc']),
  ];
  return [
    needsLoginShell(settings) ? '#!/bin/bash -l' : '#!/bin/sh',
    '# Runs ADCIRC on the deck in the current folder.',
    ...environmentLines(settings),
    'export GFORTRAN_UNBUFFERED_PRECONNECTED=y',
    `{ ${ranks > 1 ? parallel.join(' && ') : 'adcirc'}; } > ${LOG_FILE} 2>&1 < /dev/null`,
    'status=$?',
    `echo $status > ${STATUS_FILE}`,
    'exit $status',
    '',
  ].join('\n');
}
