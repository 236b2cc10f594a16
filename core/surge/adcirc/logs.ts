/** Reads the ends of the files in which a run says how it went. */
import { closeSync, existsSync, fstatSync, openSync, readSync } from 'node:fs';
import { join } from 'node:path';
import { LOG_FILE } from './run-script.ts';

export const SLURM_LOG = 'slurm.log';

export function logTail(folder: string, name = LOG_FILE, bytes = 6000): string {
  if (!existsSync(join(folder, name))) return '';
  const [file, tail] = [openSync(join(folder, name), 'r'), Buffer.alloc(bytes)];
  try {
    return tail.toString('utf8', 0, readSync(file, tail, 0, bytes, Math.max(0, fstatSync(file).size - bytes)));
  } finally {
    closeSync(file);
  }
}

export function logOf(folder: string): string {
  return `${logTail(folder)}${logTail(folder, SLURM_LOG, 2000)}`;
}
