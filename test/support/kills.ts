/** Kills commands at random moments, and checks that nothing was lost. */
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  watch,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import Database from 'better-sqlite3';
import { writeFort14 } from '../../core/mesh/fort14.ts';
import { seeded } from '../../core/stats/random.ts';
import { Project } from '../../core/store/project.ts';
import { shelf, shelfStudy } from './basins.ts';
import { windTable } from './wind-table.ts';

const CLI = join(import.meta.dirname, '..', '..', 'out', 'cli.js');
const PROJECT = 'p.highwater';
const OLDER = 'An older file of this name.\n';

/** `from` says that it starts from the finished study. `older` are files that it will replace. */
export const JOBS = {
  study: { line: 'run study.json --runs 32 --threads 1', resumes: true },
  campaign: { line: 'campaign study.json --seeds 2 --runs 8 --strategy lhs --shortcut --threads 1', resumes: true },
  'mesh import': { line: 'run large.json --threads 1', from: true, resumes: true },
  'winds train': { line: 'winds train winds.csv --trees 20 --threads 1', from: true },
  export: { line: 'export all --out out', from: true, older: ['out/study-runs.csv', 'out/study-fields.nc'] },
  deck: { line: 'deck --out deck', from: true },
  report: { line: 'report --out r.html --out r.pdf --title Checked', from: true, older: ['r.html', 'r.pdf'] },
};

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => statSync(join(folder, name)).isFile())
    .sort();

/** Every row, but for what holds the time. */
function rowsOf(path) {
  const db = new Database(path);
  const tables = ['file', 'study', 'input', 'run', 'field', 'campaign', 'analysis', 'item'];
  const rows = tables.map((table) => db.prepare(`SELECT * FROM ${table} ORDER BY 1, 2`).all());
  db.close();
  return rows.map((table) => table.map(({ created: _, crc: __, ...row }) => row));
}

/** The runs that have ended, by study. Reading them checks them. */
function endedRuns(path) {
  if (!existsSync(path)) return [];
  const project = new Project(path, { create: false });
  try {
    return project.studies().map(({ id }) => project.runs(id).filter(({ state }) => state !== 'pending'));
  } finally {
    project.close();
  }
}

/** These hold the time at which they were written. */
const WHOLE = {
  pdf: (bytes) => /%%EOF\s*$/.test(bytes.toString('latin1', bytes.length - 20)),
  html: (bytes) => /<\/html>\s*$/.test(bytes.toString('latin1', bytes.length - 20)),
  xlsx: (bytes) => bytes.readUInt32LE(bytes.length - 22) === 0x06054b50,
  nc: (bytes, expected) => bytes.length === expected.length,
};
const isWhole = (name, bytes, expected) => (WHOLE[name.split('.').at(-1)] ?? ((a, b) => a.equals(b)))(bytes, expected);

/**
 * Runs a command, and notes when each file in its folder changes. With `kill`, it is killed so long after so many of
 * those changes. A time alone would nearly always fall before the writing or after it.
 */
async function launch(folder, line, kill?) {
  let [changes, startMs, seen] = [0, performance.now(), []];
  const stop = () => {
    if (kill.looks) seen = endedRuns(join(folder, PROJECT));
    child.kill('SIGKILL');
  };
  let timer;
  const arm = () => {
    if (changes === kill?.changes) timer = kill.delayMs < 1 ? stop() : setTimeout(stop, kill.delayMs);
  };
  const watchers = ['.', 'out', 'deck'].map((name) =>
    watch(join(folder, name), () => {
      changes++;
      arm();
    }),
  );
  const child = spawn(process.execPath, [CLI, ...line.split(' '), '--project', PROJECT, '--json'], { cwd: folder });
  arm();
  const [[status], stdout, stderr] = await Promise.all([once(child, 'close'), text(child.stdout), text(child.stderr)]);
  clearTimeout(timer);
  for (const watcher of watchers) watcher.close();
  return { status, stdout, stderr, changes, seen, tookMs: performance.now() - startMs };
}

async function finished(folder, line) {
  const ended = await launch(folder, line);
  assert.equal(ended.status, 0, `${line}\n${ended.stderr}`);
  // The files are compared on the disk.
  const { reused, files: _, ...answer } = JSON.parse(ended.stdout);
  return { ...ended, reused, answer };
}

