/**
 * Wind and pressure as Oceanweather text files, for NWS = 12 (src/owiwind.F), which builds without NetCDF can read.
 * Two nested grids ride with the eye. A snapshot is needed at every interval, so they grow coarser while the storm is far from the site.
 */
import { closeSync, openSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { distanceM, type LonLat, METRES_PER_DEG, RAD_PER_DEG } from '../../geo/sphere.ts';
import { clamp } from '../../geo/units.ts';
import { InputError } from '../../io/errors.ts';
import type { Points } from '../wind.ts';
import { airSampler, COLD_START, eyeAt, type Forcing, stormScales } from './forcing.ts';

const BUDGET_BYTES = 180e6;
/** Three fields of ten characters, and a line end after every eight. */
const BYTES_PER_POINT = 3 * 10.125;
const [LEAST_SIZE, MOST_SIZE] = [9, 101];
/** The inner grid's half-side, in radii of maximum wind. */
const INNER_RADII = 5;
/** Grids have their full size while the eye is this near the site. */
const NEAR_M = 300_000;

interface RegularGrid {
  west: number;
  south: number;
  stepLon: number;
  stepLat: number;
  /** Points along each side. It is odd, so that one is at the eye. */
  size: number;
}

/** Its figures are rounded to the places that NWS = 12 has room for. */
function gridAround(eye: LonLat, halfSideM: number, size: number): RegularGrid {
  const rounded = (value: number, places: number): number => Number(value.toFixed(places));
  const half = (size - 1) / 2;
  const stepLat = rounded(clamp(halfSideM / half / METRES_PER_DEG, 1e-3, 9), 4);
  const stepLon = rounded(Math.min(stepLat / Math.cos(clamp(eye.lat, -65, 65) * RAD_PER_DEG), 9), 4);
  return {
    west: rounded(eye.lon - half * stepLon, 3),
    south: rounded(eye.lat - half * stepLat, 3),
    stepLon,
    stepLat,
    size,
  };
}

/** Eastward along each row, from the south-west corner. */
function gridPoints({ west, south, stepLon, stepLat, size }: RegularGrid): Points {
  const [lon, lat] = [new Float64Array(size * size), new Float64Array(size * size)];
  for (let at = 0; at < lon.length; at++) {
    lon[at] = west + (at % size) * stepLon;
    lat[at] = south + Math.floor(at / size) * stepLat;
  }
  return { lon, lat };
}

/** YYYYMMDDHHmm */
const stamp = (timeS: number): string =>
  new Date(COLD_START.getTime() + 1000 * timeS).toISOString().replace(/\D/g, '').slice(0, 12);

function gridHeader({ west, south, stepLon, stepLat, size }: RegularGrid, timeS: number): string {
  const [count, corner] = [String(size).padStart(4), (deg: number): string => deg.toFixed(3).padStart(8)];
  return `iLat=${count}iLong=${count}DX=${stepLon.toFixed(4)}DY=${stepLat.toFixed(4)}SWLat=${corner(south)}SWLon=${corner(west)}DT=${stamp(timeS)}\n`;
}

/** Fortran's 8F10.2. It is written digit by digit because a run has some 20 million numbers. */
function formatField(values: Float32Array): Buffer {
  const bytes = Buffer.alloc(10 * values.length + Math.ceil(values.length / 8), ' ');
  for (let index = 0, end = 10; index < values.length; index++, end += 10) {
    let rest = (Math.abs(values[index]) * 100 + 0.5) | 0;
    let at = end;
    for (let digits = 0; digits < 3 || rest > 0; digits++) {
      if (digits === 2) bytes[--at] = 46;
      bytes[--at] = 48 + (rest % 10);
      rest = (rest / 10) | 0;
    }
    if (values[index] < 0) bytes[--at] = 45;
    if (index % 8 === 7 || index === values.length - 1) bytes[end++] = 10;
  }
  return bytes;
}

export async function writeNws12(folder: string, forcing: Forcing): Promise<void> {
  const { storm, startS, endS, intervalS, site, meshLon } = forcing;
  if (meshLon.max - meshLon.min > 300) {
    throw new InputError(
      'The longitudes of this mesh jump by 360°, which NWS = 12 cannot cover. It needs an ADCIRC built with NetCDF.',
    );
  }
  const { rMaxM, reachM } = stormScales(storm);
  const timesS = Array.from({ length: Math.ceil(endS / intervalS) + 2 }, (_, snapshot) => snapshot * intervalS);
  const eyes = timesS.map((timeS) => eyeAt(forcing, timeS));
  const sizesFor = (most: number): number[] =>
    eyes.map((eye, at) =>
      timesS[at] < startS
        ? LEAST_SIZE
        : clamp(Math.floor((most * NEAR_M) / distanceM(eye, site)), LEAST_SIZE, most) | 1,
    );
  let most = MOST_SIZE;
  while (
    most > LEAST_SIZE &&
    sizesFor(most).reduce((sum, size) => sum + 2 * size * size * BYTES_PER_POINT, 0) > BUDGET_BYTES
  )
    most -= 2;
  const [sizes, sample] = [sizesFor(most), airSampler(forcing)];

  writeFileSync(join(folder, 'fort.22'), '2\n0\n1.0\n');
  const title = `${'Oceanweather WIN/PRE Format'.padEnd(55)}${stamp(0).slice(0, 10)}     ${stamp(timesS[timesS.length - 1]).slice(0, 10)}\n`;
  for (const [unit, halfSideM] of [
    [221, reachM],
    [223, Math.min(reachM, INNER_RADII * rMaxM)],
  ]) {
    const [pressure, wind] = [unit, unit + 1].map((number) => openSync(join(folder, `fort.${number}`), 'w'));
    try {
      for (const file of [pressure, wind]) writeFileSync(file, title);
      for (const [at, timeS] of timesS.entries()) {
        const grid = gridAround(eyes[at], halfSideM, sizes[at]);
        const [header, air] = [Buffer.from(gridHeader(grid, timeS)), sample(gridPoints(grid), timeS)];
        writeFileSync(pressure, Buffer.concat([header, formatField(air.pressureHpa)]));
        writeFileSync(wind, Buffer.concat([header, formatField(air.eastMps), formatField(air.northMps)]));
        await setImmediate();
      }
    } finally {
      for (const file of [pressure, wind]) closeSync(file);
    }
  }
}
