/** Full disks, read-only files, second instances and damage: a clear message, and the file no worse. */
import { execFile } from 'node:child_process';
import {
  chmodSync,
  copyFileSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { promisify } from 'node:util';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { InputError } from '../../core/io/errors.ts';
import { readInput, writeWhole } from '../../core/io/files.ts';
import { seeded } from '../../core/stats/random.ts';
import { Project } from '../../core/store/project.ts';
import { CLI } from '../support/harness.ts';
import { workspace } from '../support/workspace.ts';
import { appOn, refusal, SAMPLE, sample } from './sample.ts';

const refused = (cause) => ({ status: 1, stdout: '', stderr: expect.stringMatching(refusal(cause)) });

/** All that a project can be asked for. */
function contentsOf(path) {
  const project = new Project(path, { create: false });
  try {
    const studies = project.studies().map((stored) => {
      const [{ id }, runs] = [stored, project.runs(stored.id)];
      const fields = runs.map(({ number }) => project.fields(id, number));
      return [stored, runs, fields, project.inputs(id), project.cutNodes(id), project.analyses(id)];
    });
    return JSON.stringify([studies, project.campaigns(), project.items('report-cover')]);
  } finally {
    project.close();
  }
}

describe('a full disk', () => {
  test('stops a study, which keeps its runs and resumes', async () => {
    const { run, file } = sample();
    expect(await run('resume', { blocks: 70 })).toEqual(expect.objectContaining(refused('the disk is full')));
    const resumed = (await run('resume --json')).json();
    expect(resumed.reused).toBeGreaterThan(2);
    expect(resumed.potentialHeightM).toBeCloseTo(4.887, 2);
    expect(JSON.parse(contentsOf(file))[0].slice(0, 4)).toEqual(JSON.parse(contentsOf(sample().file))[0].slice(0, 4));
  });

  test('leaves an older file whole, where only a part of the new one fits', async () => {
    const { run, put, state } = sample();
    const older = put('r.html', 'An older report.');
    const before = state();
    expect(await run('report --study 1 --out r.html', { blocks: 70 })).toMatchObject(
      refused('r.html cannot be written'),
    );
    expect([readFileSync(older, 'utf8'), state()]).toEqual(['An older report.', before]);
  });

  test('leaves no empty project of its own naming', async () => {
    const { folder } = workspace();
    const before = readdirSync(folder);
    const args = ['-c', 'ulimit -f 1; exec "$@"', 'sh', process.execPath, CLI, 'run', 'study.json'];
    await expect(promisify(execFile)('sh', args, { cwd: folder })).rejects.toThrow(/the disk is full/);
    expect(readdirSync(folder)).toEqual(before);
  });

  test("ends the app's job with a message, and the job goes on once there is room", async () => {
    const { server, core } = appOn(sample().file);
    const [job, ended] = [{ kind: 'study', id: 5 }, vi.fn()];
    server.session.events = { ended, activity() {}, progress() {}, runs() {} };
    server.session.project.query('PRAGMA max_page_count = 1');
    core.enqueue(job);
    await vi.waitFor(() => expect(ended).toHaveBeenCalledWith(job, expect.stringMatching(/the disk is full/)), 60_000);
    server.session.project.query('PRAGMA max_page_count = 1000');
    core.enqueue(job);
    await vi.waitFor(() => expect(ended).toHaveBeenLastCalledWith(job, undefined), 60_000);
    expect(core.study(5).result.potentialHeightM).toBeCloseTo(4.887, 2);
  });
});

test.for([
  ['folder', 0o555, 0o666],
  ['project', 0o777, 0o444],
])('a read-only %s is read and exported, and refuses a study', async ([, folderMode, fileMode]) => {
  const { run, path, folder, file, state } = sample();
  // Nothing is read-only to root.
  const user = process.getuid() === 0 ? { uid: 65_534, gid: 65_534 } : {};
  mkdirSync(path('out'));
  for (const [each, mode] of [
    [path('out'), 0o777],
    [file, fileMode],
    [folder, folderMode],
  ])
    chmodSync(each, mode);
  onTestFinished(() => chmodSync(folder, 0o700));
  const before = state();
  expect(await run('resume', user)).toMatchObject(refused('p.highwater cannot be written: permission denied'));
  expect((await run('export runs --study 1 --out out/runs.csv', user)).stderr).toBe('');

  const inApp = `
    const { api } = new (await import(${JSON.stringify(new URL('../../core/api/server.ts', import.meta.url))})).CoreServer('p.highwater');
    const subject = { kind: 'study', id: 1 };
    api.keepReportCover(subject, api.reportCover(subject));
    await api.writeReport(subject, 'out/r.html', { unit: 'm' });
    await api.remove(subject).catch((error) => console.log(error.message));`;
  const args = ['--experimental-strip-types', '--input-type=module', '-e', inApp];
  const { stdout } = await promisify(execFile)(process.execPath, args, { cwd: folder, ...user });
  expect(stdout).toBe('p.highwater cannot be written: permission denied.\n');
  expect(readFileSync(path('out/runs.csv'), 'utf8')).toContain('4.861');
  expect(readFileSync(path('out/r.html'), 'utf8')).toContain('4.86 m');
  expect(state()).toEqual(before);
});

test('while the app has a project open, commands read it, and nothing else may change it', async () => {
  const { run, file, path, folder } = sample();
  const { core, server } = appOn(file);
  await core.remove({ kind: 'campaign', id: 1 });
  expect((await run('levels --study 1 --json')).json().totalM).toBe(5.36126708984375);
  expect((await run('export runs --study 1 --out runs.csv')).status).toBe(0);
  expect(await run('levels --study 2')).toMatchObject(refused('has no study 2'));
  expect(await run('resume')).toMatchObject(refused('is open in another Highwater'));

  symlinkSync(file, path('link.highwater'));
  const other = appOn(path('other.highwater'));
  other.core.project();
  await expect(other.core.openProject(path('link.highwater'))).rejects.toThrow(/open in another Highwater/);
  expect(() => other.core.saveCopy(file)).toThrow(/open project/);
  await core.openProject(path('link.highwater'));
  await Promise.all([server.close(), other.server.close()]);
  expect(readdirSync(folder).sort()).toEqual(['link.highwater', 'other.highwater', 'p.highwater', 'runs.csv']);
});

test('a reader sees one moment, and holds up no writer', async () => {
  const { run, file } = sample();
  const reader = new Project(file, { create: false });
  expect((await run('resume')).status).toBe(0);
  expect([reader.study(5).finished, reader.run(5, 3).state]).toEqual([false, 'pending']);
  reader.claim();
  expect([reader.study(5).finished, reader.run(5, 3).state]).toEqual([true, 'complete']);
  reader.close();
});

test('no file is written over a project, open or closed, whatever it is called', () => {
  const { file, path, put } = sample();
  copyFileSync(file, path('renamed.csv'));
  for (const each of [file, path('renamed.csv'), put('p.highwater-wal', 'a log')])
    expect(() => writeWhole(each, 'x')).toThrow(/it is a Highwater project/);
  rmSync(path('p.highwater-wal'));
  const project = new Project(file, { create: true });
  for (const use of [() => writeWhole(file, 'x'), () => writeWhole(`${file}-wal`, 'x'), () => readInput(file)])
    expect(use).toThrow(/it is the project itself/);
  project.close();
  expect(readFileSync(file).equals(readFileSync(SAMPLE))).toBe(true);
});

test('a copy saved over a project that was killed takes nothing from its log', () => {
  const { file, path } = sample();
  const [expected, killed] = [contentsOf(file), new Project(sample().file, { create: true })];
  killed.remove('study', 1);
  for (const end of ['', '-wal']) copyFileSync(killed.path + end, path(`copy.highwater${end}`));
  killed.close();
  const project = new Project(file, { create: false });
  project.saveCopy(path('copy.highwater'));
  project.close();
  expect(contentsOf(path('copy.highwater'))).toBe(expected);
});

describe('damage', () => {
  const cutShort = ({ file }) => writeFileSync(file, readFileSync(file).subarray(0, 50_000));
  const overwritten = ({ file }) => writeFileSync(file, readFileSync(file).fill(7, 4 * 4096, 9 * 4096));
  const edited = (sql) => (space) => space.edit(sql);

  test.for([
    ['is damaged: it is cut short', cutShort],
    ['is damaged: .*overwritten', overwritten],
    [
      'is damaged: run 3 of study 1 is not as it was saved',
      edited('UPDATE run SET peak_m = 4 WHERE study = 1 AND number = 3'),
    ],
    ['was saved by a newer Highwater', edited('PRAGMA user_version = 99')],
  ])('"%s", for readers, writers and the app', async ([cause, spoil]) => {
    const space = sample();
    spoil(space);
    const before = space.state();
    for (const line of ['levels --study 1', 'resume']) expect(await space.run(line)).toMatchObject(refused(cause));
    const { core } = appOn(sample().file);
    core.project();
    await expect(core.openProject(space.file)).rejects.toThrow(new RegExp(cause));
    expect(core.project().studies).toHaveLength(5);
    expect(space.state()).toEqual(before);
  });

  test.for([
    ["UPDATE study SET setting = '{', crc = NULL WHERE id = 1", 'study 1 cannot be read'],
    ["UPDATE run SET track = 'null', crc = NULL WHERE number = 2", 'run 2 of study 1 cannot be read'],
    ["UPDATE analysis SET document = '[1,', crc = NULL", 'an analysis of study 1 cannot be read'],
    ['UPDATE field SET peaks = zeroblob(length(peaks))', 'field 1 of study 1 is not as it was saved'],
    ['UPDATE field SET peaks = substr(peaks, 5), crc = NULL, blob_crc = NULL', 'the levels of run 1 of study 1'],
    ["UPDATE field SET hydrograph = x'00', crc = NULL, blob_crc = NULL", 'the levels of run 1 of study 1'],
    ['DELETE FROM field WHERE number = 3', 'the levels of run 3 of study 1 are missing'],
    ['DELETE FROM run WHERE number = 3', 'run 3 of study 1 is missing'],
    ['DELETE FROM input', 'study 1 has lost its mesh'],
    [
      "UPDATE file SET bytes = CAST(replace(bytes, '3', '4') AS BLOB)",
      'its copy of shelf.14 is not as it was imported',
    ],
  ])('%s', ([sql, cause]) => {
    const { edit, file, state } = sample();
    edit(sql);
    const before = state();
    expect(() => contentsOf(file)).toThrow(`is damaged: ${cause}`);
    expect(state()).toEqual(before);
  });

  test('a changed bit anywhere is refused, or changes nothing that is read', () => {
    const { file } = sample();
    const [sound, expected, random] = [readFileSync(file), contentsOf(file), seeded(3)];
    const trials = 200;
    let refusals = 0;
    for (let trial = 0; trial < trials; trial++) {
      const [bytes, at] = [Buffer.from(sound), Math.floor(random() * sound.length)];
      bytes[at] ^= 1 << Math.floor(8 * random());
      writeFileSync(file, bytes);
      try {
        expect(contentsOf(file) === expected, `byte ${at}`).toBe(true);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        refusals++;
      }
      expect(readFileSync(file).equals(bytes)).toBe(true);
    }
    expect(refusals).toBeGreaterThan(trials / 5);
  });
});
