import { readFileSync } from 'node:fs';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { reported } from '../../core/report/context.ts';
import { coverOf, keepCover } from '../../core/report/kept-cover.ts';
import { versionRows } from '../../core/report/sections/provenance.ts';
import { migrate } from '../../core/store/migrations.ts';
import { COVER, Project } from '../../core/store/project.ts';
import { campaignResult } from '../../core/study/campaign-result.ts';
import manifest from '../../package.json' with { type: 'json' };
import { scriptedAdcirc } from '../support/adcirc.ts';
import { sample } from './sample.ts';

function opened(file, onTestFinished) {
  const project = new Project(file, { create: false });
  onTestFinished(() => project.close());
  return project;
}
const madeBy = (project, id) => new Map(versionRows([reported(project, id)], '')).get('Runs made by');

test('the sample opens with its values', ({ onTestFinished }) => {
  const project = opened(sample().file, onTestFinished);
  expect(project.studies().map(({ finished }) => finished)).toEqual([true, true, true, true, false]);
  expect(reported(project, 1).result).toMatchObject({
    potentialHeightM: 4.86126708984375,
    levelM: 5.36126708984375,
    run: 3,
    failures: [{ number: 2, reason: 'A made-up failure.' }],
  });
  expect(project.fields(1, 3).peakFieldM[84]).toBe(5.36126708984375);
  expect(project.inputs(1).fort14.bytes).toHaveLength(5266);
  expect(project.analyses(1).sensitivity.rows[0].high.heightM).toBe(5.752141952514648);
  expect(campaignResult(project, 1).changes).toContainEqual(
    expect.objectContaining({ fromM: 5.539419651031494, toM: 5.610317707061768 }),
  );
});

test('the sample is reported without a change to it, and resumes', async () => {
  const { run, path, file } = sample();
  const before = readFileSync(file);
  expect((await run('report --study 1 --out r.html')).status).toBe(0);
  for (const words of ['A made-up shelf', '4.86 m', 'A made-up failure.', 'Runs made by'])
    expect(readFileSync(path('r.html'), 'utf8')).toContain(words);
  expect(readFileSync(file).equals(before)).toBe(true);
  const resumed = (await run('resume --json')).json();
  expect(resumed).toMatchObject({ name: 'Unfinished', reused: 2, simulations: 6, run: 3 });
  expect(resumed.potentialHeightM).toBeCloseTo(4.887, 2);
});

test('a project of the format before is read as it is, and brought up to date when written', async ({
  onTestFinished,
}) => {
  const { file, path } = sample();
  const old = new Database(path('old.highwater'));
  migrate(old, 2);
  old.prepare('ATTACH ? AS new').run(file);
  for (const table of ['file', 'study', 'input', 'run', 'field', 'campaign', 'analysis', 'item']) {
    const columns = old.pragma(`main.table_info(${table})`).map(({ name }) => name);
    old.exec(`INSERT INTO main.${table} SELECT ${columns} FROM new.${table}`);
  }
  old.exec('DETACH new; PRAGMA journal_mode = WAL').close();
  const before = readFileSync(path('old.highwater'));

  const project = opened(path('old.highwater'), onTestFinished);
  const { runs, result } = reported(project, 1);
  expect([result.levelM, madeBy(project, 1)]).toEqual([5.36126708984375, 'Highwater (version not recorded)']);
  expect(readFileSync(path('old.highwater')).equals(before)).toBe(true);

  const [{ number }] = project.addRuns(1, [{ model: 'adcirc', purpose: 'check', track: runs[0].track }]);
  project.endRun(1, number, { state: 'failed', reason: 'Half a letter: \ud83c' }, 'v56.0.0');
  expect(project.runs(1).slice(0, -1)).toEqual(runs);
  expect(madeBy(project, 1)).toBe(`Highwater (version not recorded), Highwater ${manifest.version}, ADCIRC v56.0.0`);
});

test('a deleted study or campaign takes its cover with it, and no other', ({ onTestFinished }) => {
  const project = opened(sample().file, onTestFinished);
  const cover = coverOf(project, { kind: 'study', id: 1 });
  for (const [kind, id] of [
    ['campaign', 1],
    ['study', 2],
    ['study', 5],
  ])
    keepCover(project, { kind, id }, cover);
  project.remove('study', 1);
  expect(project.items(COVER)).toHaveLength(3);
  project.remove('campaign', 1);
  expect(project.items(COVER).map(({ name }) => name.slice(0, 7))).toEqual(['study 5']);
});

test('a run of ADCIRC is kept with its version, even where it fails', async ({ onTestFinished }) => {
  const [{ run, file }, { bin }] = [sample(), scriptedAdcirc('crash')];
  await run('confirm --study 1 --adcirc-runs 1', { env: { ...process.env, HIGHWATER_ADCIRC: bin } });
  expect(opened(file, onTestFinished).makers(1).adcirc).toEqual(['v56.0.0']);
});
