/** The files that are never written over: any project, and whatever an open project's studies were made from. */
import { closeSync, existsSync, openSync, readSync, statSync } from 'node:fs';
import { resolve } from 'node:path';

/** "HiWa", which SQLite keeps in a project's header. */
export const APPLICATION_ID = 0x48695761;
const APPLICATION_ID_AT = 68;

/** What is added to a project's name for the files that lie beside it while it is open. */
export const SIDE_FILES = ['-wal', '-shm', '-journal', '-lock'];

export const ANY_PROJECT = 'a Highwater project';

export interface Spared {
  path: string;
  /** As in "it is one of the project's inputs". */
  what: string;
}

/** Each project adds itself while it is open. */
export const openProjects = new Set<{ path: string; inputPaths(): string[] }>();

/** The same for a file by any of its names. */
export function identityOf(path: string): string {
  const status = existsSync(path) && statSync(path, { bigint: true });
  return status ? `${status.dev} ${status.ino}` : resolve(path);
}

/** Only SQLite may open such a file, since closing it would drop every lock that this process has on it. */
export function isOfOpenProject(path: string): boolean {
  const identity = identityOf(path);
  return [...openProjects].some((open) => ['', ...SIDE_FILES].some((end) => identityOf(open.path + end) === identity));
}

function isProject(path: string): boolean {
  if (new RegExp(`\\.highwater(${SIDE_FILES.join('|')})?$`, 'i').test(path)) return true;
  const [file, id] = [openSync(path, 'r'), Buffer.alloc(4)];
  try {
    readSync(file, id, 0, 4, APPLICATION_ID_AT);
    return id.readUInt32BE() === APPLICATION_ID;
  } finally {
    closeSync(file);
  }
}

/** What a file is, if it must be spared. `others` need not exist yet. */
export function sparedAs(path: string, others: Spared[]): string | undefined {
  if (isOfOpenProject(path)) return 'the project itself';
  const identity = identityOf(path);
  const other = others.find((each) => identityOf(each.path) === identity);
  if (other || !existsSync(path)) return other?.what;
  if (isProject(path)) return ANY_PROJECT;
  const inputs = new Set([...openProjects].flatMap((open) => open.inputPaths()));
  return [...inputs].some((input) => identityOf(input) === identity) ? "one of the project's inputs" : undefined;
}
