import {
  accessSync,
  chmodSync,
  constants,
  existsSync,
  readFileSync,
  realpathSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { InputError, messageOf } from './errors.ts';
import { replaceFile } from './parts.ts';
import { isOfOpenProject, type Spared, sparedAs } from './spared.ts';

/** A user's file, read whole. `name` is what messages call it. */
export interface InputFile {
  name: string;
  bytes: Uint8Array;
}

/** SQLite takes no larger value, and a project keeps each input. A fort.14 of this size has about 7 million nodes. */
const MAX_FILE_BYTES = 1e9;

/** The system's refusal, in plain words. */
export function refusal(path: string, verb: string, error: unknown): InputError {
  const reason = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
  return new InputError(`${path} cannot be ${verb}: ${reason ?? messageOf(error)}.`);
}

export function onFile<T>(path: string, verb: string, operation: () => T): T {
  try {
    return operation();
  } catch (error) {
    throw refusal(path, verb, error);
  }
}

export function readInput(path: string): InputFile {
  return onFile(path, 'read', () => {
    const status = statSync(path);
    if (!status.isFile()) throw new Error('it is not a file');
    if (isOfOpenProject(path)) throw new Error('it is the project itself');
    if (status.size === 0) throw new Error('it is empty');
    if (status.size > MAX_FILE_BYTES) throw new Error('it is larger than the limit of 1 GB');
    return { name: path, bytes: readFileSync(path) };
  });
}

export function textOf(file: InputFile): string {
  return new TextDecoder().decode(file.bytes);
}

/** Where a link leads, if it is one. */
export const targetOf = (path: string): string => (existsSync(path) ? realpathSync(path) : path);

/** Throws the system's own error unless both the file, if there is one, and its folder may be changed. */
export function accessForWriting(path: string): void {
  accessSync(dirname(targetOf(path)), constants.W_OK);
  if (existsSync(path)) accessSync(path, constants.W_OK);
}

/** Refuses a file that cannot be written or must be spared. Call it before the work of making one. */
export function requireWritable(path: string, others: Spared[] = []): void {
  onFile(path, 'written', () => {
    const status = statSync(path, { throwIfNoEntry: false });
    if (status && !status.isFile()) throw new Error(status.isDirectory() ? 'it is a folder' : 'it is not a file');
    accessForWriting(path);
    const what = sparedAs(path, others);
    if (what) throw new Error(`it is ${what}`);
  });
}

/** Writes the whole file or leaves the old one as it was. */
export function writeWhole(path: string, content: string | Buffer): void {
  requireWritable(path);
  onFile(path, 'written', () =>
    replaceFile(targetOf(path), (part) => {
      writeFileSync(part, content, { flag: 'wx' });
      if (existsSync(path)) chmodSync(part, statSync(path).mode);
    }),
  );
}
