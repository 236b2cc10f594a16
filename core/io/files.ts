import { accessSync, constants, existsSync, readFileSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import writeFileAtomic from 'write-file-atomic';
import { InputError, messageOf } from './errors.ts';

/** A user's file, read whole. `name` is what messages call it. */
export interface InputFile {
  name: string;
  bytes: Uint8Array;
}

/** SQLite takes no larger value, and a project keeps each input. A fort.14 of this size has about 7 million nodes. */
const MAX_FILE_BYTES = 1e9;

/** Runs a file operation, and puts the system's refusal in plain words. */
export function onFile<T>(path: string, verb: string, operation: () => T): T {
  try {
    return operation();
  } catch (error) {
    const reason = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
    throw new InputError(`${path} cannot be ${verb}: ${reason ?? messageOf(error)}.`);
  }
}

export function readInput(path: string): InputFile {
  return onFile(path, 'read', () => {
    const status = statSync(path);
    if (!status.isFile()) throw new Error('it is not a file');
    if (status.size === 0) throw new Error('it is empty');
    if (status.size > MAX_FILE_BYTES) throw new Error('it is larger than the limit of 1 GB');
    return { name: path, bytes: readFileSync(path) };
  });
}

export function textOf(file: InputFile): string {
  return new TextDecoder().decode(file.bytes);
}

export function readJson(path: string): unknown {
  const text = textOf(readInput(path));
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InputError(`${path} is not valid JSON: ${messageOf(error).replace(/\s+/g, ' ')}`);
  }
}

/** Writes the whole file or leaves the old one as it was. */
export function writeWhole(path: string, content: string | Buffer): void {
  onFile(path, 'written', () => writeFileAtomic.sync(path, content));
}

/** Refuses, before the work of making it, a file that cannot be written or is one of those `kept`, by any name. */
export function requireWritable(path: string, kept: { path: string; what: string }[]): void {
  const identity = (file: string): string | undefined => {
    const status = existsSync(file) && statSync(file, { bigint: true });
    return status ? `${status.dev} ${status.ino}` : undefined;
  };
  onFile(path, 'written', () => {
    accessSync(dirname(path), constants.W_OK);
    if (!existsSync(path)) return;
    if (statSync(path).isDirectory()) throw new Error('it is a folder');
    const same = kept.find((each) => identity(each.path) === identity(path));
    if (same) throw new Error(`it is ${same.what}`);
  });
}
