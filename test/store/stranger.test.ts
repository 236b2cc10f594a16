/** Nothing that a project or a deck holds can choose what is run, or where anything is written. */
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { settingsSchema } from '../../core/schema/settings.ts';
import { Project } from '../../core/store/project.ts';
import { closeProject } from '../../core/study/work-folder.ts';
import { DeckWriter } from '../../core/surge/adcirc/deck-writer.ts';
import { testCase } from '../../core/surge/adcirc/doctor.ts';
import { fileOf, fort15Text } from '../support/basins.ts';
import { appOn, sample } from './sample.ts';

const NAME = '../../out/$(touch ran)\\..\\.profile';

test('names in a project choose no path and enter no script', async () => {
  const { edit, file, path, folder } = sample();
  edit(`UPDATE input SET name = '../.profile', crc = NULL;
    UPDATE item SET name = '${NAME}', crc = NULL;
    UPDATE study SET crc = NULL, setting = json_set(setting, '$.mesh.name', '${NAME}'), document = json_set(
      document, '$.name', '${NAME}', '$.climate', '${NAME}', '$.mesh.file', '../escaped')`);
  const { core, server } = appOn(file);
  const { files } = await core.exportFiles(1, 'all', path('a/b/all'), {});
  await core.exportDeck(1, 3, path('a/b/deck'));
  await server.close();

  const [stem, deck] = [
    'out-touch-ran-profile-',
    ['README.txt', 'fort.13', 'fort.14', 'fort.15', 'fort.22.nc', 'run.sh'],
  ];
  expect(files.filter((each) => !each.startsWith(path(`a/b/all/${stem}`)))).toEqual([path('a/b/all/fort.14')]);
  const expected = ['a', 'a/b', 'a/b/all', 'a/b/deck', 'p.highwater', ...deck.map((name) => `a/b/deck/${name}`)];
  expect(readdirSync(folder, { recursive: true }).map(path).sort()).toEqual([...expected.map(path), ...files].sort());
  expect(readFileSync(path('a/b/deck/run.sh'), 'utf8')).not.toContain('touch');
});

test.for([
  ['CREATE TRIGGER lower AFTER UPDATE ON run BEGIN UPDATE run SET peak_m = 1, crc = NULL; END', /tables are not those/],
  ['ALTER TABLE item RENAME TO other; CREATE VIEW item AS SELECT * FROM other', /tables are not those/],
  ["UPDATE input SET role = '../run.sh', crc = NULL", /is damaged/],
  [`UPDATE study SET document = json_set(document, '$.adcirc', json('{"prefix": ["touch"]}')), crc = NULL`, /adcirc/],
])('refused: %s', async ([sql, cause]) => {
  const { edit, file, path } = sample();
  edit(sql);
  await expect(appOn(file).core.exportDeck(1, 3, path('deck'))).rejects.toThrow(cause);
  expect(existsSync(path('deck'))).toBe(false);
});

test('links that come with a project lead nothing to be made or removed elsewhere', () => {
  const { file, path, folder } = sample();
  mkdirSync(path('mine/0123456789abcdef'), { recursive: true });
  symlinkSync(path('mine/made'), `${file}-lock`);
  symlinkSync(path('mine'), `${file}-runs`);
  closeProject(new Project(file, { create: true }));
  expect(readdirSync(path('mine'))).toEqual(['0123456789abcdef']);
  expect(readdirSync(folder).sort()).toEqual(['mine', 'p.highwater', 'p.highwater-runs']);
});

test("a run's folder that a kill left is removed once no run waits for it", () => {
  const { file } = sample();
  mkdirSync(`${file}-runs/0123456789abcdef`, { recursive: true });
  let project = new Project(file, { create: true });
  const [{ number }] = project.addRuns(5, [{ model: 'adcirc', purpose: 'search', track: project.run(5, 1).track }]);
  closeProject(project);
  expect(existsSync(`${file}-runs/0123456789abcdef`)).toBe(true);
  project = new Project(file, { create: true });
  project.endRun(5, number, { state: 'failed', reason: 'It blew up.' });
  closeProject(project);
  expect(existsSync(`${file}-runs`)).toBe(false);
});

test('a fort.15 cannot send adcprep out of its folder', () => {
  const { problem, files } = testCase();
  const writerOf = (keys) => () => {
    const fort15 = fileOf(fort15Text({ END: `&TVWControl USE_TVW=T, ${keys} /` }));
    return new DeckWriter(problem, { ...files, fort15 }, settingsSchema.parse({}), 12);
  };
  expect(writerOf("TVW_file = 'fort.142'")().deck.text).toContain('fort.142');
  for (const keys of [
    "TVW_FILE='../../notes.txt'",
    "tvw_file=\n'..\\notes.txt'",
    "TVW_FILE='a', TVW_FILE(1:9)='../notes'",
    "TVW_,FI\nLE='../notes.txt'",
    "TVW_FILE='a''/../../notes.txt'",
    "TVW_FILE=1*'../notes.txt'",
  ])
    expect(writerOf(keys), keys).toThrow(/line 45: TVW_FILE must be a file's name in quotes, with no folder/);
});
