/**
 * Wind and pressure as fort.22.nc, for NWS = 13 (src/owiwind_netcdf.F).
 *
 * ADCIRC finds each node's cell once in the first group, but afresh at every interval in any other, which takes ten
 * times as long as the run itself. So there is one grid, which stands still. It lies along the track where that
 * passes the site, and is fine across it near the eye's path, and along it near the site. A snapshot is taken as the eye passes each row.
 */
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import type { Group } from 'h5wasm/node';
import { bearingDeg, distanceM, EARTH_RADIUS_M, type LonLat, lonNear, RAD_PER_DEG, travel } from '../../geo/sphere.ts';
import { clamp, extent, HOUR_S } from '../../geo/units.ts';
import { addAxis, addVariable, describe, writeNetcdf } from '../../io/netcdf-writer.ts';
import { argMax } from '../../stats/summary.ts';
import type { Points } from '../wind.ts';
import { airSampler, COLD_START, eyeAt, type Forcing, stormScales } from './forcing.ts';

/** The finest cells, in radii of maximum wind. */
const FINEST = 1 / 8;
/** Cells stay that fine for so many radii from the site, or from the track, and then grow by this share each. */
const [ALONG, ACROSS] = [
  { fineRadii: 5, growth: 0.045 },
  { fineRadii: 1.5, growth: 0.13 },
];
/** Beyond this from the site, the storm is left out. */
const FURTHEST_M = 4e6;

/** Powell's law takes the eye from this group. */
export const EYE_GROUP = 1;

function cellM(awayM: number, rMaxM: number, { fineRadii, growth }: typeof ALONG): number {
  return FINEST * rMaxM + growth * Math.max(0, awayM - fineRadii * rMaxM);
}

/** Distances on both sides of zero, out to at least `fromM` and `toM`. */
function stretchedAxis(fromM: number, toM: number, sizeAt: (placeM: number) => number): number[] {
  const axis = [0];
  while (axis[0] > fromM) axis.unshift(axis[0] - sizeAt(axis[0]));
  for (let placeM = 0; placeM < toM; axis.push(placeM)) placeM += sizeAt(placeM);
  return axis;
}

function trackGrid({ storm, site, meshReachM }: Forcing): { points: Points; shape: [number, number]; origin: LonLat } {
  const { rMaxM, reachM } = stormScales(storm);
  // The point of the track nearest the site: the nearest frame, moved along its heading.
  const frame = storm.frames[argMax(storm.frames.map((each) => -distanceM(each, site)))];
  const turn = (bearingDeg(frame, site) - frame.headingDeg) * RAD_PER_DEG;
  const shiftM = clamp(distanceM(frame, site) * Math.cos(turn), -frame.speedMps * HOUR_S, frame.speedMps * HOUR_S);
  const origin = travel({ lon: lonNear(frame.lon, site.lon), lat: frame.lat }, frame.headingDeg, shiftM);

  const coverM = Math.min(FURTHEST_M, 1.02 * (meshReachM + distanceM(origin, site)));
  // A curved track leaves the grid's axis. Wherever its eye goes, cells are as fine across as they are along.
  const eyes = [origin, ...storm.frames]
    .map((eye) => {
      const [awayM, offAxis] = [distanceM(origin, eye), (bearingDeg(origin, eye) - origin.headingDeg) * RAD_PER_DEG];
      return { awayM, rightM: EARTH_RADIUS_M * Math.asin(Math.sin(awayM / EARTH_RADIUS_M) * Math.sin(offAxis)) };
    })
    .filter(({ awayM }) => awayM < coverM + reachM);
  const acrossM = (placeM: number): number =>
    Math.min(
      ...eyes.map(({ awayM, rightM }) =>
        Math.max(cellM(awayM, rMaxM, ALONG), cellM(Math.abs(placeM - rightM), rMaxM, ACROSS)),
      ),
    );
  const { min: leftM, max: rightM } = extent(eyes.map((eye) => eye.rightM));
  const along = stretchedAxis(-coverM, coverM, (placeM) => cellM(Math.abs(placeM), rMaxM, ALONG));
  const across = stretchedAxis(Math.max(-coverM, leftM - reachM), Math.min(coverM, rightM + reachM), acrossM);
  const places = along
    .map((alongM) => travel(origin, origin.headingDeg, alongM))
    .flatMap((row) => across.map((rightM) => travel(row, row.headingDeg + 90, rightM)));
  const points = { lon: Float64Array.from(places, ({ lon }) => lon), lat: Float64Array.from(places, ({ lat }) => lat) };
  return { points, shape: [along.length, across.length], origin };
}

