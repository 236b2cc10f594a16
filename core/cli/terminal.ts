/** What every command shares: the result on standard output, progress on standard error, and Ctrl+C. */
import { Presets, SingleBar } from 'cli-progress';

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

export type ShowProgress = (done: number, total: number, remark?: string) => void;

/** Runs `work` under a progress bar, which is drawn only on a terminal. Ctrl+C aborts the signal that it is given. */
export async function withProgress<T>(work: (show: ShowProgress, signal: AbortSignal) => Promise<T>): Promise<T> {
  const bar = new SingleBar(
    { format: '{bar} {value} of {total} runs{remark}', barsize: 30, clearOnComplete: true, stream: process.stderr },
    Presets.shades_classic,
  );
  const interrupt = new AbortController();
  const stop = (): void => interrupt.abort();
  const startedMs = performance.now();
  let firstDone: number | undefined;
  const show: ShowProgress = (done, total, remark = '') => {
    if (firstDone === undefined) bar.start(total, Math.floor(done), { remark });
    firstDone ??= done;
    const leftS = (((performance.now() - startedMs) / 1000) * (total - done)) / (done - firstDone);
    const left = Number.isFinite(leftS)
      ? `, about ${leftS < 120 ? `${Math.ceil(leftS)} s` : `${Math.round(leftS / 60)} min`} left`
      : '';
    bar.setTotal(total);
    bar.update(Math.floor(done), { remark: remark + left });
  };
  process.once('SIGINT', stop).once('SIGTERM', stop);
  try {
    return await work(show, interrupt.signal);
  } finally {
    process.off('SIGINT', stop).off('SIGTERM', stop);
    bar.stop();
  }
}
