import { utimesSync } from 'node:fs';
import { expect, test } from 'vitest';
import { writeFort14 } from '../../core/mesh/fort14.ts';
import { parseStudy } from '../../core/schema/study.ts';
import { Previewer } from '../../core/study/preview.ts';
import { measurePace, runTimeOf } from '../../core/study/run-time.ts';
import { shelf, shelfStudy } from '../support/basins.ts';
import { scratch } from '../support/harness.ts';

function onShelf() {
  const { put } = scratch();
  const [file, previewer] = [put('fort.14', writeFort14(shelf())), new Previewer()];
  const preview = (extra = {}, storm = undefined) =>
    previewer.study({ ...parseStudy(shelfStudy(file, extra), 'The study'), ...(storm && { storm }) });
  return { put, file, preview };
}

test('the mesh is kept while the storm, ranges and search change, and read again when its file does', async () => {
  const { file, preview } = onShelf();
  const first = await preview();
  const tracks = { impactHour: 24, durationHours: 36, speedMps: [4, 6] };
  const second = await preview({ search: { runs: 9 }, tracks }, { climate: { sstC: 30 } });
  expect(second.prepared.problem).toBe(first.prepared.problem);
  expect(second.study.storm.gradientWindMps).toBeCloseTo(101, 0);
  expect(second.setting.storm.centralHpa).toBeLessThan(first.setting.storm.centralHpa);
  expect([second.setting.ranges.speedMps, second.usualRanges.speedMps]).toEqual([
    [4, 6],
    [2, 15],
  ]);
  expect((await preview({ water: { seaLevelRiseM: 0.5 } })).setting.stillWaterM).toBe(0.5);

  const before = await preview();
  utimesSync(file, 1, 1);
  expect((await preview()).prepared.inputs.fort14).not.toBe(before.prepared.inputs.fort14);
});

test('each refusal names the field that it concerns', async () => {
  const { put, file, preview } = onShelf();
  const mesh = { source: 'file', file };
  const cases = [
    ['site', { site: { lon: -60, lat: 28 } }],
    ['coast', { coast: { from: { lon: -60, lat: 28 }, to: { lon: -60, lat: 25 } } }],
    ['storm', { storm: { gradientWindMps: 140, outerRadiusKm: 100 } }],
    ['water.tide', { water: { tide: 'mhhw' } }],
    ['water.datum', { water: { datum: 'NAVD88' } }],
    ['mesh.mslAboveDatumM', { mesh: { ...mesh, datum: 'NAVD88' } }],
    ['mesh.fort15', { mesh: { ...mesh, fort15: put('fort.15', 'no deck\n') } }],
    ['search.prior.file', { search: { prior: { file: put('prior.csv', 'a,b\n1,2\n') } } }],
  ];
  for (const [field, extra] of cases) {
    const { faults, prepared } = await preview(extra);
    expect([faults.map((fault) => fault.field), prepared]).toEqual([[field], undefined]);
  }
});

test('the run time follows the work', async () => {
  const { preview } = onShelf();
  const timeOf = async (extra, studies = 1) =>
    runTimeOf((await preview(extra)).prepared, { updateS: 1e-6, runS: 0 }, { studies, threads: 1 });
  const search = { strategy: 'lhs', runs: 32, sweeps: false };
  const usual = await timeOf({ search });
  const ratio = async (...given) => (await timeOf(...given)).seconds[0] / usual.seconds[0];
  expect(usual.runs).toEqual([32, 32]);
  expect(await ratio({ search }, 3)).toBeCloseTo(3);
  expect(await ratio({ search, tracks: { impactHour: 24, durationHours: 72 } })).toBeCloseTo(2);
  expect(await ratio({ search: { ...search, strategy: 'paper' } })).toBeGreaterThan(2);
  expect((await timeOf({})).runs).toEqual([192, 320]);

  const { updateS } = await measurePace((await preview()).prepared);
  expect(updateS > 0 && Number.isFinite(updateS)).toBe(true);
});
