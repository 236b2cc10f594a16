/** How a deck's folder gets run and watched, wherever that is. */
import { setTimeout } from 'node:timers/promises';
import { LEAVE_RUNNING } from '../model.ts';
import { LOG_FILE } from './run-script.ts';

export interface Job {
  /** `log` is the end of ADCIRC's output so far. */
  look(): Promise<{ state: 'waiting' | 'running' | 'ended'; log: string }>;
  /** Resolves early if the job is known to have ended. */
  ended?: Promise<unknown>;
  cancel(): Promise<void>;
  /** Whether it can go on without us. */
  outlivesUs: boolean;
  /** Brings its results into the folder, and removes whatever it left elsewhere once `discard` is called. */
  collect(): Promise<void>;
  discard(): Promise<void>;
}

export interface Launcher {
  /** How many decks may run at once. */
  slots: number;
  longestPauseMs: number;
  /** A job from an earlier session that belongs to this folder. */
  adopt(folder: string): Job | undefined;
  start(folder: string): Promise<Job>;
}

export const LOG_TAIL = `tail -c 6000 ${LOG_FILE} 2> /dev/null`;

/** The share of the run that a log shows to be done. */
export function shareDone(log: string): number {
  return Number([...log.matchAll(/([\d.]+)% COMPLETE/g)].at(-1)?.[1] ?? 0) / 100;
}

/** Watches a job until it ends. False if it had to be stopped because its log stood still for `stallMs`. */
export async function watch(
  job: Job,
  longestPauseMs: number,
  stallMs: number,
  signal: AbortSignal,
  onProgress: (share: number) => void,
): Promise<boolean> {
  let [lastLog, changedMs] = ['', performance.now()];
  try {
    for (let pauseMs = 200; ; pauseMs = Math.min(1.2 * pauseMs, longestPauseMs)) {
      const { state, log } = await job.look();
      if (state === 'ended') return true;
      if (state === 'waiting' || log !== lastLog) [lastLog, changedMs] = [log, performance.now()];
      if (performance.now() - changedMs > stallMs) break;
      onProgress(shareDone(log));
      await Promise.race([setTimeout(pauseMs, undefined, { signal }), ...(job.ended ? [job.ended] : [])]);
    }
  } catch (error) {
    if (signal.aborted && job.outlivesUs && signal.reason === LEAVE_RUNNING) throw error;
    if (signal.aborted || !job.outlivesUs) await job.cancel().then(job.discard);
    throw error;
  }
  await job.cancel();
  return false;
}
