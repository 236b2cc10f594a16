/** What goes wrong with a project's file, in plain words. */
import Database from 'better-sqlite3';
import { InputError } from '../io/errors.ts';

export function damaged(path: string, cause: string): InputError {
  return new InputError(`${path} is damaged: ${cause}. Use an earlier copy of it.`);
}

const REASONS: [RegExp, string][] = [
  [/_FULL|_IOERR_SHMSIZE/, 'the disk is full. What was saved before is kept'],
  [/_IOERR/, 'the disk is full, failing or disconnected. What was saved before is kept'],
  [/_READONLY/, 'it is read-only'],
  [/_BUSY/, 'another program is holding it. Close it there first'],
];

/** Turns SQLite's errors into messages. */
export function onProject<T>(path: string, verb: string, operation: () => T): T {
  try {
    return operation();
  } catch (error) {
    if (!(error instanceof Database.SqliteError)) throw error;
    if (error.code.includes('_CORRUPT')) throw damaged(path, 'it is cut short, or part of it has been overwritten');
    const reason = REASONS.find(([codes]) => codes.test(error.code))?.[1];
    throw new InputError(`${path} cannot be ${verb}: ${reason ?? error.message}.`);
  }
}
