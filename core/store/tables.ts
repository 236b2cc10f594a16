/**
 * A project's rows. SQLite notices a broken page, but not a changed number. So each row carries a checksum of its blobs
 * and another of the rest, and no row is handed out unless they hold.
 */
import { crc32 } from 'node:zlib';
import type { Database } from 'better-sqlite3';
import { InputError } from '../io/errors.ts';
import type { RunModel } from '../schema/models.ts';
import type { Purpose, Run } from '../schema/results.ts';
import { damaged } from './faults.ts';
import type { ProjectFile } from './project-file.ts';

type Optional<Name extends string, Value> = { [Key in Name]?: Value | null };

export interface Rows {
  study: { id: number; created: string; document: string; setting: string; finished: number } & Optional<
    'cut_nodes',
    Uint8Array
  > &
    Optional<'member' | 'evidence', string>;
  input: { study: number; role: string; name: string; sha256: string };
  run: {
    study: number;
    number: number;
    track: string;
    model: RunModel;
    purpose: Purpose;
    state: Run['state'];
  } & Optional<'peak_m' | 'peak_s' | 'tide_m', number> &
    Optional<'reason' | 'log' | 'coast_m' | 'highwater' | 'adcirc', string>;
  field: { study: number; number: number; interval_s: number; hydrograph: Uint8Array; peaks: Uint8Array };
  campaign: { id: number; document: string; finished: number };
  analysis: { study: number; kind: string; document: string };
  item: { kind: string; name: string; about: string; bytes: Uint8Array };
}
type Table = keyof Rows;
type Row = Record<string, unknown>;

/** Blobs are read only when they are asked for. */
const LAYOUTS: Record<Table, { columns: string; blobs?: string[]; order: string }> = {
  study: {
    columns: 'id, created, document, setting, finished, member, evidence, blob_crc',
    blobs: ['cut_nodes'],
    order: 'id',
  },
  input: { columns: '*', order: 'study, role' },
  run: { columns: '*', order: 'study, number' },
  field: { columns: 'study, number, interval_s, blob_crc', blobs: ['hydrograph', 'peaks'], order: 'study, number' },
  campaign: { columns: '*', order: 'id' },
  analysis: { columns: '*', order: 'study, kind' },
  item: { columns: 'kind, name, about, blob_crc', blobs: ['bytes'], order: 'rowid' },
};

export const bytesOf = (array: Float32Array | Int32Array): Uint8Array =>
  new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
export const bufferOf = (bytes: Uint8Array): ArrayBuffer => new Uint8Array(bytes).buffer;
export const toJson = (value: unknown): string | null => (value === undefined ? null : JSON.stringify(value));

/** Part of the file's format. Nulls are left out, so that adding a column changes no row's checksum. */
function crcOf(row: Row): number {
  let text = '';
  for (const name of Object.keys(row).sort())
    if (name !== 'crc' && row[name] !== null && typeof row[name] !== 'object') text += `${name}=${row[name]}\n`;
  return crc32(text);
}

function blobCrcOf(blobs: string[], row: Row): number {
  const given = blobs.map((name) => row[name] as Uint8Array | null).filter((bytes) => bytes?.length);
  return given.reduce((crc, bytes) => crc32(bytes as Uint8Array, crc), 0);
}

/** As SQLite will give it back. */
function stored(row: Row): Row {
  const plain = (value: unknown): unknown =>
    typeof value === 'string' ? value.toWellFormed() : Number.isNaN(value) ? null : (value ?? null);
  return Object.fromEntries(Object.entries(row).map(([name, value]) => [name, plain(value)]));
}

function changedRow(path: string, table: Table, { id, study, number, kind, name }: Row): Error {
  const what = id
    ? `${table} ${id}`
    : study
      ? `${table} ${number ?? kind ?? name} of study ${study}`
      : `${kind} "${name}"`;
  return damaged(path, `${what} is not as it was saved`);
}

function requireSound(path: string, table: Table, row: Row): void {
  if (row.crc !== null && row.crc !== crcOf(row)) throw changedRow(path, table, row);
}

