/** A project: one SQLite file with its studies, their input files, and every run. Each change is committed at once. */
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import Database from 'better-sqlite3';
import { InputError, messageOf } from '../io/errors.ts';
import type { InputFile } from '../io/files.ts';
import type { Run, RunModel, Setting, Track } from '../schema/results.ts';
import { parseStudy, type Study } from '../schema/study.ts';
import type { DeckFiles } from '../surge/adcirc/deck-writer.ts';
import type { RunFields, RunResult } from '../surge/model.ts';
import { migrate, requireOurs } from './migrations.ts';
import { lockForWriting } from './writer-lock.ts';

/** The files that a study needs, as imported or generated. */
export type StudyInputs = DeckFiles;

export interface StoredStudy {
  id: number;
  created: string;
  study: Study;
  setting: Setting;
  finished: boolean;
}

interface RunRow {
  number: number;
  track: string;
  model: RunModel;
  state: Run['state'];
  peak_m: number;
  reason: string;
  tide_m: number | null;
  log: string | null;
}

const bytesOf = (array: Float32Array | Int32Array): Uint8Array =>
  new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
const bufferOf = (bytes: Uint8Array): ArrayBuffer => new Uint8Array(bytes).buffer;

export class Project {
  readonly path: string;
  private readonly db: Database.Database;
  private readonly unlock: () => void;

  constructor(path: string, { create }: { create: boolean }) {
    if (!create && !existsSync(path)) throw new InputError(`${path} does not exist.`);
    this.path = path;
    let [db, unlock]: [Database.Database?, (() => void)?] = [];
    try {
      db = new Database(path);
      requireOurs(db, path);
      unlock = lockForWriting(path);
      // With a write-ahead log, readers never hold up the study. SQLite removes the log on closing.
      db.pragma('journal_mode = WAL');
      db.pragma('synchronous = FULL');
      migrate(db);
    } catch (error) {
      db?.close();
      unlock?.();
      throw error instanceof InputError
        ? error
        : new InputError(`${path} cannot be opened as a project: ${messageOf(error)}.`);
    }
    this.db = db;
    this.unlock = unlock;
  }

  close(): void {
    this.db.close();
    this.unlock();
  }

  addStudy(study: Study, setting: Setting, inputs: StudyInputs, cutNodes?: Int32Array): number {
    return this.write(() => {
      const { lastInsertRowid: id } = this.db
        .prepare('INSERT INTO study (created, document, setting, cut_nodes) VALUES (?, ?, ?, ?)')
        .run(
          new Date().toISOString(),
          JSON.stringify(study),
          JSON.stringify(setting),
          cutNodes ? bytesOf(cutNodes) : null,
        );
      for (const [role, file] of Object.entries(inputs) as [string, InputFile | undefined][]) {
        if (!file) continue;
        const sha256 = createHash('sha256').update(file.bytes).digest('hex');
        this.db.prepare('INSERT OR IGNORE INTO file VALUES (?, ?)').run(sha256, file.bytes);
        this.db.prepare('INSERT INTO input VALUES (?, ?, ?, ?)').run(id, role, file.name, sha256);
      }
      return Number(id);
    });
  }

  /** Oldest first. */
  studies(): StoredStudy[] {
    type Row = { id: number; created: string; document: string; setting: string; finished: number };
    return this.read<Row>('SELECT id, created, document, setting, finished FROM study ORDER BY id').map((row) => ({
      id: row.id,
      created: row.created,
      study: parseStudy(JSON.parse(row.document), this.path),
      setting: JSON.parse(row.setting) as Setting,
      finished: row.finished === 1,
    }));
  }

  study(id: number): StoredStudy {
    const found = this.studies().find((stored) => stored.id === id);
    if (!found) throw new InputError(`${this.path} has no study ${id}.`);
    return found;
  }

  inputs(study: number): StudyInputs {
    const rows = this.read<InputFile & { role: string }>(
      'SELECT role, name, bytes FROM input JOIN file USING (sha256) WHERE study = ?',
      study,
    );
    return Object.fromEntries(rows.map(({ role, name, bytes }) => [role, { name, bytes }])) as unknown as StudyInputs;
  }