/** At least hourly, and on past the run's end. ADCIRC reads them as whole minutes. */
function snapshotMinutes(forcing: Forcing, origin: LonLat): number[] {
  const { storm, startS, endS, intervalS } = forcing;
  const [{ rMaxM }, fastestMps] = [stormScales(storm), Math.max(...storm.frames.map(({ speedMps }) => speedMps))];
  const minutes = startS > 0 ? [0] : [];
  for (let minute = Math.round(startS / 60); (minutes.at(-1) ?? 0) * 60 < endS + intervalS; ) {
    minutes.push(minute);
    minute += clamp(
      Math.round(cellM(distanceM(eyeAt(forcing, 60 * minute), origin), rMaxM, ALONG) / fastestMps / 60),
      1,
      60,
    );
  }
  return minutes;
}

type Axis = 'time' | 'yi' | 'xi';

export async function writeNws13(folder: string, forcing: Forcing): Promise<void> {
  const { points, shape, origin } = trackGrid(forcing);
  const minutes = snapshotMinutes(forcing, origin);
  const [sample, count] = [airSampler(forcing), points.lon.length];
  // Packed as 16-bit hundredths of a metre a second, and fiftieths of a hectopascal.
  const fields = {
    U10: { scale: 0.01, offset: 0 },
    V10: { scale: 0.01, offset: 0 },
    PSFC: { scale: 0.02, offset: 700 },
  };
  const packed = Object.values(fields).map(() => new Int16Array(minutes.length * count));
  for (const [time, minute] of minutes.entries()) {
    const air = sample(points, 60 * minute);
    Object.values(fields).forEach(({ scale, offset }, field) => {
      const values = [air.eastMps, air.northMps, air.pressureHpa][field];
      for (let at = 0; at < count; at++)
        packed[field][time * count + at] = Math.floor((values[at] - offset) / scale + 0.5);
    });
    await setImmediate();
  }
  const eyes = minutes.map((minute) => eyeAt(forcing, 60 * minute));
  const indices = (length: number): Int32Array => Int32Array.from({ length }, (_, index) => index);
  const axes = { time: Int32Array.from(minutes), yi: indices(shape[0]), xi: indices(shape[1]) };

  const writeGroup = (group: Group, turnDeg: number): void => {
    for (const [name, data] of Object.entries(axes)) {
      const axis = addAxis(group, name, data);
      if (name === 'time') describe(axis, { units: `minutes since ${COLD_START.toISOString().slice(0, 19)}` });
    }
    const add = (name: string, data: Float64Array | Int16Array, along: Axis[]) => addVariable(group, name, data, along);
    add(
      'lon',
      points.lon.map((lon) => lon + turnDeg),
      ['yi', 'xi'],
    );
    add('lat', points.lat, ['yi', 'xi']);
    add(
      'clon',
      Float64Array.from(eyes, ({ lon }) => lon + turnDeg),
      ['time'],
    );
    add(
      'clat',
      Float64Array.from(eyes, ({ lat }) => lat),
      ['time'],
    );
    Object.entries(fields).forEach(([name, { scale, offset }], field) => {
      describe(add(name, packed[field], ['time', 'yi', 'xi']), {
        scale_factor: Float64Array.of(scale),
        add_offset: Float64Array.of(offset),
      });
    });
  };

  // ADCIRC does not wrap longitudes, so a mesh that jumps at 180° or at 0° needs the storm on both sides of the jump.
  const { site, meshLon } = forcing;
  const turnsDeg = [0, ...(meshLon.max > site.lon + 180 ? [360] : []), ...(meshLon.min < site.lon - 180 ? [-360] : [])];
  const names = turnsDeg.map((_, index) => (index === 0 ? 'Main' : `Wrapped${index}`));
  await writeNetcdf(join(folder, 'fort.22.nc'), (file) => {
    for (const [index, name] of names.entries()) writeGroup(file.create_group(name, true), turnsDeg[index]);
    describe(file, { group_order: names.join(' '), conventions: 'OWI-NWS13' });
  });
}
