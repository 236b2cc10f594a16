import { expect, test } from 'vitest';
import { writeFort14 } from '../../core/mesh/fort14.ts';
import { parseStudy } from '../../core/schema/study.ts';
import { loadStudy } from '../../core/study/runner.ts';
import { lookUpSea } from '../../core/study/sea.ts';
import { usualSpeedsMps } from '../../core/study/storms.ts';
import { scratch } from '../support/harness.ts';

const studyAt = (lon, lat, extra = {}) =>
  parseStudy({ site: { lon, lat }, storm: { gradientWindMps: 70, outerRadiusKm: 1100 }, ...extra }, 'study');

test('the search takes in the fast storms of middle latitudes, in either hemisphere, but not for the paper', () => {
  expect([10, 40.7, -40.7, 55].map((lat) => usualSpeedsMps(studyAt(0, lat))[1])).toEqual([15, 27, 27, 27]);
  expect(usualSpeedsMps(studyAt(0, 40.7, { physics: { set: 'paper' } }))).toEqual([0, 15]);
  expect(usualSpeedsMps(studyAt(0, 40.7, { storm: { wind10m10MinMps: 20, rMaxKm: 60 } }))).toEqual([2, 14]);
});

test('a coast whose nearest tide station is far off still gets a tide', async () => {
  const { tide } = await lookUpSea(studyAt(119.9, -19.9));
  expect(tide.station.distanceKm).toBeGreaterThan(50);
  expect(tide.heightM).toBeGreaterThan(1);
});

test('feet are not taken for metres, nor metres for feet', async () => {
  const generated = { source: 'generated', radiusKm: 400, elementScale: 2 };
  const { mesh } = (await loadStudy(studyAt(-94.82, 29.27, { mesh: generated }))).problem;
  const { put } = scratch();
  const files = {
    m: put('m.14', writeFort14(mesh)),
    ft: put('ft.14', writeFort14({ ...mesh, depthM: mesh.depthM.map((depthM) => depthM / 0.3048) })),
  };
  const load = (file, unit) => loadStudy(studyAt(-94.82, 29.27, { mesh: { source: 'file', file, unit } }));
  await expect(load(files.ft, undefined)).rejects.toThrow(/read in metres, but .* in feet/);
  await expect(load(files.m, 'ft')).rejects.toThrow(/read in feet, but .* in metres/);
  expect((await load(files.ft, 'ft')).setting.site.depthM).toBeCloseTo(
    (await load(files.m, 'm')).setting.site.depthM,
    3,
  );
});
