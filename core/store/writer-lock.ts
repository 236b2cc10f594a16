/**
 * Keeps a second Highwater from changing a project. The lock is SQLite's own, on an empty database beside the project.
 * So the system releases it if we are killed, it holds between users, and anyone can still read the project.
 */
import { existsSync, lstatSync, rmSync } from 'node:fs';
import { resolve } from 'node:path';
import Database from 'better-sqlite3';
import { InputError } from '../io/errors.ts';
import { accessForWriting, onFile, targetOf } from '../io/files.ts';
import { identityOf } from '../io/spared.ts';

/** Long enough for a reader to clear away a lock that was left. */
const PATIENCE_MS = 200;

const lockPathOf = (path: string): string => resolve(`${targetOf(path)}-lock`);

/** Returns the way to let go, or nothing if another has the lock. */
function take(lockPath: string, timeout: number): (() => void) | undefined {
  const remove = (): void => rmSync(lockPath, { force: true });
  onFile(lockPath, 'written', () => {
    if (lstatSync(lockPath, { throwIfNoEntry: false })?.isSymbolicLink()) remove();
    accessForWriting(lockPath);
  });
  new Database(lockPath).close();
  const [identity, lock] = [identityOf(lockPath), new Database(lockPath, { timeout })];
  try {
    lock.pragma('journal_mode = MEMORY');
    lock.exec('BEGIN EXCLUSIVE');
  } catch (error) {
    lock.close();
    if ((error as { code?: string }).code === 'SQLITE_BUSY') return undefined;
    throw error;
  }
  // Its last holder removed it as we waited.
  if (identityOf(lockPath) !== identity) {
    lock.close();
    return take(lockPath, timeout);
  }
  return () => {
    // Windows removes no file that is open, whether by us or by the next holder.
    if (process.platform === 'win32') lock.close();
    try {
      remove();
    } catch {
      // It is harmless where it lies.
    }
    lock.close();
  };
}

/** Returns the way to let go. */
export function lockForWriting(path: string): () => void {
  const unlock = take(lockPathOf(path), PATIENCE_MS);
  if (!unlock) throw new InputError(`${path} is open in another Highwater. Close it there first.`);
  return unlock;
}

/** Removes the file that a killed writer left. */
export function sweepLock(path: string): void {
  try {
    if (existsSync(lockPathOf(path))) take(lockPathOf(path), 0)?.();
  } catch {
    // It is another user's.
  }
}