/** Checks every row, but for its blobs. */
export function requireSoundRows(db: Database, path: string): void {
  for (const table of Object.keys(LAYOUTS) as Table[])
    for (const row of db.prepare<[], Row>(`SELECT ${LAYOUTS[table].columns}, crc FROM ${table}`).iterate())
      requireSound(path, table, row);
}

/** A column whose value is undefined matches any. */
function matching(where: Row): [string, unknown[]] {
  const given = Object.entries(where).filter(([, value]) => value !== undefined);
  return [given.map(([name]) => `${name} = ?`).join(' AND ') || 'true', given.map(([, value]) => value)];
}

export class Tables {
  readonly file: ProjectFile;

  constructor(file: ProjectFile) {
    this.file = file;
  }

  /** Without their blobs. */
  rows<Name extends Table>(table: Name, where: Partial<Rows[Name]>): Rows[Name][] {
    return this.select(table, where, []) as Rows[Name][];
  }

  withBlobs<Name extends Table>(table: Name, key: Partial<Rows[Name]>): Rows[Name] | undefined {
    const { blobs = [] } = LAYOUTS[table];
    const [row] = this.select(table, key, blobs);
    if (row && row.blob_crc !== null && row.blob_crc !== blobCrcOf(blobs, row))
      throw changedRow(this.file.path, table, row);
    return row as Rows[Name] | undefined;
  }

  /** One more than the highest in a column. */
  next<Name extends Table>(table: Name, column: keyof Rows[Name] & string, where: Partial<Rows[Name]> = {}): number {
    const [condition, values] = matching(where);
    const sql = `SELECT coalesce(max(${column}), 0) + 1 AS next FROM ${table} WHERE ${condition}`;
    return this.file.query<{ next: number }>(sql, values)[0].next;
  }

  /** It takes the place of any row with its key. */
  put<Name extends Table>(table: Name, given: Rows[Name]): void {
    const [row, { blobs }] = [stored(given), LAYOUTS[table]];
    if (blobs) row.blob_crc = blobCrcOf(blobs, row);
    row.crc = crcOf(row);
    const names = Object.keys(row);
    this.change(`INSERT OR REPLACE INTO ${table} (${names}) VALUES (${names.map(() => '?')})`, Object.values(row));
  }

  /** Changes one row, in anything but its blobs, and returns it. */
  update<Name extends Table>(table: Name, key: Partial<Rows[Name]>, changes: Partial<Rows[Name]>): Rows[Name] {
    return this.file.write(() => {
      const [[old], set, [condition, values]] = [this.rows(table, key), stored(changes), matching(key)];
      if (!old) throw new InputError(`${this.file.path} has no such ${table}.`);
      set.crc = crcOf({ ...old, ...set });
      const assignments = Object.keys(set).map((name) => `${name} = ?`);
      this.file.query(`UPDATE ${table} SET ${assignments} WHERE ${condition}`, [...Object.values(set), ...values]);
      return { ...old, ...set };
    });
  }

  delete<Name extends Table>(table: Name, where: Partial<Rows[Name]>): void {
    const [condition, values] = matching(where);
    this.change(`DELETE FROM ${table} WHERE ${condition}`, values);
  }

  /** A column of JSON. `what` is what a message calls its row. */
  parsed<Value>(text: string, what: string): Value {
    try {
      const value = JSON.parse(text);
      if (typeof value === 'object' && value !== null) return value;
    } catch {
      // Refused below.
    }
    throw damaged(this.file.path, `${what} cannot be read`);
  }

  private select(table: Table, where: Row, blobs: string[]): Row[] {
    const [{ columns, order }, [condition, values]] = [LAYOUTS[table], matching(where)];
    const sql = `SELECT ${[columns, 'crc', ...blobs]} FROM ${table} WHERE ${condition} ORDER BY ${order}`;
    const rows = this.file.query<Row>(sql, values);
    for (const row of rows) requireSound(this.file.path, table, row);
    return rows;
  }

  private change(sql: string, values: unknown[]): void {
    this.file.write(() => this.file.query(sql, values));
  }
}
