import { readdirSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { parseStudy } from '../../core/schema/study.ts';
import { pastStorms } from '../../core/study/past-storms.ts';
import { MPS_PER_KNOT } from '../../core/winds/best-track.ts';
import { bundledTracks } from '../../core/winds/bundled.ts';
import { stormsNear } from '../../core/winds/near.ts';
import { chooseTrack, readTrackFile } from '../../core/winds/read.ts';
import { dataPath } from '../support/data.ts';
import { highwater, scratch, testWithData } from '../support/harness.ts';

const read = (content) => readTrackFile(scratch().put('tracks', content));
const knots = (value) => expect.closeTo(value * MPS_PER_KNOT, 6);

const ATCF = `AL, 12, 2005082906,   , BEST, 0, 282N, 896W, 125, 913, HU, 34, NEQ, 200, 200, 150, 100, 1006, 350, 20, 0, 0, L, 0, , 0, 0, KATRINA
AL, 12, 2005082906,   , BEST, 0, 282N, 896W, 125, 913, HU, 50, AAA, 100, 0, 0, 0, 1006, 350, 20
AL, 12, 2005082911, 10, BEST, 0, 293N, 896W, 110, 0, HU, 0, , 0, 0, 0, 0, 0, 0, 0
AL, 12, 2005082911, 10, BEST, 0, 299N, 896W, 110, 0, HU
AL, 12, 2005023006,   , BEST, 0, 282N, 896W, 125, 913, HU
AL, 12, 1999100100,   , BEST, 0, 150N, 0E, 30, 1005, EX, 0, , 0, 0, 0, 0, 0, 0, 0, 0, 0, L, 0, , 0, 0, KATRINA
SH, 03, 2015123018,   , BEST, 0, 150S, 1795E, 50, 990, TS
SH, 03, 2016010100,   , BEST, 0, 155S, 1795W, 50, 990, TS
`;

test('ATCF gives one fix for each time, and parts its storms', async () => {
  const { tracks, badRows } = await read(ATCF);
  expect(tracks.map(({ id, basin, fixes }) => [id, basin, fixes.map(({ lon }) => lon)])).toEqual([
    ['AL122005', 'NA', [-89.6, -89.6]],
    ['AL121999', 'NA', [0]],
    ['SH032016', 'SP', [179.5, 180.5]],
  ]);
  expect(tracks[0].fixes[0].radiiKm[34][2]).toBeCloseTo(277.8);
  expect(tracks[0].fixes[0].radiiKm[50][3]).toBeCloseTo(185.2);
  expect(tracks[0].fixes[1]).toStrictEqual({
    timeMs: Date.UTC(2005, 7, 29, 11, 10),
    lat: 29.3,
    lon: -89.6,
    isTropical: true,
    vmaxMps: knots(110),
  });
  expect(badRows.map(({ line }) => line)).toEqual([4, 5]);
  expect((await read(gzipSync(ATCF.replaceAll('\n', '\r\n')))).tracks).toEqual(tracks);
});

test('a storm is chosen by id, or by name and year', async () => {
  const file = await read(ATCF);
  expect(['al121999', 'Katrina 2005', 'katrina1999'].map((wanted) => chooseTrack(file, wanted).season)).toEqual([
    1999, 2005, 1999,
  ]);
  expect(() => chooseTrack(file)).toThrow('holds 3 storms');
  expect(() => chooseTrack(file, 'Katrina')).toThrow('Add the year');
  expect(() => chooseTrack(file, 'Rita')).toThrow('no storm "Rita"');
});

test('HURDAT2 has 20 or 21 fields, and rows under a damaged heading join no other storm', async () => {
  const row = (hour, end) => `19990801, ${hour},  , TS, 20.0N,  99.0W, -99, -999${', -999'.repeat(12)}${end}`;
  const { tracks, badRows } = await read(
    [
      'AL011999, ABLE, 3,',
      row('0000', ','),
      row('0600', ', 25'),
      row('1200', ', 25, 7'),
      'AL02199, BAKER, 1,',
      row('1800', ''),
    ].join('\n'),
  );
  expect(tracks[0].fixes.map(({ lon, vmaxMps, rMaxKm }) => [lon, vmaxMps, rMaxKm])).toEqual([
    [-99, undefined, undefined],
    [-99, undefined, expect.closeTo(46.3)],
  ]);
  expect(badRows.map(({ line }) => line)).toEqual([4, 5, 6]);
});

test('the Extended Best Track has radii that run together, and degrees west', async () => {
  const { tracks } = await read(
    'AL011999 ABLE        080100 1999  26.0  355.0 100  -99  20 -99 1006 300 200180125180 -99-99-99-99  90 90 50 90 *   301  0200\n',
  );
  expect(tracks[0].fixes[0]).toMatchObject({ lon: 5, vmaxMps: knots(100), outerHpa: 1006 });
  expect(Object.keys(tracks[0].fixes[0].radiiKm)).toEqual(['34', '64']);
  expect(tracks[0].fixes[0].radiiKm[34][2]).toBeCloseTo(231.5);
});

test("IBTrACS's units row is no data, and neither basin NA nor longitude −99 is missing", async () => {
  const { tracks, badRows } =
    await read(`SID,SEASON,BASIN,NAME,ISO_TIME,NATURE,LAT,LON,WMO_WIND,USA_LAT,USA_LON,USA_WIND,USA_PRES
 ,Year, , , , ,degrees_north,degrees_east,kts,degrees_north,degrees_east,kts,mb
A,1999,NA,NOT_NAMED,1999-08-01 00:00:00,TS,10,-99,50, , , , 
A,1999,NA,NOT_NAMED,1999-08-01 06:00:00,TS,10,-99,50,10.1,-99.1,55,990
A,1999,NA,NOT_NAMED,01/08/1999 12:00,TS,10,-99,50,10.1,-99.1,55,990
`);
  expect(tracks).toMatchObject([{ name: 'A', basin: 'NA', fixes: [{ lon: -99 }, { lon: -99.1, vmaxMps: knots(55) }] }]);
  expect(tracks[0].fixes[0].vmaxMps).toBeUndefined();
  expect(badRows).toEqual([{ line: 5, cause: expect.stringMatching(/more than one date.*with the year first/) }]);
});

test('a table of fixes may have semicolons, decimal commas and a time zone', async () => {
  const { tracks } = await read('Storm ID;Time UTC;Lon;Lat;Am deg\nA;2020-09-01T20:00:00-04:00;280,5;20,5;-90\n');
  expect(tracks[0].fixes).toEqual([{ timeMs: Date.UTC(2020, 8, 2), lon: -79.5, lat: 20.5, amRad: -Math.PI / 2 }]);
});

test('other files are refused with the cause', async () => {
  await expect(read('a,b\n1,2\n')).rejects.toThrow('is not a track file');
  await expect(read(gzipSync(ATCF).subarray(0, 60))).rejects.toThrow('damaged or cut short');
  await expect(read(Buffer.concat(Array(51).fill(gzipSync(Buffer.alloc(1e7)))))).rejects.toThrow('limit of 500 MB');
});

test('the closest point lies between fixes, across 180°, and the peak is inside the radius', () => {
  const fixes = [
    { timeMs: 0, lon: 178, lat: 0, vmaxMps: 20, centralHpa: 990 },
    { timeMs: 4000, lon: 182, lat: 0, vmaxMps: 60 },
  ];
  const near = (site, radiusKm) => stormsNear(site, radiusKm, [{ fixes }]);
  const [{ closest, distanceKm, strongest }] = near({ lon: -180, lat: 0.6 }, 111.32);
  expect([distanceKm, closest.vmaxMps, strongest.vmaxMps]).toEqual(
    [66.8, 40, 48].map((value) => expect.closeTo(value, 1)),
  );
  expect(closest.centralHpa).toBeUndefined();
  expect([...near({ lon: 180, lat: 0.6 }, 60), ...near({ lon: 0, lat: 0 }, 1000)]).toEqual([]);
});

test('Andrew is the strongest bundled storm at Miami, and starts a study', async () => {
  const { folder, path } = scratch();
  const { storms } = (
    await highwater(folder, 'tracks near --site=-80.19,25.76 --radius 100 --out s.json --json'.split(' '))
  ).json();
  expect(storms[0].closest.time).toMatch(/^1992-08-24/);
  const { storm } = parseStudy(JSON.parse(readFileSync(path('s.json'), 'utf8')), 's.json');
  expect(storm.rMaxKm).toBeCloseTo(51.6 * Math.exp(-0.0223 * storm.wind10m1MinMps + 0.0281 * 25.5), 0);
  expect(storm.source).toMatch(/observed storm and no bound.*Willoughby and Rahn/);
  expect(pastStorms({ lon: 5, lat: -5 }, 200).storms).toEqual([]);
});

testWithData('every reference file loads, the formats agree on Ike, and the bundle is its source', async () => {
  const files = {};
  for (const name of readdirSync(dataPath('tracks'))) files[name] = await readTrackFile(dataPath('tracks', name));
  for (const name of [
    'EBTRK_AL_1851-2021.txt.gz',
    'hurdat2_AL_1851-2024.txt.gz',
    'ibtracs_ike.nc',
    'ike2008-bdeck.dat',
  ])
    expect(
      chooseTrack(files[name], 'Ike 2008').fixes.find(({ timeMs }) => timeMs === Date.UTC(2008, 8, 13, 6)),
    ).toMatchObject({
      lon: expect.closeTo(-94.6, 1),
      vmaxMps: knots(95),
      centralHpa: 951,
    });
  expect(files['ibtracs_sp_sample.csv'].badRows).toHaveLength(44);
  const source = files['ibtracs-1980-2022.csv.gz'].tracks.flatMap(({ fixes }) => fixes);
  const bundled = bundledTracks().flatMap(({ fixes }) => fixes);
  const differs = (fix, at) =>
    ['timeMs', 'lon', 'lat', 'vmaxMps', 'centralHpa', 'isTropical'].some(
      (key) => Math.abs((fix[key] ?? -9) - (bundled[at][key] ?? -9)) > 0.0051,
    );
  expect(source.filter(differs)).toEqual([]);
});
