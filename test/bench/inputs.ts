/** Made-up inputs at a usual size, `k` = 1, and at ten times that. The coast is one that nothing was tuned on. */
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { seeded } from '../../core/stats/random.ts';
import { soundingText } from '../climate/air.ts';
import { bdeck, lines, reanalysis, series } from '../docs/stand-ins.ts';
import { windTable } from '../support/wind-table.ts';
import { writeWrf } from '../support/wrf.ts';
import { folder, timed } from './measure.ts';

/** Paradip, on the Bay of Bengal. */
export const SITE = { lon: 86.68, lat: 20.26 };
export const AT_SITE = `--site=${SITE.lon},${SITE.lat}`;
export const scaleOf = (k) => k ** -0.5;
export const studyOf = (k = 1) => ({
  name: 'Paradip',
  site: SITE,
  mesh: { source: 'generated', elementScale: scaleOf(k) },
  storm: { gradientWindMps: 72, outerRadiusKm: 1300 },
});

/** `runs` has k times the runs of a usual study, and `nodes` k times its nodes. Each is made when first asked for. */
export function projectWith(more, k) {
  const name = k === 1 ? 'usual.highwater' : `${more}.highwater`;
  const larger = more === 'runs' ? ['--runs', 2000] : ['--element-scale', scaleOf(k)];
  const args = ['run', 'study.json', ...(k === 1 ? [] : larger), '--project', name];
  if (!projectWith.made.has(name)) projectWith.made.set(name, timed(args));
  return { name, ...projectWith.made.get(name) };
}
projectWith.made = new Map();

export async function writeInputs(k) {
  const path = (name) => join(folder, `${k}`, name);
  if (existsSync(path(''))) return;
  mkdirSync(path('atcf'), { recursive: true });
  const [put, random] = [(name, rows) => writeFileSync(path(name), lines(rows)), seeded(k)];
  writeFileSync(join(folder, 'study.json'), JSON.stringify(studyOf()));
  const tracks = series(300 * k, () => [160 * random() - 120, 2 * random() - 1, 2 + 12 * random()]);
  put('tracks.csv', ['bearing_deg,offset_deg,speed_mps', ...tracks.slice(0, 32 * k)]);
  put('runs.csv', [
    'a,b,c,peak_m',
    ...tracks.map((track) => [...track, 8 * Math.exp(-(track[1] ** 2)) + track[2] / 9]),
  ]);
  put('sizes.csv', [
    'vmax_mps,ambient_hpa,sst_c,outflow_k,lat_deg,relative_humidity',
    ...series(100 * k, () => [50 + 40 * random(), 1012, 28 + 2 * random(), 200, 15 + 15 * random(), 0.8]),
  ]);
  put('sounding.csv', [soundingText()]);
  await reanalysis(path, k === 1 ? 10 : 32);
  put('maxima.csv', ['year,level_m', ...series(80 * k, (at) => [1220 + at, 1 - Math.log(-Math.log(random())) / 4])]);
  put(
    'b-decks.dat',
    series(1000 * k, (at) =>
      bdeck('MADE', 1900 + (at % 120), (40 * random()) | 0).map((row) =>
        row.replace('AL, 09', `AL, ${String(1 + Math.floor(at / 120)).padStart(2, '0')}`),
      ),
    ).flat(),
  );
  put('storm.dat', bdeck('MADE', 2008));
  put('training.csv', [windTable(200 * k, 20)]);
  put('gauges.csv', [
    'name,lon,lat,observed_peak_m',
    ...series(10 * k, (at) => [`G${at}`, -95.1 + (0.06 * at) / k, 29.1 + (0.04 * at) / k, 2 + random()]),
  ]);
  await writeWrf(path('wrfout'), { hours: series(24 * k, (at) => 48 + at / k) });
  for (const year of series(10 * k, (at) => 1920 + at)) {
    put(join('atcf', `bal09${year}.dat`), bdeck('MADE', year));
    const pass = (at) => ['AL', '09', `${year}0912${`${at % 24}`.padStart(2, '0')}00`, '50', 'AIRC', 'CI'];
    put(
      join('atcf', `fal09${year}.dat`),
      series(100, (at) => Object.assign(Array(45).fill(''), pass(at), { 35: 90, 36: at, 37: 15 })),
    );
  }
}
