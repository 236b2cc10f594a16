import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import Database from 'better-sqlite3';
import { expect, test, vi } from 'vitest';
import { wrapDeg } from '../../core/geo/sphere.ts';
import { supportedInstructionSets } from '../../core/io/addon.ts';
import { basin, fort15Text, shelf } from '../support/basins.ts';
import { readCsv } from '../support/data.ts';
import { CLI } from '../support/harness.ts';
import { workspace } from '../support/workspace.ts';

test('run finds a track, whose height simulate gives again', async () => {
  const { run, put, folder } = workspace();
  const result = (await run('run study.json --json')).json();
  expect(result).toMatchObject({
    state: 'complete',
    datum: 'MSL',
    screeningEstimate: false,
    failures: [],
  });
  expect(Math.abs(result.onshoreDeg)).toBeLessThanOrEqual(5);
  expect(result.track.offsetDeg).toBeLessThan(0);
  expect(readdirSync(folder)).toContain('study.highwater');
  put('best.csv', `bearing_deg,offset_deg,speed_mps\n${Object.values(result.track).join()}`);
  expect((await run('simulate study.json --tracks best.csv --json')).json().runs).toMatchObject([
    { state: 'complete', peakM: result.potentialHeightM },
  ]);
  expect((await run('run study.json --strategy paper --json')).json()).toMatchObject({
    simulations: 50,
    project: 'study-2.highwater',
  });
});

test('a study mirrored across the equator, or moved across 180°, gives the same height', async () => {
  const heightOf = async (change, site) => {
    const mesh = shelf();
    const { run } = workspace({ ...mesh, ...change(mesh) }, { site });
    return (await run('run study.json --json')).json().potentialHeightM;
  };
  const heightM = await heightOf(() => ({}), { lon: -60, lat: 25 });
  // The mirrored sea lies on real land, which must not matter.
  const mirroredM = await heightOf(({ lat }) => ({ lat: lat.map((north) => -north) }), { lon: -60, lat: -25 });
  const movedM = await heightOf(({ lon }) => ({ lon: lon.map((east) => wrapDeg(east + 240)) }), { lon: 180, lat: 25 });
  for (const otherM of [mirroredM, movedM]) expect(Math.abs(otherM / heightM - 1)).toBeLessThan(0.005);
});

test('a killed study resumes to the same result, on other threads and without its files', async () => {
  const { run, path, folder } = workspace(shelf(undefined, 8000));
  const whole = (await run('run study.json --seed 5 --project whole.highwater --json')).json();
  const child = spawn(
    process.execPath,
    [CLI, ...'run study.json --seed 5 --threads 1 --project cut.highwater'.split(' ')],
    { cwd: folder },
  );
  await vi.waitFor(
    () => {
      const db = new Database(path('cut.highwater'), { readonly: true });
      const finished = db.prepare("SELECT count(*) FROM run WHERE state = 'complete'").pluck().get();
      db.close();
      expect(finished).toBeGreaterThan(70);
    },
    { timeout: 200_000, interval: 10 },
  );
  child.kill('SIGKILL');
  await once(child, 'exit');
  rmSync(path('fort.14'));

  const { reused, ...resumed } = (await run('resume --project cut.highwater --json')).json();
  expect(resumed).toEqual({ ...whole, project: 'cut.highwater' });
  expect(reused).toBeGreaterThan(70);
  expect(reused).toBeLessThan(whole.simulations);
  expect(existsSync(path('cut.highwater-wal'))).toBe(false);
});

test('simulate writes fields, hydrographs and snapshots that agree', async () => {
  const { run, path } = workspace();
  const { runs, site } = (
    await run('simulate study.json --tracks tracks.csv --fields f --hydrographs h --snapshots s --every 12 --json')
  ).json();
  expect(runs[0].peakM).toBeGreaterThan(3 * runs[1].peakM);
  expect(readCsv(path('f/1.csv'))[site.node - 1]).toEqual({
    node: site.node,
    peak_m: expect.closeTo(runs[0].peakM, 3),
  });
  const hydrograph = readCsv(path('h/1.csv'));
  expect(Math.max(...hydrograph.map((row) => row.level_m))).toBeCloseTo(runs[0].peakM, 1);
  expect(readCsv(path('s/1.csv'))[site.node - 1].level_m_hour_24).toBe(
    hydrograph.find((row) => row.hour === 24).level_m,
  );
});

