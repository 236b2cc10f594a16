/** Small made-up files, at Galveston, under the names that the manual gives a user's own. */
import { cpSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readFort14 } from '../../core/mesh/fort14.ts';
import { seeded } from '../../core/stats/random.ts';
import { airAt, PRESSURES_HPA, soundingText, specificHumidity, writeNetcdf } from '../climate/air.ts';
import { fileOf, fort15Text } from '../support/basins.ts';
import { highwater } from '../support/harness.ts';
import { windTable } from '../support/wind-table.ts';
import { writeWrf } from '../support/wrf.ts';

const SITE = { lon: -94.82, lat: 29.27 };
export const lines = (rows) => `${rows.join('\n')}\n`;
export const series = (count, each) => Array.from({ length: count }, (_, at) => each(at));
const stamp = (ms) => new Date(ms).toISOString().replace(/\D/g, '').slice(0, 10);

/** It runs north-west, and lands by the site at 06 UTC on 13 September of its year. */
function fixes(year, strength = 0) {
  return series(12, (at) => ({
    time: stamp(Date.UTC(year, 8, 13, 6 * (at - 9))),
    lat: 293 + 6 * (at - 10),
    west: 948 + 8 * (at - 10),
    knots: 85 + strength + at,
    hpa: 965 - strength - at,
  }));
}

export function bdeck(name, year, strength) {
  return fixes(year, strength).map(
    ({ time, lat, west, knots, hpa }) =>
      `AL, 09, ${time}, , BEST, 0, ${lat}N, ${west}W, ${knots}, ${hpa}, HU, 34, NEQ, 150, 130, 90, 120, 1010, 200, ${15 + (knots % 20)}, 0, 0, L, 0, , 0, 0, ${name},`,
  );
}

function hurdat() {
  const rows = fixes(2008).map(
    ({ time, lat, west, knots, hpa }) =>
      `${time.slice(0, 8)}, ${time.slice(8)}00, , HU, ${(lat / 10).toFixed(1)}N, ${(west / 10).toFixed(1)}W, ${knots}, ${hpa},${' -999,'.repeat(12)} 30`,
  );
  return lines([`AL092008, IKE, ${rows.length},`, ...rows]);
}

export async function reanalysis(path, side = 2) {
  const axes = {
    time: [series(30, (year) => Date.UTC(1991 + year, 8) / 1000), { units: 'seconds since 1970-01-01' }],
    latitude: [series(side, (at) => 29 - at / 4), { units: 'degrees_north' }],
    longitude: [series(side, (at) => 265 + at / 4), { units: 'degrees_east' }],
  };
  const aloft = ['time', 'level', 'latitude', 'longitude'];
  await writeNetcdf(
    path('levels.nc'),
    { ...axes, level: [PRESSURES_HPA, { units: 'hPa' }] },
    {
      t: [aloft, ({ level }) => airAt(level).temperatureK, { units: 'K' }],
      q: [aloft, ({ level }) => specificHumidity(airAt(level)), { units: '1' }],
    },
  );
  await writeNetcdf(path('surface.nc'), axes, { sst: [Object.keys(axes), () => 302.5, { units: 'K' }] });
}

export async function writeStandIns({ folder, path, put }) {
  const random = seeded(3);
  cpSync(join(import.meta.dirname, '..', '..', 'examples'), path('examples'), { recursive: true });
  const site = `--site=${SITE.lon},${SITE.lat}`;
  await highwater(folder, ['mesh', 'generate', site, '--radius', '400', '--element-scale', '3', '--out', 'fort.14']);
  const nodes = readFort14(fileOf(readFileSync(path('fort.14')))).ids.length;
  const manning = 'mannings_n_at_sea_floor';
  put('fort.15', fort15Text({ SLAM0: `${SITE.lon} ${SITE.lat}`, NWP: `1\n${manning}` }));
  put('fort.13', lines(['Friction', nodes, 1, manning, 'none', 1, 0.025, manning, 0]));

  const storm = { gradientWindMps: 75, outerRadiusKm: 1100 };
  const climates = { 2015: storm, 2100: { ...storm, gradientWindMps: 82 } };
  put('study.json', JSON.stringify({ name: 'Study', site: SITE, storm, climates }));
  put('sites.csv', lines(['name,lon,lat', 'West,-94.95,29.2', 'East,-94.7,29.4']));
  const tracks = series(40, () => [120 * random() - 60, 2 * random() - 1, 2 + 12 * random()]);
  put('tracks.csv', lines(['bearing_deg,offset_deg,speed_mps', ...tracks.slice(0, 12)]));
  const peaks = tracks.map((track) => [...track, 8 * Math.exp(-((track[1] + 0.3) ** 2))]);
  put('runs.csv', lines(['bearing_deg,offset_deg,speed_mps,peak_m', ...peaks]));
  const slope = series(60, (row) => series(60, () => 20 - row).join(' '));
  put('bay.asc', lines(['ncols 60', 'nrows 60', 'xllcorner -95.4', 'yllcorner 28.5', 'cellsize 0.02', ...slope]));

  put('sounding.csv', soundingText());
  put(
    'environments.csv',
    lines(['vmax_mps,ambient_hpa,sst_c,outflow_k,lat_deg,relative_humidity', '80,1015,29,200,25,0.8']),
  );
  await reanalysis(path);
  put(
    'gauge.csv',
    lines(['year,level', ...series(50, (at) => [1970 + at, 900 - 300 * Math.log(-Math.log(random()))])]),
  );

  put('hurdat2.txt', hurdat());
  put('ike.dat', lines(bdeck('IKE', 2008)));
  put('b-decks.dat', lines(series(12, (at) => bdeck(at === 8 ? 'IKE' : 'OTHER', 2000 + at, 3 * at)).flat()));
  put('training.csv', windTable());
  put('peaks.csv', lines(['name,lon,lat,observed_peak_m', `Pier,${SITE.lon},${SITE.lat},3.2`]));
  const readings = series(9, (hour) => `${SITE.lon},${SITE.lat},2008-09-13 0${hour}:00,${2 + hour / 8}`);
  put('series.csv', lines(['lon,lat,time,observed_m', ...readings]));
  await writeWrf(path('wrfout_d03_1'), { hours: [0, 48, 51, 54] });
  mkdirSync(path('atcf'));
  put(join('atcf', 'bal092008.dat'), lines(bdeck('IKE', 2008)));
  const pass = { 35: 90, 36: 45, 37: 15 };
  const row = Object.assign(Array(45).fill(''), ['AL', '09', '200809120000', '50', 'AIRC', 'CI'], pass);
  put(join('atcf', 'fal092008.dat'), lines([row.join(', ')]));
}
