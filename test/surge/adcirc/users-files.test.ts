/** What ADCIRC is given for a user's mesh, and what is made of its answer. */
import { readFileSync } from 'node:fs';
import h5 from 'h5wasm/node';
import { expect, test } from 'vitest';
import { extent } from '../../../core/geo/units.ts';
import { readFort14, writeFort14 } from '../../../core/mesh/fort14.ts';
import { settingsSchema } from '../../../core/schema/settings.ts';
import { DeckWriter } from '../../../core/surge/adcirc/deck-writer.ts';
import { testCase } from '../../../core/surge/adcirc/doctor.ts';
import { airSampler } from '../../../core/surge/adcirc/forcing.ts';
import { readMaxele } from '../../../core/surge/adcirc/outputs.ts';
import { fileOf, fort15Text } from '../../support/basins.ts';
import { scratch } from '../../support/harness.ts';
import { FORT14, READERS } from '../../support/readers.ts';

const { problem, files, storm } = testCase();
const writerFor = (changed = {}, own = files, nws = 13) =>
  new DeckWriter({ ...problem, ...changed }, own, settingsSchema.parse({}), nws);

test("ADCIRC gets the user's own bytes, with their levees and their order of attributes", async () => {
  const levee = FORT14.replace('2 23\n3 2.5 0.9\n20 2.6 0.9', '1 24 ! la digue\n3 20 2.5D0 1.0 0.9');
  const [fort14, fort13] = [levee, READERS['fort.13'].sample].map((text) => fileOf(text.replaceAll('\n', '\r\n')));
  const fort15 = fileOf(fort15Text({ NWP: '2\nmannings_n_at_sea_floor\nsea_surface_height_above_geoid' }));
  const { folder, path } = scratch();
  const written = async (stillWaterM) => {
    const physics = { ...problem.physics, stillWaterM };
    const writer = writerFor({ mesh: readFort14(fort14), siteNode: 1, physics }, { fort14, fort15, fort13 });
    await writer.write(folder, writer.forcingFor(storm, 0));
    return ['fort.14', 'fort.13'].map((name) => readFileSync(path(name)));
  };
  expect(await written(0.3)).toEqual([fort14, fort13].map(({ bytes }) => Buffer.from(bytes)));
  // Another still water changes that one attribute.
  expect(String((await written(1))[1])).toContain('mannings_n_at_sea_floor\r\n2\r\n20 0.1\r\n9 0.035');
});

test.each([
  ['in full', '1 1\n7 0.5\n9 -99999\n3 0\n20 2\n'],
  ['sparse', '1 1 3 -99999\n20 2\n7 0.5\n3 0\n'],
])('results %s are matched by node id, and dry is not zero', async (_, record) => {
  const path = scratch().put('maxele.63', `Peaks\n1 4 1 1 1\n${record}`);
  expect([...(await readMaxele(path, Int32Array.of(7, 9, 3, 20)))]).toEqual([0.5, Number.NaN, 0, 2]);
});

test.each([0, 360, 239.9])(
  'with longitudes moved by %d°, the forcing covers the mesh, from start to end',
  async (by) => {
    const mesh = { ...problem.mesh, lon: problem.mesh.lon.map((lon) => lon + by) };
    // The storm keeps to longitudes from -180 to 180, as a track file would have it.
    const moved = {
      ...storm,
      frames: storm.frames.map((frame) => ({ ...frame, lon: ((frame.lon + by + 180) % 360) - 180 })),
    };
    const writer = writerFor({ mesh }, { fort14: fileOf(writeFort14(mesh)) });
    const [forcing, { folder, path }] = [writer.forcingFor(moved, 0), scratch()];
    await writer.write(folder, forcing);
    const file = new h5.File(path('fort.22.nc'), 'r');
    const [lon, lat, minutes] = ['lon', 'lat', 'time'].map((name) => extent(file.get(`Main/${name}`).value));
    file.close();
    for (const [grid, own] of [
      [lon, extent(mesh.lon)],
      [lat, extent(mesh.lat)],
    ]) {
      expect(grid.min).toBeLessThan(own.min);
      expect(grid.max).toBeGreaterThan(own.max);
      expect(grid.max - grid.min).toBeLessThan(5);
    }
    expect(minutes.min).toBe(0);
    expect(60 * minutes.max).toBeGreaterThan(problem.durationS);
    const northMps = (given, points) => airSampler(given)(points, 5 * 3600).northMps[0];
    expect(northMps(forcing, mesh)).toBeCloseTo(northMps(writerFor().forcingFor(storm, 0), problem.mesh), 1);
  },
);

test('a change to any input gives a run a folder of its own', () => {
  const keyOf = (writer, own = storm, startS = 0) => writer.keyOf(writer.forcingFor(own, startS));
  const withFrames = (change) => ({ ...storm, frames: storm.frames.map((frame) => ({ ...frame, ...change(frame) })) });
  const withPhysics = (change) => writerFor({ physics: { ...problem.physics, ...change } });
  const stronger = { ...storm.frames[0].profile, windMps: storm.frames[0].profile.windMps.map((mps) => 1.01 * mps) };
  const keys = [
    keyOf(writerFor()),
    keyOf(
      writerFor(),
      withFrames(({ lon }) => ({ lon: lon + 0.01 })),
    ),
    keyOf(
      writerFor(),
      withFrames(() => ({ profile: stronger })),
    ),
    keyOf(
      writerFor(),
      withFrames(() => ({ asymmetry: { size: 0.1, towardDeg: 90 } })),
    ),
    keyOf(writerFor(), { ...storm, rotation: -1 }),
    keyOf(writerFor(), storm, 600),
    keyOf(writerFor({ durationS: 7 * 3600 })),
    keyOf(writerFor({ siteNode: 3 })),
    keyOf(withPhysics({ dragLimit: 0.002 })),
    keyOf(withPhysics({ stillWaterM: 0.5 })),
    keyOf(writerFor({}, { fort14: fileOf(writeFort14({ ...problem.mesh, depthM: problem.mesh.depthM.with(0, 7) })) })),
    keyOf(writerFor({}, files, 12)),
  ];
  expect(keys.map((key) => keys.indexOf(key))).toEqual([...keys.keys()]);
  expect(keyOf(writerFor())).toBe(keys[0]);
});
