/** Files that could pass for sound and give a wrong value. */
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { dateDecoder } from '../../core/climate/calendar.ts';
import { withNetcdf } from '../../core/io/netcdf.ts';
import { addAxis, addVariable, writeNetcdf } from '../../core/io/netcdf-writer.ts';
import { deckPhysics } from '../../core/surge/adcirc/deck-physics.ts';
import { readFort15 } from '../../core/surge/adcirc/fort15.ts';
import { fileOf, fort15Text } from '../support/basins.ts';
import { scratch } from '../support/harness.ts';
import { BINARY_READERS, geoTiff, MESH, READERS } from '../support/readers.ts';

const read = async (name, text) => READERS[name].read(scratch().put(name, text));
function changed(name, from, to) {
  const text = READERS[name].sample.replace(from, to);
  expect(text).not.toBe(READERS[name].sample);
  return read(name, text);
}

test.each([
  ['fort.14', '25.0 2.5', '25.0 2,5', /line 4: a comma here could be a decimal mark/],
  ['fort.14', '25.0 2.5', '1e300 2.5', /line 4: node 9 is nowhere on Earth/],
  ['fort.13', '0.02\n', '0,02\n', /line 11: a comma here/],
  ['fort.13', '9 0.035', '9 0,035', /line 15: a comma here/],
  ['fort.13', 'sea_surface_height_above_geoid\n0', 'mannings_n_at_sea_floor\n0', /line 16: .* given twice/],
  ['fort.15', '0.003', '0,003', /line 28: a comma here/],
  ['fort.15', '1.15', '1,15', /rhoAir in &metControl cannot be 1,15/],
  ['fort.15', '1.15 /', '1.15\n&other a=1 /', /&metControl has no "\/" to end it/],
  ['fort.15', '\n20\n', '\n0\n', /line 20: DT is 0/],
  ['fort.61', '600.0 40', '600.0 40 -1 0', /line 6: a record cannot list -1 of 2/],
  ['fort.61', '600.0', `${'\n'.repeat(5e6)}600.0`, /no line of numbers/],
  ['relief.asc', 'cellsize 0.5', 'cellsize -0.5', /size of a cell must be above 0/],
  ['tracks.csv', /name,(.*)\nhit,(.*)/, '$1,name\n$2,"hit', /line 2: a quotation mark is not closed/],
  ['kernels.csv', '-20,', '"1,250",', /line 3: 1,250 is ambiguous/],
  ['peaks.csv', /(.*)_m\n/, 'Levels in feet\n$1\n', /line 2: the unit of observed_peak is in doubt/],
  ['peaks.csv', '_m\n', '\n,,,,inches\n', /the unit of observed_peak is in doubt/],
  ['series.csv', '_m\n', '_m\n,,,CDT,m\n', /times must be in UTC, not "CDT"/],
  ['fixes.csv', /2008-09-(\d\d)/g, '$1/09/08', /could be more than one date/],
  ['study.json', '"name"', '"mesh": {"source": "file", "file": "meshes\\fort.14"}, "name"', /written with \/ or \\\\/],
  ['study.json', /.*/s, '[]', /must hold one JSON object/],
])('%s is refused, where it could be misread: %#', async (name, from, to, message) => {
  await expect(changed(name, from, to)).rejects.toThrow(message);
});

