/** Every reader, with a small sample. `read` takes a path, and gives what the product goes on to use. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeArrayBuffer } from 'geotiff';

import { studyFrom } from '../../core/cli/options.ts';
import { sizesOfTable } from '../../core/climate/size-table.ts';
import { readSounding } from '../../core/climate/sounding-table.ts';
import { readInput } from '../../core/io/files.ts';
import { checkMesh } from '../../core/mesh/check.ts';
import { readFort13 } from '../../core/mesh/fort13.ts';
import { readFort14 } from '../../core/mesh/fort14.ts';
import { readRelief } from '../../core/mesh/relief/read.ts';
import { readAnnualMaxima } from '../../core/study/annual-maxima.ts';
import { climateFrom } from '../../core/study/climates.ts';
import { readGauges } from '../../core/study/gauge-table.ts';
import { campaignIn, readStudyFile } from '../../core/study/study-file.ts';
import { samplesFromTable } from '../../core/study/surrogate-table.ts';
import { readHeights, readTracks } from '../../core/study/track-table.ts';
import { deckPhysics } from '../../core/surge/adcirc/deck-physics.ts';
import { readFort15 } from '../../core/surge/adcirc/fort15.ts';
import { readStations } from '../../core/surge/adcirc/outputs.ts';
import { patchDeck } from '../../core/surge/adcirc/patch-deck.ts';
import { readCases } from '../../core/winds/cases.ts';
import { readTrackFile } from '../../core/winds/read.ts';
import { soundingText } from '../climate/air.ts';
import { fileOf, fort15Text, PHYSICS } from './basins.ts';
import { windTable } from './wind-table.ts';

const lines = (...each) => `${each.flat().join('\n')}\n`;
const rows = (count, row) => Array.from({ length: count }, (_, at) => row(at));
const json = (value) => `${JSON.stringify(value, null, 2)}\n`;
const finiteOrWord = (value) => (Number.isFinite(value) ? value : String(value));

export const FORT14 = lines(
  ['Square', '2 4', '7 -60.0 25.0 1.5', '9 -59.9 25.0 2.5', '3 -59.9 25.1 -1.0', '20 -60.0 25.1 4.0'],
  ['1 3 7 9 3', '2 3 7 3 20', '1', '2', '2', '7', '9', '1', '2', '2 23', '3 2.5 0.9', '20 2.6 0.9'],
);
export const MESH = readFort14(fileOf(FORT14));
export const IKE = { id: 'AL092008', name: 'IKE', season: 2008, fixes: [{ timeMs: Date.UTC(2008, 8, 12) }] };
const STUDY = {
  name: 'Pier',
  site: { lon: -60.5, lat: 25.5 },
  storm: { gradientWindMps: 70.5, outerRadiusKm: 1200 },
  water: { tide: 'mhhw', allowances: [{ name: 'Waves', heightM: 0.5 }] },
  search: { sweeps: false },
};

/** Rows that are left out come back as `leftOut`, with their causes. */
async function bestTracks(path) {
  const { tracks, badRows } = await readTrackFile(path);
  return { tracks, leftOut: badRows };
}

function deck(path) {
  const read = readFort15(readInput(path), MESH);
  const { physics } = deckPhysics(read, undefined, MESH);
  const run = { nws: 13, endS: 3600, intervalS: 60, station: { lon: -60, lat: 25 }, stationIntervalS: 300 };
  return { physics, changes: patchDeck(read, PHYSICS, run).changes.map((change) => change.toLowerCase()) };
}

const FIX_TIMES = ['2008-09-11 18:00:00', '2008-09-12 00:00:00', '2008-09-13 06:00:00'];