test('every instruction set gives the same heights', async () => {
  const { run } = workspace();
  const heights = [];
  for (const set of supportedInstructionSets())
    heights.push(
      (await run('simulate study.json --tracks tracks.csv --json', { HIGHWATER_SIMD: set })).json().runs[0].peakM,
    );
  for (const heightM of heights) expect(Math.abs(heightM / heights[0] - 1)).toBeLessThan(0.001);
});

test("a deck's initial level is still water, not surge", async () => {
  const { run, put } = workspace();
  put('fort.15', fort15Text({ NWP: '1\nsea_surface_height_above_geoid' }));
  put('fort.13', 'a\n496\n1\nsea_surface_height_above_geoid\nm\n1\n1.5\nsea_surface_height_above_geoid\n0\n');
  const result = (await run('run study.json --fort15 fort.15 --fort13 fort.13 --runs 8 --json')).json();
  expect(result).toMatchObject({
    stillWaterM: 1.5,
    levelM: expect.closeTo(result.potentialHeightM + 1.5, 6),
    simulations: 8,
  });
  expect(result.notes.join()).toMatch(/does not use these parts of the fort.15/);
});

test('a site on land has a flood depth, or is dry with no height', async () => {
  const slope = (riseM) =>
    basin({
      lengthM: 200_000,
      widthM: 100_000,
      sizeM: 4000,
      centre: { lon: -60, lat: 24.6 },
      depth: (_, y) => (y < 40_000 ? 2 + (40_000 - y) / 4000 : -riseM),
    });
  const flooded = (await workspace(slope(1)).run('run study.json --runs 16 --json')).json();
  expect(flooded.floodDepthM).toBeCloseTo(flooded.levelM - 1, 6);
  expect((await workspace(slope(30)).run('run study.json --runs 16 --json')).json()).toMatchObject({
    state: 'dry',
    potentialHeightM: null,
    track: null,
  });
});

test('runs that blow up are recorded as failed, and give no height', async () => {
  const gale = '--gradient-wind 140 --outer-radius 4000 --drag-limit 0.01 --set physics.windReduction=1';
  const { status, json } = await workspace().run(
    `run study.json ${gale} --bearing=0 --offset=-0.6 --speed=4:8 --runs 4 --json`,
  );
  expect(status).toBe(1);
  expect(json()).toMatchObject({ state: 'failed', potentialHeightM: null });
  expect(json().failures[0].reason).toMatch(/blew up/);
});

test('bad input gets one clear line, and the project is not touched', async () => {
  const { run, put, path } = workspace();
  await run('run study.json --runs 4 --project p.highwater');
  const before = readFileSync(path('p.highwater'));
  put('bad.14', readFileSync(path('fort.14'), 'utf8').replace(/^(3 \S+ \S+) \S+/m, '$1 x'));
  put('bad.json', '{"site": {"lon": 1, "lat": 20}, "storm": {"vmax": 50}}');
  for (const [line, message] of [
    ['study.json --mesh bad.14', /bad.14, line 5: expected the node's depth/],
    ['study.json --mesh none.14', /none.14 cannot be read: no such file/],
    ['miami --mesh fort.14', /too far from the water/],
    ['--site=-97.5,35.5 --gradient-wind 70 --outer-radius 1200', /too far from the water/],
    ['miami --gradient-wind 300', /gradientWindMps must be a number from 15 to 140, not 300/],
    ['miami --outer-radius 120', /No cyclone has/],
    ['--site=103.8,1.3 --gradient-wind 70 --outer-radius 1200', /equator/],
    [
      '--site=146.82,-19.25 --gradient-wind 70 --outer-radius 1200 --drag powell',
      /Powell's drag law is for storms north/,
    ],
    ['miami --relief fort.14', /--datum MSL --unit m/],
    ['miami --relief fort.14 --datum NAVD88 --unit m', /--msl-above-datum/],
    ['bad.json', /bad.json: storm: .*"vmax".*exactly one of gradientWindMps/],
    ['atlantis', /neither a preset/],
  ]) {
    const { status, stdout, stderr } = await run(`run ${line} --project p.highwater --json`);
    expect([status, stdout, stderr.trim().split('\n').length], line).toEqual([1, '', 1]);
    expect(stderr).toMatch(message);
  }
  expect(readFileSync(path('p.highwater')).equals(before)).toBe(true);
});

test('mesh generate writes a mesh that mesh check passes', async () => {
  const { run } = workspace();
  const made = (await run('mesh generate --site=-82.46,27.94 --out tampa.14 --json')).json();
  expect((await run('mesh check tampa.14 --json')).json()).toMatchObject({
    nodes: made.nodes,
    elements: made.elements,
    depthM: { min: 1 },
    faults: [],
  });
});
