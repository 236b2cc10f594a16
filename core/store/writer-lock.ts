import { createHash } from 'node:crypto';
import { realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { InputError } from '../io/errors.ts';

/**
 * Keeps a second Highwater from running studies in the same project, and returns the way to let go.
 * The lock is SQLite's own, on an empty database in the temporary folder. So the system releases it if we are killed,
 * it leaves nothing beside the project, and other programs can still read the project.
 */
export function lockForWriting(path: string): () => void {
  const key = createHash('sha256')
    .update(`${process.getuid?.()}:${realpathSync(path)}`)
    .digest('hex');
  const lock = new Database(join(tmpdir(), `highwater-${key.slice(0, 24)}.lock`), { timeout: 0 });
  try {
    lock.pragma('journal_mode = MEMORY');
    lock.exec('BEGIN EXCLUSIVE');
  } catch (error) {
    lock.close();
    throw (error as { code?: string }).code === 'SQLITE_BUSY'
      ? new InputError(`${path} is open in another Highwater. Close it there first.`)
      : error;
  }
  return () => lock.close();
}
