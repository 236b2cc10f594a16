/** What is being written has a hidden name until it is whole. A later write to the folder clears up after a kill. */
import { createHash, randomBytes } from 'node:crypto';
import { closeSync, fsyncSync, lstatSync, openSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { hostname } from 'node:os';
import { dirname, join, resolve } from 'node:path';

const MACHINE = createHash('sha256').update(hostname()).digest('hex').slice(0, 8);
/** With any side files that SQLite gave it. */
const PART = /^\.highwater-([\da-f]{8})-(\d+)-[\da-f]{8}\.part(-\w+)?$/;
/** Another machine's processes cannot be seen, so its parts are left for this long. */
const LONGEST_WRITE_MS = 86_400_000;

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

export function sweepParts(folder: string): void {
  try {
    for (const name of readdirSync(folder)) {
      const [path, [, machine, pid] = []] = [join(folder, name), PART.exec(name) ?? undefined];
      if (!machine) continue;
      if ((machine === MACHINE && !isAlive(Number(pid))) || Date.now() - lstatSync(path).mtimeMs > LONGEST_WRITE_MS)
        rmSync(path, { recursive: true, force: true });
    }
  } catch {
    // What we may not list or remove is no reason to refuse a write.
  }
}

/** A command may write thousands of files to one folder. */
const swept = new Set<string>();

export function newPartIn(folder: string): string {
  if (!swept.has(resolve(folder))) sweepParts(folder);
  swept.add(resolve(folder));
  return join(folder, `.highwater-${MACHINE}-${process.pid}-${randomBytes(4).toString('hex')}.part`);
}

/** The file that `fill` makes takes the place of `path` in one step, once it is on the disk. */
export function replaceFile(path: string, fill: (part: string) => void): void {
  const part = newPartIn(dirname(path));
  try {
    fill(part);
    const file = openSync(part, 'r+');
    try {
      fsyncSync(file);
    } finally {
      closeSync(file);
    }
    renameSync(part, path);
  } finally {
    rmSync(part, { force: true });
  }
}
