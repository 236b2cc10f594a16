import { readdirSync, readFileSync } from 'node:fs';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { parseStudy } from '../../core/schema/study.ts';
import { Project } from '../../core/store/project.ts';
import { fileOf, shelfStudy } from '../support/basins.ts';
import { scratch } from '../support/harness.ts';

const open = (path) => new Project(path, { create: true });
const track = { bearingDeg: 1, offsetDeg: 2, speedMps: 3 };
const fields = {
  peakFieldM: Float32Array.of(1, Number.NaN),
  hydrograph: { intervalS: 480, levelM: Float32Array.of(0, 1) },
};

test('runs come back as they ended, from one file with no others beside it', () => {
  const { folder, path } = scratch();
  const first = open(path('a.highwater'));
  const id = first.addStudy(
    parseStudy(shelfStudy('fort.14'), 'study'),
    { mesh: { nodes: 2 } },
    { fort14: fileOf('mesh\r\n') },
  );
  first.addRuns(id, Array(4).fill({ model: 'builtin', purpose: 'search', track }));
  first.endRun(id, 3, { state: 'failed', reason: 'It blew up.' });
  first.endRun(id, 1, { state: 'complete', peakM: 1, ...fields });
  first.endRun(id, 2, { state: 'dry', ...fields });
  first.close();
  expect(readdirSync(folder)).toEqual(['a.highwater']);

  const again = open(path('a.highwater'));
  expect(again.runs(id)).toEqual(
    [
      { state: 'complete', peakM: 1, peakS: 480 },
      { state: 'dry' },
      { state: 'failed', reason: 'It blew up.' },
      { state: 'pending' },
    ].map((run, index) => ({ ...run, number: index + 1, model: 'builtin', purpose: 'search', track })),
  );
  expect([again.fields(id, 1), again.fields(id, 3)]).toEqual([fields, undefined]);
  expect(again.inputs(id)).toEqual({ fort14: fileOf('mesh\r\n') });
  again.close();
});

test('a second writer is refused, and a reader does not hold up the first', () => {
  const path = scratch().path('a.highwater');
  const project = open(path);
  expect(() => open(path)).toThrow(/open in another Highwater/);
  const viewer = new Database(path, { readonly: true });
  viewer.exec('BEGIN; SELECT * FROM study');
  expect(project.addStudy({}, {}, {})).toBe(1);
  viewer.close();
  project.close();
  open(path).close();
});

test('other files, other databases and newer projects are refused unchanged', () => {
  const { path, put } = scratch();
  new Database(path('other.db')).exec('CREATE TABLE mine (a)').close();
  open(path('newer.highwater')).close();
  new Database(path('newer.highwater')).exec('PRAGMA user_version = 999').close();
  for (const [file, message] of [
    [put('notes.txt', 'Notes, long enough to be taken for a header. '.repeat(9)), /cannot be opened as a project/],
    [path('other.db'), /not a Highwater project/],
    [path('newer.highwater'), /newer Highwater/],
  ]) {
    const before = readFileSync(file);
    expect(() => open(file)).toThrow(message);
    expect(readFileSync(file).equals(before)).toBe(true);
  }
});
