import { readFileSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { inFigures, LIMITS } from '../../core/io/limits.ts';
import { readFort15 } from '../../core/surge/adcirc/fort15.ts';
import { requireRunnable } from '../../core/surge/adcirc/patch-deck.ts';
import { fileOf, fort15Text } from '../support/basins.ts';
import { scratch } from '../support/harness.ts';
import { BINARY_READERS, geoTiff, MESH, READERS } from '../support/readers.ts';

const rows = (count, row) => Array.from({ length: count }, (_, at) => `${row(at)}\n`).join('');
const TRACKS = 'bearing_deg,offset_deg,speed_mps';
const hourly = (at) => new Date(3.6e6 * at).toISOString();

/** Where a size is given, the file is padded to it. */
test.each([
  ['fort.14', '8,000,000 nodes', () => 'Big\n9 8000001\n', 9e6],
  ['fort.14', '16,000,000 elements', () => 'Big\n16000001 9\n', 17e6],
  ['fort.15', '50 MB', () => fort15Text(), 51e6],
  ['fort.61', '100,000 stations', () => 'Many\n1 100001 1 1 1\n'],
  ['relief.asc', '150,000,000 values', () => READERS['relief.asc'].sample.replace(/ 3\n/g, ' 13000\n')],
  ['tracks.csv', '100 MB', () => TRACKS, 101e6],
  ['tracks.csv', '100,000 rows', () => `${TRACKS}\n${'1,2,3\n'.repeat(100_001)}`],
  ['tracks.csv', '500 columns', () => `${TRACKS}${',a'.repeat(498)}\n1,2,3`],
  ['tracks.csv', '50,000 characters', () => `${TRACKS}\n1,2,${'3'.repeat(50_000)}`],
  ['maxima.csv', '10,000 rows', () => rows(10_100, (at) => `${1800 + at},1.${at}`)],
  ['peaks.csv', '5,000 gauges', () => `lon,lat,peak_m\n${rows(5001, (at) => `1,0.${at}1,1`)}`],
  ['series.csv', '1,000,000 rows', () => '1\n'.repeat(1_000_100)],
  ['fixes.csv', '500 MB', () => 'storm_id', 501e6],
  ['fixes.csv', '2,000,000 rows', () => '1\n'.repeat(2_000_100)],
  [
    'fixes.csv',
    '5,000 fixes for one storm',
    () => `storm_id,time_utc,lon,lat\n${rows(5001, (at) => `A,${hourly(at)},1,2`)}`,
  ],
  ['fixes.csv', '500 MB unpacked, or 200 times its packed size', () => gzipSync(Buffer.alloc(1e7))],
  ['study.json', '10 MB', () => '{}', 11e6],
  ['study.json', '20 levels', () => `${'{"a":'.repeat(1e5)}1${'}'.repeat(1e5)}`],
  ['campaign.json', '2,000 studies', () => JSON.stringify({ studies: Array(2001).fill('miami') })],
])('%s beyond %s is refused', async (name, limit, content, bytes = 0) => {
  const path = scratch().put(name, content());
  if (bytes) truncateSync(path, bytes);
  await expect(async () => READERS[name].read(path)).rejects.toThrow(`the limit of ${limit}`);
});

test('a table at its limit is read', async () => {
  const path = scratch().put('tracks.csv', `A title\n${TRACKS}\n${'1,2,3\n'.repeat(100_000)}`);
  expect(READERS['tracks.csv'].read(path)).toHaveLength(100_000);
});

test('tides may not take years to settle', () => {
  const deck = readFort15(fileOf(fort15Text({ DRAMP: 200, NTIP: 1, NTIF: '1\nM2\n0.24 1.4e-4 0.69 1 0' })), MESH);
  expect(() => requireRunnable(deck)).toThrow('limit of 366 days');
});

test('a small file cannot claim a huge grid', async () => {
  const { put } = scratch();
  const [tiff, classic] = [geoTiff(), Buffer.from(BINARY_READERS['classic.nc'].sample)];
  // The values of the first two tags, which are the width and the height.
  for (const at of [18, 30]) tiff.writeUInt16BE(12_000, at);
  await expect(READERS['relief.asc'].read(put('a.tif', tiff))).rejects.toThrow('claims 144,000,000 values');
  classic.writeUInt32BE(1e8, 4);
  await expect(READERS['fort.61'].read(put('a.nc', classic))).rejects.toThrow('claims 100,000,000 values');
});

test('a NetCDF-4 file that sends its library round a loop is refused, and others can still be read', async () => {
  const [{ sample, read }, { put }] = [BINARY_READERS['hdf5.nc'], scratch()];
  const looping = Buffer.from(sample);
  // The size of the first object in the heap.
  looping.writeUInt32LE(2 ** 32 - 1, looping.indexOf('GCOL') + 24);
  await expect(read(put('loop.nc', looping))).rejects.toThrow('damaged or cut short');
  expect(await read(put('sound.nc', sample))).toHaveLength(72);
});

test('the manual gives every limit', () => {
  const page = readFileSync(join(import.meta.dirname, '..', '..', 'docs', 'files.md'), 'utf8');
  const stated = page.slice(page.indexOf('## Limits')).match(/\d+(,\d{3})*/g);
  expect(Object.values(LIMITS).filter((limit) => !stated.includes(inFigures(limit)))).toEqual([]);
});
