/** The project file's format. Migrations are appended, never edited: released projects must open for ever. */
import Database from 'better-sqlite3';
import { InputError } from '../io/errors.ts';
import { APPLICATION_ID } from '../io/spared.ts';
import { damaged } from './faults.ts';

const MIGRATIONS = [
  `CREATE TABLE file (
    sha256 TEXT PRIMARY KEY,
    bytes BLOB NOT NULL
  ) STRICT;
  CREATE TABLE study (
    id INTEGER PRIMARY KEY,
    created TEXT NOT NULL,
    document TEXT NOT NULL,
    setting TEXT NOT NULL,
    -- For each node of the cut-down mesh, if there is one, its index in the whole: 32-bit integers.
    cut_nodes BLOB,
    finished INTEGER NOT NULL DEFAULT 0
  ) STRICT;
  CREATE TABLE input (
    study INTEGER NOT NULL REFERENCES study,
    role TEXT NOT NULL,
    name TEXT NOT NULL,
    sha256 TEXT NOT NULL REFERENCES file,
    PRIMARY KEY (study, role)
  ) STRICT;
  CREATE TABLE run (
    study INTEGER NOT NULL REFERENCES study,
    number INTEGER NOT NULL,
    track TEXT NOT NULL,
    model TEXT NOT NULL,
    state TEXT NOT NULL CHECK (state IN ('pending', 'complete', 'dry', 'failed')),
    peak_m REAL CHECK ((state = 'complete') = (peak_m IS NOT NULL)),
    reason TEXT CHECK ((state = 'failed') = (reason IS NOT NULL)),
    tide_m REAL,
    log TEXT,
    PRIMARY KEY (study, number)
  ) STRICT;
  -- Levels are little-endian 32-bit floats, NaN where dry.
  CREATE TABLE field (
    study INTEGER NOT NULL,
    number INTEGER NOT NULL,
    interval_s REAL NOT NULL,
    hydrograph BLOB NOT NULL,
    peaks BLOB NOT NULL,
    PRIMARY KEY (study, number),
    FOREIGN KEY (study, number) REFERENCES run
  ) STRICT`,
  `CREATE TABLE campaign (
    id INTEGER PRIMARY KEY,
    document TEXT NOT NULL,
    finished INTEGER NOT NULL DEFAULT 0
  ) STRICT;
  -- What was worked out from a finished study, such as its sensitivity.
  CREATE TABLE analysis (
    study INTEGER NOT NULL REFERENCES study,
    kind TEXT NOT NULL,
    document TEXT NOT NULL,
    PRIMARY KEY (study, kind)
  ) STRICT;
  -- What belongs to the project and to no study, such as a trained model or a hindcast.
  CREATE TABLE item (
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    about TEXT NOT NULL,
    bytes BLOB NOT NULL,
    PRIMARY KEY (kind, name)
  ) STRICT;
  ALTER TABLE study ADD member TEXT;
  ALTER TABLE study ADD evidence TEXT;
  ALTER TABLE run ADD purpose TEXT NOT NULL DEFAULT 'search' CHECK (purpose IN ('search', 'check', 'longer'));
  ALTER TABLE run ADD peak_s REAL;
  -- A JSON list of the peaks along the coast.
  ALTER TABLE run ADD coast_m TEXT`,
  `-- The versions that made a run.
  ALTER TABLE run ADD highwater TEXT;
  ALTER TABLE run ADD adcirc TEXT;
  -- Checksums, of a row's blobs and of the rest of it: see tables.ts. Rows from before this have none.
  ALTER TABLE study ADD blob_crc INTEGER;
  ALTER TABLE field ADD blob_crc INTEGER;
  ALTER TABLE item ADD blob_crc INTEGER;
  ALTER TABLE study ADD crc INTEGER;
  ALTER TABLE input ADD crc INTEGER;
  ALTER TABLE run ADD crc INTEGER;
  ALTER TABLE field ADD crc INTEGER;
  ALTER TABLE campaign ADD crc INTEGER;
  ALTER TABLE analysis ADD crc INTEGER;
  ALTER TABLE item ADD crc INTEGER`,
];

const versionOf = (db: Database.Database): number => db.pragma('user_version', { simple: true }) as number;

export const isCurrent = (db: Database.Database): boolean => versionOf(db) === MIGRATIONS.length;

export function migrate(db: Database.Database, version = MIGRATIONS.length): void {
  const applied = versionOf(db);
  if (applied === version) return;
  db.transaction(() => {
    for (const sql of MIGRATIONS.slice(applied, version)) db.exec(sql);
    db.pragma(`application_id = ${APPLICATION_ID}`);
    db.pragma(`user_version = ${version}`);
  })();
}

/** Every table, index, view and trigger, but for the statistics that a viewer may have gathered. */
function layoutOf(db: Database.Database): string {
  const sql = "SELECT type, name, sql FROM sqlite_schema WHERE NOT (type = 'table' AND name GLOB 'sqlite_stat?')";
  return db.prepare(`${sql} ORDER BY name`).raw().all().join().replace(/\s/g, '');
}

/** Refuses any other database, before a byte of it is changed. So no view or trigger of a stranger's is ever run. */
export function requireOurs(db: Database.Database, path: string): void {
  const [layout, version] = [layoutOf(db), versionOf(db)];
  if (layout && db.pragma('application_id', { simple: true }) !== APPLICATION_ID)
    throw new InputError(`${path} is not a Highwater project.`);
  if (version > MIGRATIONS.length) throw new InputError(`${path} was saved by a newer Highwater. Update to open it.`);
  const model = new Database(':memory:');
  migrate(model, Math.max(0, version));
  const expected = layoutOf(model);
  model.close();
  if (version < 0 || layout !== expected) throw damaged(path, 'its tables are not those that Highwater made');
}