test.each([
  ['fort.13', '9 0.035', '9,0.035,1'],
  ['fort.15', /&metControl(.*)\//, '$$metControl$1$$end'],
  ['coast.csv', /\n$/, `\n${',,\n'.repeat(200_000)}`],
  ['fixes.csv', /2008-09-(\d\d)/g, '$1/09/2008'],
  ['fixes.csv', /2008-09-(\d\d)/g, '$1 Sep 2008'],
  ['ibtracs.csv', /2008-09-(\d\d) 0?(\d+:00):00/g, '9/$1/2008 $2'],
  ['atcf.dat', /, */g, '\t'],
  ['atcf.dat', /[^,\n]+/g, '"$&"'],
  ['hurdat.txt', '3,\n', '3,,,,\n,,,,\n'],
])('%s is read the same: %#', async (name, from, to) => {
  expect(await changed(name, from, to)).toEqual(await read(name, READERS[name].sample));
});

test('a first row is not taken for units because the second has no values', async () => {
  const levels = await changed('sounding.csv', /\n925.*/, '\nNA,NA,NA');
  expect(levels.slice(0, 2).map(({ pressureHpa }) => pressureHpa)).toEqual([1000, 850]);
});

test('a name may start with #, and a remark is still a remark', async () => {
  const sites = await changed('coast.csv', /Eagle(.*)\nSabine/, '#2$1\n# Sabine');
  expect(sites.map(({ name }) => name)).toEqual(['Pier 21', '#2 Point']);
});

test.each(['-99999', 'NaN', ''])('a height of "%s" is no height, in a prior or a table of kernels', async (dry) => {
  const heights = await changed('prior.csv', '1.125', dry);
  expect(heights.map(({ heightM }) => heightM)).toEqual([0.125, 2.125, 3.125, 4.125, 5.125, 6.125]);
  expect((await changed('kernels.csv', '1.25', dry)).targets.slice(0, 2)).toEqual([0.25, 2.25]);
});

test.each([' (feet)\n', '\n,,,,feet NAVD88\n'])("a gauge's feet are known in words: %j", async (heading) => {
  expect((await changed('peaks.csv', '_m\n', heading))[0].observedPeakM).toBeCloseTo(0.97536, 9);
});

test("a year's series keeps the order of day and month that it shows", async () => {
  const [{ observed }] = await read('series.csv', 'lon,lat,date,level_m\n1,2,09/01/2008,1\n1,2,13/09/2008,2\n');
  expect(observed.map(({ timeMs }) => timeMs)).toEqual([Date.UTC(2008, 0, 9), Date.UTC(2008, 8, 13)]);
});

test('a storm that is cut short, or has a slip in a year, says so', async () => {
  expect((await changed('hurdat.txt', 'IKE, 3', 'IKE, 5')).leftOut).toEqual([
    { line: 1, cause: "2 of this storm's rows are absent" },
  ]);
  const { tracks, leftOut } = await changed('fixes.csv', '2008-09-13', '2080-09-13');
  expect([tracks[0].fixes.length, leftOut]).toEqual([2, [{ line: 4, cause: expect.stringMatching(/366 days/) }]]);
});

test('a no-data value in a fort.13 is no friction', () => {
  const deck = readFort15(fileOf(fort15Text({ NWP: '1\nmannings_n_at_sea_floor' })), MESH);
  const fort13 = fileOf(READERS['fort.13'].sample.replace('0.035', '-9999'));
  expect(() => deckPhysics(deck, fort13, MESH)).toThrow(/must be from 0 to 10, but is -9999 at node 9/);
});

test('a negative time step, which asks for the predictor-corrector scheme, runs as long', async () => {
  expect((await changed('fort.15', '\n20\n', '\n-20\n')).changes).toEqual(
    (await read('fort.15', READERS['fort.15'].sample)).changes,
  );
});

test('a GeoTIFF may be tied at any pixel', async () => {
  const heightsM = await read('relief.asc', geoTiff({ ModelTiepoint: [2, 1, 0, -59.75, 25.25, 0] }));
  expect(heightsM).toEqual([2.5, 1.5, 1, -4.5, -5.5, -6.5, -10.5, -20.5, -30.5]);
});

test('values that NetCDF-4 cannot unpack are not made up, and a file that was cut short can be read once whole', async () => {
  const { path, put } = scratch();
  const values = Float64Array.from({ length: 20_000 }, (_, at) => Math.sin(at));
  await writeNetcdf(path('whole.nc'), (file) => {
    addAxis(file, 'x', Int16Array.from(values.keys()));
    addVariable(file, 'z', values, ['x'], true);
  });
  const whole = readFileSync(path('whole.nc'));
  const z = (name, bytes) => withNetcdf(put(name, bytes), (all) => all.find((each) => each.name === 'z').read());
  await expect(z('cut.nc', whole.subarray(0, 5000))).rejects.toThrow(/damaged or cut short/);
  expect(await z('cut.nc', whole)).toEqual(values);
  await expect(z('spoilt.nc', Buffer.from(whole).fill(7, 100_000, 100_100))).rejects.toThrow(/damaged or cut short/);
  await expect(z('spoilt.nc', whole)).rejects.toThrow(/start Highwater again/);
});

test('a classic NetCDF file is not read past its end', async () => {
  const { sample } = BINARY_READERS['classic.nc'];
  await expect(read('fort.61', sample.subarray(0, -40))).rejects.toThrow(/cut short: it ends before "time" does/);
});

test('a far-off time gives no date in a real month', () => {
  expect(dateDecoder('days since 1850-01-01')(9e11).day).toBeGreaterThan(32);
  expect(dateDecoder('days since 1850-01-01', 'constructor')).toBeUndefined();
});
