import { expect, test } from 'vitest';
import { HOUR_S } from '../../core/geo/units.ts';
import { stormAlong } from '../../core/storm/track.ts';
import { abridgesFairly, quickModel } from '../../core/surge/abridged.ts';
import { BuiltinModel } from '../../core/surge/builtin/model.ts';
import { timeOfPeakS } from '../../core/surge/model.ts';
import { PHYSICS, shelf, vortex } from '../support/basins.ts';

const mesh = shelf();
const problem = {
  mesh,
  physics: { ...PHYSICS, rampS: 24 * HOUR_S },
  durationS: 168 * HOUR_S,
  siteNode: mesh.nodeNear(0, 150_000),
};
const stormOf = ({ impactHour = 102, ...track }) =>
  stormAlong(
    vortex,
    { aim: { lon: -60, lat: 25 }, impactS: impactHour * HOUR_S, durationS: problem.durationS, forwardMotion: true },
    { bearingDeg: 10, offsetDeg: -0.3, speedMps: 6, ...track },
  );

test('an abridged run peaks as high as a whole one, and at the same hour, wherever in the run that is', async () => {
  const storms = [
    {},
    { speedMps: 14 },
    { impactHour: 40 },
    { impactHour: 160 },
    { bearingDeg: 80, offsetDeg: -1.8, speedMps: 1.5 },
  ].map(stormOf);
  const [quick, whole] = [quickModel(problem), new BuiltinModel(problem)];
  expect(quick.updates / whole.updates).toBeCloseTo(64 / 168);
  const [abridged, full] = [await quick.run(storms), await whole.run(storms)];
  for (const [at, { peakM, hydrograph }] of abridged.entries()) {
    expect(peakM / full[at].peakM, `storm ${at}`).toBeCloseTo(1, 2);
    expect(Math.abs(timeOfPeakS(hydrograph) - timeOfPeakS(full[at].hydrograph))).toBeLessThan(HOUR_S);
    expect(hydrograph.levelM).toHaveLength(full[at].hydrograph.levelM.length);
    expect(hydrograph.levelM.filter(Number.isFinite)).toHaveLength((64 * HOUR_S) / hydrograph.intervalS + 1);
  }
});

test('a storm that stands still is run while it is at its strongest', async () => {
  const storms = [20, -20].map((intensityChangeMps) => stormOf({ speedMps: 0, intensityChangeMps }));
  const [abridged, full] = [await quickModel(problem).run(storms), await new BuiltinModel(problem).run(storms)];
  for (const [at, { peakM }] of abridged.entries()) expect(peakM / full[at].peakM).toBeCloseTo(1, 1.5);
});

test('a trial passes the cut on an open shelf, and fails it where the sea takes days to arrive', async () => {
  const storms = [stormOf({}), stormOf({ speedMps: 0, offsetDeg: -0.4 })];
  const sluggish = { ...problem, physics: { ...problem.physics, friction: { coefficient: 30 } } };
  expect(await abridgesFairly(problem, storms, 0.01, {})).toBe(true);
  expect(await abridgesFairly(sluggish, storms, 0.01, {})).toBe(false);
});

test('along a coast, the run is long enough for a slow storm to pass every site', async () => {
  const coast = { ...problem, coastNodes: [-140_000, 140_000].map((east) => mesh.nodeNear(east, 150_000)) };
  const storms = [stormOf({ bearingDeg: 80, offsetDeg: 0, speedMps: 2 })];
  const [[abridged], [full]] = [await quickModel(coast).run(storms), await new BuiltinModel(coast).run(storms)];
  expect(abridged.hydrograph.levelM.filter(Number.isFinite).length).toBeLessThan(0.7 * full.hydrograph.levelM.length);
  for (const [at, peakM] of abridged.coastM.entries()) expect(peakM / full.coastM[at]).toBeCloseTo(1, 1.7);
});

test('a short run is left whole', () => {
  const short = { ...problem, durationS: 72 * HOUR_S };
  expect(quickModel(short).updates).toBe(new BuiltinModel(short).updates);
});
