/** What every command shares: the result on standard output, progress on standard error, and Ctrl+C. */
import { Presets, SingleBar } from 'cli-progress';
import { describeTimeLeft } from '../schema/progress.ts';
import { LEAVE_RUNNING } from '../surge/model.ts';

export interface CommonOptions {
  json?: boolean;
  threads?: number;
}

export function print({ json }: CommonOptions, document: unknown, lines: () => string[]): void {
  process.stdout.write(`${json ? JSON.stringify(document, null, 2) : lines().join('\n')}\n`);
}

export function say(...lines: string[]): void {
  process.stderr.write(lines.map((line) => `${line}\n`).join(''));
}

export function labelled(rows: [string, string][]): string[] {
  const width = Math.max(...rows.map(([label]) => label.length));
  return rows.map(([label, value]) => `  ${label.padEnd(width)}  ${value}`);
}

export const bullets = (notes: string[]): string[] => notes.map((note) => `  - ${note}`);

/** Columns of figures are set to the right, and those of words to the left. */
export function columns(rows: string[][]): string[] {
  const layouts = rows[0].map((_, column) => ({
    width: Math.max(...rows.map((row) => row[column].length)),
    isWords: rows.slice(1).every((row) => /^(\p{L}|$)/u.test(row[column])) || column === 0,
  }));
  return rows.map((row) =>
    `  ${row.map((cell, column) => cell[layouts[column].isWords ? 'padEnd' : 'padStart'](layouts[column].width)).join('  ')}`.trimEnd(),
  );
}

/** A change of `what` starts the bar, and its estimate of the time left, afresh. */
export type ShowProgress = (done: number, total: number, what: string, remark?: string) => void;

/**
 * Runs `work` under a progress bar, which is drawn only on a terminal. Ctrl+C aborts the signal that it is given.
 * Being told to quit does too, but leaves jobs on a cluster running.
 */
export async function withProgress<T>(work: (show: ShowProgress, signal: AbortSignal) => Promise<T>): Promise<T> {
  const bar = new SingleBar(
    { format: '{bar} {value} of {total} {remark}', barsize: 24, clearOnComplete: true, stream: process.stderr },
    Presets.shades_classic,
  );
  const interrupt = new AbortController();
  const [cancel, leave] = [(): void => interrupt.abort(), (): void => interrupt.abort(LEAVE_RUNNING)];
  let stage: { what: string; done: number; startedMs: number } | undefined;
  const show: ShowProgress = (done, total, what, remark = '') => {
    if (!stage) bar.start(total, Math.floor(done), { remark: what });
    if (stage?.what !== what) stage = { what, done, startedMs: performance.now() };
    bar.setTotal(total);
    bar.update(Math.floor(done), {
      remark: what + remark + describeTimeLeft(performance.now() - stage.startedMs, done - stage.done, total - done),
    });
  };
  process.once('SIGINT', cancel).once('SIGTERM', leave).once('SIGHUP', leave);
  try {
    return await work(show, interrupt.signal);
  } finally {
    process.off('SIGINT', cancel).off('SIGTERM', leave).off('SIGHUP', leave);
    bar.stop();
  }
}