/** Returns the way to kill one of JOBS, which says where the kill fell, or throws if anything was lost. */
export async function killer(root, seed) {
  const [work, inputs, random] = [join(root, 'work'), join(root, 'inputs'), seeded(seed)];
  for (const name of ['out', 'deck']) mkdirSync(join(inputs, name), { recursive: true });
  const storm = (gradientWindMps) => ({ gradientWindMps, outerRadiusKm: 1200 });
  const oneTrack = { bearingDeg: 0, offsetDeg: -0.3, speedMps: 6, impactHour: 1, durationHours: 2 };
  const tracks = { impactHour: 8, durationHours: 12 };
  for (const [name, content] of Object.entries({
    'fort.14': writeFort14(shelf(undefined, 30_000)),
    'large.14': writeFort14(shelf(undefined, 5000)),
    'study.json': JSON.stringify(shelfStudy('fort.14', { tracks, climates: { now: storm(70), later: storm(75) } })),
    'large.json': JSON.stringify(shelfStudy('large.14', { tracks: oneTrack })),
    'winds.csv': windTable(),
  }))
    writeFileSync(join(inputs, name), content);

  const lay = ({ from, older = [] }) => {
    rmSync(work, { recursive: true, force: true });
    cpSync(inputs, work, { recursive: true });
    if (from) cpSync(join(root, PROJECT), join(work, PROJECT));
    for (const name of older) writeFileSync(join(work, name), OLDER);
  };
  const read = (name) => readFileSync(join(work, name));
  const wholes = new Map();
  const wholeOf = async (job) => {
    if (!wholes.has(job)) {
      lay(job);
      const whole = await finished(work, job.line);
      const [files, path] = [new Map(filesIn(work).map((name) => [name, read(name)])), join(work, PROJECT)];
      wholes.set(job, { ...whole, files, rows: rowsOf(path), runs: endedRuns(path) });
    }
    return wholes.get(job);
  };
  const { runs: firstRuns } = await wholeOf(JOBS.study);
  cpSync(join(work, PROJECT), join(root, PROJECT));

  const requireWholeFiles = ({ older = [] }, whole, mayBeOlder) => {
    for (const name of older) assert(existsSync(join(work, name)), `${name} is gone`);
    for (const name of filesIn(work).filter((each) => !each.includes('.highwater'))) {
      const isOlder = mayBeOlder && read(name).toString('latin1', 0, 99) === OLDER;
      assert(isOlder || isWhole(name, read(name), whole.files.get(name)), `${name} is not whole`);
    }
  };

  return async (name) => {
    const job = JOBS[name];
    const whole = await wholeOf(job);
    let killed;
    // A command that ends before its kill is no trial.
    do {
      lay(job);
      const kill =
        random() < 0.25
          ? { changes: 0, delayMs: random() * whole.tookMs }
          : { changes: 1 + Math.floor(random() * whole.changes), delayMs: random() < 0.7 ? 0 : 20 * random() };
      killed = await launch(work, job.line, { ...kill, looks: job.resumes && random() < 0.5 });
      assert(!killed.status, killed.stderr);
    } while (killed.status === 0);

    const leftPart = readdirSync(work, { recursive: true }).some((each) => each.includes('.part'));
    requireWholeFiles(job, whole, true);
    // A copy is read, so that the next command meets all that the kill left.
    const copy = mkdtempSync(join(root, 'copy-'));
    for (const each of readdirSync(work)) if (each.startsWith(PROJECT)) cpSync(join(work, each), join(copy, each));
    const [kept, before] = [endedRuns(join(copy, PROJECT)), job.from ? firstRuns : []];
    for (const known of [before, killed.seen])
      for (const [study, runs] of known.entries())
        for (const run of runs)
          assert.deepEqual(
            kept[study].find(({ number }) => number === run.number),
            run,
          );

    const isStored = job.resumes && kept.length > before.length;
    const deck = filesIn(join(work, 'deck')).filter((each) => !each.includes('.part'));
    if (deck.includes('fort.15'))
      assert.equal(deck.length, [...whole.files.keys()].filter((each) => each.startsWith('deck')).length);
    // A deck's folder must be empty.
    for (const each of deck) rmSync(join(work, 'deck', each));
    const again = await finished(work, isStored ? 'resume' : job.line);
    assert.deepEqual(again.answer, whole.answer);
    if (isStored) {
      const found = kept.slice(before.length).flat();
      assert.equal(again.reused, found.filter(({ purpose }) => purpose === 'search').length);
    }
    assert.deepEqual(filesIn(work), [...whole.files.keys()]);
    assert.deepEqual(rowsOf(join(work, PROJECT)), whole.rows);
    requireWholeFiles(job, whole, false);
    return { isStored, leftPart, runsKept: kept.flat().length - before.flat().length };
  };
}
