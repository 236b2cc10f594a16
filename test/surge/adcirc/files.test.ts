/** The files that go to ADCIRC, and those that come back. The samples are what it wrote for the doctor's bay. */
import { copyFileSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import h5 from 'h5wasm/node';
import { expect, test } from 'vitest';
import { settingsSchema } from '../../../core/schema/settings.ts';
import { cle15 } from '../../../core/storm/cle15.ts';
import { stormAlong } from '../../../core/storm/track.ts';
import { surfaceVortex } from '../../../core/storm/vortex.ts';
import { deckPhysics } from '../../../core/surge/adcirc/deck-physics.ts';
import { DeckWriter } from '../../../core/surge/adcirc/deck-writer.ts';
import { testCase } from '../../../core/surge/adcirc/doctor.ts';
import { readFort15 } from '../../../core/surge/adcirc/fort15.ts';
import { readMaxele, readRecords, readStations } from '../../../core/surge/adcirc/outputs.ts';
import { windField } from '../../../core/surge/wind.ts';
import { fileOf, fort15Text } from '../../support/basins.ts';
import { readCsv } from '../../support/data.ts';
import { highwater, scratch } from '../../support/harness.ts';

const { problem, files, storm } = testCase();
const { mesh, siteNode } = problem;
const sample = (...parts) => join(import.meta.dirname, 'samples', ...parts);
const writerFor = (nws, fort15, changed = problem) =>
  new DeckWriter(changed, { ...files, fort15: fort15 && fileOf(fort15, 'fort.15') }, settingsSchema.parse({}), nws);

async function allRecords(path) {
  const records = [];
  await readRecords(path, mesh.ids, (timeS, values) => records.push([timeS, ...values]));
  return records;
}

test.each([
  ['classic', '.nc'],
  ['netcdf4', '.nc'],
])('%s outputs read the same as ASCII ones', async (format, ending) => {
  const near = (values) => [...values].map((value) => expect.closeTo(value, 5));
  expect([...(await readMaxele(sample(format, `maxele.63${ending}`), mesh.ids))]).toEqual(
    near(await readMaxele(sample('ascii', 'maxele.63'), mesh.ids)),
  );
  expect(await allRecords(sample(format, `fort.63${ending}`))).toEqual(
    (await allRecords(sample('ascii', 'fort.63'))).map(near),
  );
  const [own, ascii] = [
    await readStations(sample(format, `fort.61${ending}`)),
    await readStations(sample('ascii', 'fort.61')),
  ];
  expect([own.timesS, own.records.map(([levelM]) => levelM)]).toEqual([
    ascii.timesS,
    near(ascii.records.map(([levelM]) => levelM)),
  ]);
});

test('sparse output reads the same as full, and dry stays dry', async () => {
  const full = await allRecords(sample('ascii', 'fort.63'));
  expect(full.map(([timeS]) => timeS)).toEqual([7200, 14400, 21600]);
  expect(await allRecords(sample('sparse', 'fort.63'))).toEqual(full);
  const sparse = scratch().put('fort.63', 'title\r\n9 225 1.0 1 1\r\n60.0 4 1 -99999.0\r\n3 0.0E+000\r\n');
  expect((await allRecords(sparse))[0].slice(0, 5)).toEqual([60, Number.NaN, Number.NaN, 0, Number.NaN]);
});

test('a file of many megabytes is read through', async () => {
  const [title, header, ...body] = readFileSync(sample('ascii', 'fort.63'), 'utf8').split('\n');
  const records = await allRecords(scratch().put('fort.63', `${title}\n${header}\n${body.join('\n').repeat(500)}`));
  expect(records).toHaveLength(1500);
  expect(records.at(-1)).toEqual(records[2]);
});

test('results opens a run made elsewhere, and refuses the wrong mesh', async () => {
  const { folder, path, put } = scratch();
  put('fort.14', files.fort14.bytes);
  for (const name of ['maxele.63.nc', 'fort.63.nc', 'fort.61.nc']) copyFileSync(sample('netcdf4', name), path(name));
  const site = `--site=${mesh.lon[siteNode]},${mesh.lat[siteNode]}`;
  const found = (
    await highwater(folder, ['results', '.', site, '--peaks', 'p.csv', '--hydrograph', 'h.csv', '--json'])
  ).json();
  expect(found.site.peakM).toBeCloseTo(found.stationPeaksM[0], 2);
  expect([readCsv(path('p.csv')).length, readCsv(path('h.csv')).map(({ hour }) => hour)]).toEqual([225, [2, 4, 6]]);
  await expect(readMaxele(sample('ascii', 'maxele.63'), mesh.ids.subarray(1))).rejects.toThrow(
    /for 225 nodes, but the mesh has 224/,
  );
});

test("a user's deck keeps its physics and its remarks, and each change is listed", () => {
  const END = "&metControl rhoAir=1.293, WindDragLimit=0.002 /\n&owiWindNetcdf NWS13File='theirs.nc' /";
  const own = fort15Text({
    NWS: 8,
    REFTIM: '0\n2005 8 25 0 1 0.9',
    CF: '0.004 ! ours',
    NSTAE: '2\n1 1\n2 2',
    NSTAV: '0\n0 0 0 0\n1\n3 3',
    NOUTGV: '5 0 2 9\n5 0 2 9',
    END,
  });
  const writer = writerFor(13, own);
  const { text, changes } = writer.patched(writer.forcingFor(storm, 0));
  const patched = readFort15(fileOf(text), mesh);
  expect(['NWS', 'NSTAE', 'NSTAM', 'NOUTGV', 'DT'].map(patched.value)).toEqual([13, 2, 2, 0, 20]);
  expect(Math.floor((patched.value('RNDAY') * 86400) / 20)).toBe(1080);
  expect(text).toContain('0.004 ! ours');
  expect(text.match(/&metControl.*/g)).toEqual(['&metControl rhoAir=1.293, WindDragLimit=0.0025 /']);
  expect(changes).toEqual(
    expect.arrayContaining(['NWS: 8 → 13', "&owiWindNetcdf NWS13File: 'theirs.nc' → 'fort.22.nc'"]),
  );
});

test.each([12, 13])("our own deck for NWS = %d has the built-in solver's physics", (nws) => {
  const physics = {
    ...problem.physics,
    drag: 'powell',
    inverseBarometer: true,
    friction: { coefficient: 0.003, hybrid: { breakM: 1, theta: 10, gamma: 0.25 } },
  };
  const writer = writerFor(nws, undefined, { ...problem, physics });
  const patched = readFort15(fileOf(writer.patched(writer.forcingFor(storm, 0)).text), mesh);
  expect(deckPhysics(patched, undefined, mesh).physics).toMatchObject({
    drag: 'powell',
    inverseBarometer: true,
    friction: physics.friction,
  });
});

test('a deck that needs other files or programs is refused', () => {
  expect(() => writerFor(13, fort15Text({ NTIP: 2 }))).toThrow(/needs a fort.24/);
  expect(() =>
    writerFor(13, fort15Text({ NWS: 300, REFTIM: '0\n600', NSTAV: '0\n0 0 0 0\n0', NOUTGV: '0 0 0 0\n0 0 0 0' })),
  ).toThrow(/waves or ice/);
});

test.each([12, 13])(
  'NWS = %d forcing for a week of a small, fast storm is under 200 MB, and holds its wind',
  async (nws) => {
    const vortex = surfaceVortex(cle15(60, 700_000, 25), {
      windReduction: 0.8,
      inflow: true,
      pressure: 'isothermal',
      ambientPa: 101_900,
    });
    const fast = stormAlong(
      vortex,
      { aim: { lon: -60, lat: 25 }, impactS: 102 * 3600, durationS: 168 * 3600, forwardMotion: true },
      { bearingDeg: 20, offsetDeg: 0, speedMps: 15 },
    );
    const [writer, { folder, path }] = [writerFor(nws), scratch()];
    await writer.write(folder, writer.forcingFor(fast, 0, 168 * 3600));
    expect(readdirSync(folder).reduce((sum, name) => sum + statSync(path(name)).size, 0)).toBeLessThan(200e6);

    // A point near the eye, at the hour of impact.
    let [found, timeS] = [[], 102 * 3600];
    if (nws === 13) {
      const file = new h5.File(path('fort.22.nc'), 'r');
      const group = file.get('Main');
      const time = group.get('time').value.findIndex((minute) => minute >= 102 * 60);
      timeS = 60 * group.get('time').value[time];
      const [rows, columns] = group.get('lon').shape;
      const cell = [
        [(rows >> 1) + 3, (rows >> 1) + 4],
        [(columns >> 1) + 5, (columns >> 1) + 6],
      ];
      const unpack = (field) =>
        field.slice([[time, time + 1], ...cell])[0] * field.attrs.scale_factor.value + field.attrs.add_offset.value;
      found = [
        ...['lon', 'lat'].map((name) => group.get(name).slice(cell)[0]),
        ...['U10', 'PSFC'].map((name) => unpack(group.get(name))),
      ];
      file.close();
    } else {
      const [wind, pressure] = ['fort.224', 'fort.223'].map((name) => {
        const text = readFileSync(path(name), 'latin1');
        const [header, ...rows] = text
          .slice(text.indexOf('DT=200001050600') - 65)
          .slice(0, 2e5)
          .split('\n');
        const field = (from, to) => Number(header.slice(from - 1, to));
        const at = 8 * field(16, 19) + 6;
        return [
          field(58, 65) + 6 * field(23, 28),
          field(44, 51) + 8 * field(32, 37),
          Number(rows[at >> 3].substr(10 * (at % 8), 10)),
        ];
      });
      found = [...wind, pressure[2]];
    }
    const { eastMps, deficitPa } = windField(fast)({ lon: Float64Array.of(found[0]), lat: Float64Array.of(found[1]) }, [
      timeS,
    ]);
    expect(Math.abs(eastMps[0])).toBeGreaterThan(3);
    expect(found.slice(2)).toEqual([expect.closeTo(eastMps[0], 1), expect.closeTo(1013 - deficitPa[0] / 100, 1)]);
  },
);
