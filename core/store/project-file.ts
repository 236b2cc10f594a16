/** A project's file: opening it for one writer or any number of readers, committing to it, and copying it. */
import { existsSync, readFileSync, rmSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import Database from 'better-sqlite3';
import { InputError } from '../io/errors.ts';
import { accessForWriting, onFile, requireWritable, targetOf } from '../io/files.ts';
import { replaceFile } from '../io/parts.ts';
import { ANY_PROJECT, isOfOpenProject, sparedAs } from '../io/spared.ts';
import { damaged, onProject } from './faults.ts';
import { isCurrent, migrate, requireOurs } from './migrations.ts';
import { requireSoundRows } from './tables.ts';
import { lockForWriting, sweepLock } from './writer-lock.ts';

const OPENED = 'opened as a project';
/** A row lost from one of these would go unnoticed. Readers check no others, which are most of the file. */
const SMALL_TABLES = ['study', 'input', 'run', 'campaign', 'analysis', 'item'];

function isReadOnly(path: string): boolean {
  try {
    accessForWriting(path);
    return false;
  } catch {
    return true;
  }
}

function inMemory(bytes: Buffer): Database.Database {
  // These two bytes of the header ask for a write-ahead log, which memory cannot have.
  if (bytes.length > 20) bytes.fill(1, 18, 20);
  return new Database(bytes);
}

/** Closes the database if `prepare` refuses it. */
function prepared(db: Database.Database, path: string, prepare: () => void): Database.Database {
  try {
    db.pragma('trusted_schema = OFF');
    requireOurs(db, path);
    prepare();
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
}

function requireIntact(db: Database.Database, path: string, table?: string): void {
  if (db.pragma(`integrity_check(${table ?? 1})`, { simple: true }) !== 'ok')
    throw damaged(path, 'part of it has been overwritten');
}

/** It shows the project as it was at this moment, whatever a writer goes on to do. */
function openToRead(path: string): Database.Database {
  const readonly = isReadOnly(path);
  // SQLite reads a project only through side files, which it must not make unless it can remove them.
  let db =
    readonly && !existsSync(`${targetOf(path)}-wal`)
      ? inMemory(onFile(path, 'read', () => readFileSync(path)))
      : new Database(resolve(path), { readonly });
  const file = prepared(db, path, () => {});
  if (!isCurrent(file)) {
    try {
      db = statSync(path).size > 0 ? inMemory(onFile(path, 'read', () => file.serialize())) : new Database(':memory:');
    } finally {
      file.close();
    }
  }
  return prepared(db, path, () => {
    migrate(db);
    db.exec('BEGIN');
    for (const table of SMALL_TABLES) requireIntact(db, path, table);
  });
}

/** Writing to a damaged file could spread the damage, so all of it is checked first. */
function openToWrite(path: string): Database.Database {
  const db = new Database(resolve(path));
  return prepared(db, path, () => {
    requireIntact(db, path);
    if (isCurrent(db)) requireSoundRows(db, path);
    db.pragma('synchronous = FULL');
    migrate(db);
    // With a write-ahead log, readers never hold up the study. SQLite removes the log on closing.
    db.pragma('journal_mode = WAL');
  });
}

export class ProjectFile {
  readonly path: string;
  private db!: Database.Database;
  private unlock?: () => void;
  private readonly statements = new Map<string, Database.Statement>();

  constructor(path: string, create: boolean) {
    this.path = path;
    if (!existsSync(path)) {
      if (!create) throw new InputError(`${path} does not exist.`);
    } else if (!statSync(path).isFile()) throw new InputError(`${path} cannot be ${OPENED}: it is not a file.`);
    if (create) this.claim();
    else {
      sweepLock(path);
      this.db = onProject(path, OPENED, () => openToRead(path));
    }
  }

  get isReadOnly(): boolean {
    return isReadOnly(this.path);
  }

  get isClaimed(): boolean {
    return this.unlock !== undefined;
  }

  /** Makes this the project's one writer, or says why it cannot be. Call it before long work that will be kept. */
  claim(): void {
    if (this.unlock) return;
    const { path, db: reader } = this;
    onFile(path, 'written', () => accessForWriting(path));
    const unlock = onProject(path, 'written', () => lockForWriting(path));
    try {
      if (reader?.inTransaction) reader.exec('COMMIT');
      this.db = onProject(path, OPENED, () => openToWrite(path));
    } catch (error) {
      unlock();
      throw error;
    }
    this.unlock = unlock;
    this.statements.clear();
    reader?.close();
  }

  close(): void {
    this.db.close();
    this.unlock?.();
    this.unlock = undefined;
  }

  /** All the changes are kept, or none. */
  write<T>(change: () => T): T {
    if (!this.db.open) throw new InputError(`${this.path} has been closed.`);
    this.claim();
    return this.db.inTransaction ? change() : onProject(this.path, 'written', this.db.transaction(change).immediate);
  }

  /** For tables.ts. A statement that changes anything belongs within `write`. */
  query<Row>(sql: string, values: unknown[] = []): Row[] {
    const run = (): Row[] => {
      const statement = this.statements.get(sql) ?? this.db.prepare(sql);
      this.statements.set(sql, statement);
      if (statement.reader) return statement.all(values) as Row[];
      statement.run(values);
      return [];
    };
    return onProject(this.path, sql.startsWith('SELECT') ? 'read' : 'written', run);
  }

  /** The copy is whole or absent, and is of this moment even while a study runs. It may replace a closed project. */
  saveCopy(path: string): void {
    if (isOfOpenProject(path)) throw new InputError(`${path} is the open project itself.`);
    if (onFile(path, 'written', () => sparedAs(path, [])) !== ANY_PROJECT) requireWritable(path);
    onFile(path, 'written', () => accessForWriting(path));
    const [target, unlock] = [resolve(targetOf(path)), onProject(path, 'written', () => lockForWriting(path))];
    const fill = (part: string): void => {
      if (this.db.inTransaction) this.db.exec('COMMIT');
      this.db.prepare('VACUUM INTO ?').run(part);
      new Database(part).exec('PRAGMA journal_mode = WAL').close();
      // A log that the older project left would be played into the copy.
      for (const end of ['-wal', '-shm', '-journal']) rmSync(target + end, { force: true });
    };
    try {
      onFile(path, 'written', () => replaceFile(target, fill));
    } finally {
      unlock();
    }
  }
}