  cutNodes(study: number): Int32Array | undefined {
    const [{ cut_nodes: bytes }] = this.read<{ cut_nodes: Uint8Array | null }>(
      'SELECT cut_nodes FROM study WHERE id = ?',
      study,
    );
    return bytes ? new Int32Array(bufferOf(bytes)) : undefined;
  }

  /** Adds a batch as pending, so that a resumed study runs just the tracks that this one would have. */
  addRuns(study: number, model: RunModel, tracks: Track[]): void {
    const insert = this.db.prepare(
      "INSERT INTO run SELECT @study, coalesce(max(number), 0) + 1, @track, @model, 'pending', NULL, NULL, NULL, NULL FROM run WHERE study = @study",
    );
    this.write(() => {
      for (const track of tracks) insert.run({ study, model, track: JSON.stringify(track) });
    });
  }

  endRun(study: number, number: number, result: RunResult): void {
    this.write(() => {
      const {
        peakM = null,
        reason = null,
        tideM = null,
        log = null,
      } = result as Partial<Record<string, number | string>>;
      this.db
        .prepare('UPDATE run SET state = ?, peak_m = ?, reason = ?, tide_m = ?, log = ? WHERE study = ? AND number = ?')
        .run(result.state, peakM, reason, tideM, log, study, number);
      if (result.state === 'failed') return;
      const { hydrograph, peakFieldM } = result;
      this.db
        .prepare('INSERT INTO field VALUES (?, ?, ?, ?, ?)')
        .run(study, number, hydrograph.intervalS, bytesOf(hydrograph.levelM), bytesOf(peakFieldM));
    });
  }

  finish(study: number): void {
    this.write(() => this.db.prepare('UPDATE study SET finished = 1 WHERE id = ?').run(study));
  }

  /** Takes a study up again with another document, such as one that asks for ADCIRC. */
  revise(id: number, study: Study): void {
    this.write(() =>
      this.db.prepare('UPDATE study SET document = ?, finished = 0 WHERE id = ?').run(JSON.stringify(study), id),
    );
  }

  /** Makes a study's failed runs pending again, and returns how many there were. */
  retryFailed(study: number): number {
    return this.write(() => {
      const { changes } = this.db
        .prepare("UPDATE run SET state = 'pending', reason = NULL, log = NULL WHERE study = ? AND state = 'failed'")
        .run(study);
      if (changes > 0) this.db.prepare('UPDATE study SET finished = 0 WHERE id = ?').run(study);
      return changes;
    });
  }

  runs(study: number): Run[] {
    return this.read<RunRow>('SELECT * FROM run WHERE study = ? ORDER BY number', study).map(
      ({ number, model, state, ...row }) => {
        const run = { number, model, track: JSON.parse(row.track) as Track };
        if (state === 'complete') return { ...run, state, peakM: row.peak_m, tideM: row.tide_m ?? undefined };
        return state === 'failed'
          ? { ...run, state, reason: row.reason, log: row.log ?? undefined }
          : { ...run, state };
      },
    );
  }

  /** On the run's own mesh. A pending or failed run has none. */
  fields(study: number, number: number): RunFields | undefined {
    type Row = { interval_s: number; hydrograph: Uint8Array; peaks: Uint8Array };
    const [row] = this.read<Row>('SELECT * FROM field WHERE study = ? AND number = ?', study, number);
    return (
      row && {
        peakFieldM: new Float32Array(bufferOf(row.peaks)),
        hydrograph: { intervalS: row.interval_s, levelM: new Float32Array(bufferOf(row.hydrograph)) },
      }
    );
  }

  private read<Row>(sql: string, ...parameters: number[]): Row[] {
    return this.explained('read', () => this.db.prepare<number[], Row>(sql).all(...parameters));
  }

  private write<T>(change: () => T): T {
    return this.explained('written', this.db.transaction(change));
  }

  private explained<T>(verb: string, operation: () => T): T {
    try {
      return operation();
    } catch (error) {
      throw error instanceof Database.SqliteError
        ? new InputError(`${this.path} cannot be ${verb}: ${error.message}.`)
        : error;
    }
  }
}