/** `known` is a path into what is read, and the value that the sample has there. */
export const READERS = {
  'fort.14': {
    sample: FORT14,
    read(path) {
      const { title: _, ...mesh } = readFort14(readInput(path));
      return { ...mesh, faults: checkMesh(mesh).faults };
    },
    known: ['depthM.1', 2.5],
  },
  'fort.13': {
    sample: lines(
      ['Attributes', 4, 2, 'sea_surface_height_above_geoid', 'm', 1, 0.3, 'mannings_n_at_sea_floor', 'none', 1, 0.02],
      ['mannings_n_at_sea_floor', 2, '20 0.1', '9 0.035', 'sea_surface_height_above_geoid', 0],
    ),
    read: (path) => [...readFort13(readInput(path), MESH, () => true)].map(([name, { values }]) => [name, values]),
    known: ['1.1.3', 0.1],
  },
  'fort.15': {
    sample: fort15Text({ END: "&metControl WindDragLimit=0.002, DragLawString='Garratt', rhoAir=1.15 /" }),
    read: deck,
    known: ['physics.airDensityKgM3', 1.15],
  },
  'fort.61': {
    sample: lines('Stations', '2 2 300.0 20 1', '300.0 20', '1 0.25', '2 0.5', '600.0 40', '1 1.25', '2 0.75'),
    // NaN is dry, and Infinity a blow-up.
    read: async (path) => (await readStations(path)).records.map((levelsM) => Array.from(levelsM, finiteOrWord)),
    known: ['1.0', 1.25],
  },
  'relief.asc': {
    sample: lines(
      ['ncols 3', 'nrows 3', 'xllcorner -60.75', 'yllcorner 24.25', 'cellsize 0.5', 'NODATA_value -9999'],
      ['2.5 1.5 -9999', '-4.5 -5.5 -6.5', '-10.5 -20.5 -30.5'],
    ),
    async read(path) {
      const { elevationM } = await readRelief(path, { unit: 'm', mslAboveDatumM: 0 });
      const heightsM = rows(9, (at) => elevationM({ lon: -60.5 + (at % 3) / 2, lat: 25.5 - Math.floor(at / 3) / 2 }));
      return heightsM.map(finiteOrWord);
    },
    known: ['3', -4.5],
  },
  'tracks.csv': {
    sample: lines('name,bearing_deg,offset_deg,speed_mps', 'hit,-70.5,-0.3,6', 'miss,0,1.5,6.25', 'far,12,2,11'),
    read: (path) => readTracks(readInput(path)),
    known: ['1.speedMps', 6.25],
  },
  'prior.csv': {
    sample: lines(
      'bearing_deg,offset_deg,speed_mps,peak_m',
      rows(7, (at) => `${10 * at - 30},0.${at}5,${at + 2},${at}.125`),
    ),
    read: (path) => readHeights(readInput(path)),
    known: ['2.heightM', 2.125],
  },
  'coast.csv': {
    sample: lines('name,lon,lat', 'Pier 21,-94.79,29.31', 'Eagle Point,-94.92,29.48', 'Sabine,-93.87,29.73'),
    read: async (path) => (await studyFrom('galveston', { coast: path })).coast.sites,
    known: ['1.lat', 29.48],
  },
  'kernels.csv': {
    sample: lines(
      'angle,speed,surge',
      rows(8, (at) => `${10 * at - 30},${at + 2}.5,${at}.25`),
    ),
    read(path) {
      const { points, targets } = samplesFromTable(readInput(path));
      return { points, targets };
    },
    known: ['targets.3', 3.25],
  },
  'sizes.csv': {
    sample: lines('vmax_mps,ambient_hpa,sst_c,outflow_k,lat_deg,relative_humidity', [
      '80.5,1016.5,30.2,204.9,29.25,0.75',
      '60,1013,29,200,-18,0.8',
    ]),
    read: (path) => sizesOfTable(readInput(path)),
    known: ['0.gradientWindMps', 80.5],
  },
  'sounding.csv': {
    sample: soundingText().replace(/(\.\d{3})\d+/g, '$1'),
    read: (path) => readSounding(readInput(path)),
    known: ['1.pressureHpa', 925],
  },
  'maxima.csv': {
    sample: lines(
      'year,level_m',
      [0.66, 0.75, 1.11, 0.58, 0.92, 1.25, 0.71, 0.84, 0.63, 1.62, 0.79, 0.99].map((m, at) => `${1990 + at},${m}`),
    ),
    read: (path) => readAnnualMaxima(readInput(path)).maxima.map(({ year, levelM }) => [year, levelM]),
    known: ['2.1', 1.11],
  },
  'peaks.csv': {
    sample: lines('storm,name,lon,lat,observed_peak_m', [
      'Ike 2008,Pier 21,-94.79,29.31,3.2',
      'Ike 2008,Sabine,-93.87,29.73,4.05',
      'Rita 2005,Sabine,-93.87,29.73,1.5',
    ]),
    read: (path) => readGauges(readInput(path), IKE).gauges,
    known: ['1.observedPeakM', 4.05],
  },
  'series.csv': {
    sample: lines(
      'name,lon,lat,time,observed_m',
      FIX_TIMES.map((time, at) => `Pier 21,-94.79,29.31,${time},${at}.25`),
    ),
    read: (path) => readGauges(readInput(path), IKE).gauges,
    known: ['0.observed.1.timeMs', Date.UTC(2008, 8, 12)],
  },
  'fixes.csv': {
    sample: lines(
      'storm_id,name,time_utc,lon,lat,tropical,wind_1min_mps,central_hpa',
      FIX_TIMES.map((time, at) => `AL09,IKE,${time},-9${at}.5,2${at}.5,yes,4${at}.5,100${at}`),
    ),
    read: bestTracks,
    known: ['tracks.0.fixes.1.vmaxMps', 41.5],
  },
  'ibtracs.csv': {
    sample: lines(
      'SID,SEASON,BASIN,NAME,ISO_TIME,NATURE,LAT,LON,USA_WIND,USA_PRES',
      FIX_TIMES.map((time, at) => `2008245N17323,2008,NA,IKE,${time},TS,2${at}.5,-9${at}.5,9${at},100${at}`),
    ),
    read: bestTracks,
    known: ['tracks.0.fixes.2.centralHpa', 1002],
  },
  'atcf.dat': {
    sample: lines(
      rows(3, (at) => `AL, 09, 200809120${at},   , BEST, 0, 26${at}N, 896W, 95, 954, HU, 34, NEQ, 200, 200, 150, 100`),
    ),
    read: bestTracks,
    known: ['tracks.0.fixes.1.lat', 26.1],
  },
  'hurdat.txt': {
    sample: lines(
      'AL092008, IKE, 3,',
      rows(3, (at) => `20080912, 0${at}00,  , HU, 26.${at}N,  89.6W, 95, 954${', 100'.repeat(12)}, 25`),
    ),
    read: bestTracks,
    known: ['tracks.0.fixes.1.lat', 26.1],
  },
  'extended.txt': {
    sample: lines(
      rows(
        3,
        (at) =>
          `AL092008 IKE         09120${at} 2008  26.${at}   89.6  95  954  20 -99 1006 300 200180125180 100100 75 90  90 90 50 90 *   301`,
      ),
    ),
    read: bestTracks,
    known: ['tracks.0.fixes.1.lat', 26.1],
  },
  'training.csv': {
    sample: windTable(2, 3),
    read: async (path) => (await readCases(path)).cases,
    known: ['3.features.centralHpa', 995],
  },
  'study.json': { sample: json(STUDY), read: readStudyFile, known: ['storm.gradientWindMps', 70.5] },
  'campaign.json': {
    sample: json({ name: 'Both', studies: [STUDY, { ...STUDY, name: 'Bay' }], searches: ['paper'], seeds: 2 }),
    read: async (path) => (await campaignIn(path)) ?? (await readStudyFile(path)),
    known: ['studies.1.site.lat', 25.5],
  },
  'climate.json': {
    sample: json({
      ...{ profile: 'potential', name: 'Now', source: 'A test', potentialIntensityMps: 80.5, sstC: 30.2 },
      ...{ outflowK: 204.9, relativeHumidity: 0.75, ambientHpa: 1016, latitude: 25.5 },
    }),
    read: (path) => climateFrom({ file: path }, STUDY.site),
    known: ['sstC', 30.2],
  },
};

const adcircSample = (format) => ({
  sample: readFileSync(join(import.meta.dirname, '..', 'surge', 'adcirc', 'samples', format, 'fort.61.nc')),
  read: READERS['fort.61'].read,
});

/** The heights of `relief.asc`. */
export const geoTiff = (tags = {}) =>
  Buffer.from(
    writeArrayBuffer(Float32Array.of(2.5, 1.5, 1, -4.5, -5.5, -6.5, -10.5, -20.5, -30.5), {
      ...{ width: 3, height: 3, ModelPixelScale: [0.5, 0.5, 0], ModelTiepoint: [0, 0, 0, -60.75, 25.75, 0] },
      ...{ GTModelTypeGeoKey: 2, GeographicTypeGeoKey: 4326, ...tags },
    }),
  );

export const BINARY_READERS = {
  'classic.nc': { ...adcircSample('classic'), headerBytes: 2400 },
  'hdf5.nc': { ...adcircSample('netcdf4'), headerBytes: 34_000 },
  'relief.tif': { sample: geoTiff(), read: READERS['relief.asc'].read, headerBytes: 320 },
};
