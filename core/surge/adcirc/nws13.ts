/**
 * Wind and pressure as fort.22.nc, for NWS = 13 (src/owiwind_netcdf.F). ADCIRC carries a moving grid along between its
 * times, so one snapshot an hour loses nothing. Later groups overwrite earlier ones, so the finest comes last.
 */
import { join } from 'node:path';
import type { Group } from 'h5wasm/node';
import {
  airSampler,
  BACKGROUND_HPA,
  COLD_START,
  eyeAt,
  type Forcing,
  gridAround,
  gridPoints,
  stormScales,
} from './forcing-grids.ts';

const GRID_SIZE = 57;
/** The half-sides of the inner grids, in radii of maximum wind. The outer one covers the whole storm. */
const NESTS = [12, 3];

interface GroupData {
  minutes: number[];
  size: number;
  /** On (time, yi, xi), except that a stationary group's lon and lat have no time. */
  fields: Record<'lon' | 'lat' | 'U10' | 'V10' | 'PSFC', Float32Array>;
  eye?: Record<'clon' | 'clat', Float64Array>;
}

/** Fortran reads only text of fixed length. */
function describe(target: Pick<Group, 'create_attribute'>, name: string, text: string): void {
  target.create_attribute(name, text, null, `S${text.length}`);
}

function writeGroup(group: Group, { minutes, size, fields, eye }: GroupData): void {
  const indices = Int32Array.from({ length: size }, (_, index) => index);
  const axes = { time: Int32Array.from(minutes), yi: indices, xi: indices };
  for (const [name, data] of Object.entries(axes)) {
    const axis = group.create_dataset({ name, data, dtype: '<i' });
    axis.make_scale(name);
    if (name === 'time') describe(axis, 'units', `minutes since ${COLD_START.toISOString().slice(0, 19)}`);
  }
  for (const [name, data] of Object.entries({ ...fields, ...eye })) {
    const along = (
      name in fields ? ['time', 'yi', 'xi'].slice(data.length === size * size ? 1 : 0) : ['time']
    ) as (keyof typeof axes)[];
    const dataset = group.create_dataset({
      name,
      data,
      shape: along.map((axis) => axes[axis].length),
      dtype: name in fields ? '<f' : '<d',
    });
    along.forEach((axis, index) => {
      dataset.attach_scale(index, `${group.path}/${axis}`);
    });
  }
}

/** ADCIRC needs its first group to stand still. Ours is calm, and covers any mesh. */
function calmGroup(minutes: number[]): GroupData {
  const size = 5;
  const { lon, lat } = gridPoints({ west: -400, south: -400, stepLon: 200, stepLat: 200, size });
  const all = (value: number): Float32Array => new Float32Array(2 * size * size).fill(value);
  return {
    minutes: [0, minutes[minutes.length - 1]],
    size,
    fields: {
      lon: new Float32Array(lon),
      lat: new Float32Array(lat),
      U10: all(0),
      V10: all(0),
      PSFC: all(BACKGROUND_HPA),
    },
  };
}

function movingGroup(forcing: Forcing, minutes: number[], halfSideM: number, turnDeg: number): GroupData {
  const [sample, count] = [airSampler(forcing), GRID_SIZE ** 2];
  const [lon, lat, U10, V10, PSFC] = [0, 1, 2, 3, 4].map(() => new Float32Array(minutes.length * count));
  const eyes = minutes.map((minute) => eyeAt(forcing, 60 * minute)).map((eye) => ({ ...eye, lon: eye.lon + turnDeg }));
  minutes.forEach((minute, time) => {
    const points = gridPoints(gridAround(eyes[time], halfSideM, GRID_SIZE));
    const air = sample(points, 60 * minute);
    for (const [field, values] of [
      [lon, points.lon],
      [lat, points.lat],
      [U10, air.eastMps],
      [V10, air.northMps],
      [PSFC, air.pressureHpa],
    ])
      field.set(values, time * count);
  });
  const eye = { clon: Float64Array.from(eyes, (at) => at.lon), clat: Float64Array.from(eyes, (at) => at.lat) };
  return { minutes, size: GRID_SIZE, fields: { lon, lat, U10, V10, PSFC }, eye };
}

/** Powell's law takes the eye from this group: the first that moves. */
export const EYE_GROUP = 2;

export async function writeNws13(folder: string, forcing: Forcing): Promise<void> {
  const { storm, startS, endS, intervalS, site, meshLon } = forcing;
  const timesS = [
    0,
    ...storm.frames.map(({ timeS }) => startS + timeS).filter((timeS) => timeS < endS),
    endS,
    endS + 2 * intervalS,
  ];
  const minutes = [...new Set(timesS.map((timeS) => Math.round(timeS / 60)))];
  const { rMaxM, reachM } = stormScales(storm);
  const halfSidesM = [reachM, ...NESTS.map((radii) => radii * rMaxM).filter((halfSideM) => halfSideM < reachM)];
  // ADCIRC does not wrap longitudes, so a mesh that jumps at 180° or at 0° needs the storm on both sides of the jump.
  const turnsDeg = [0, ...(meshLon.max > site.lon + 180 ? [360] : []), ...(meshLon.min < site.lon - 180 ? [-360] : [])];

  const h5 = await import('h5wasm/node');
  await h5.ready;
  const file = new h5.File(join(folder, 'fort.22.nc'), 'w', { track_order: true });
  try {
    const names = ['Calm'];
    writeGroup(file.create_group('Calm', true), calmGroup(minutes));
    for (const turnDeg of turnsDeg) {
      for (const halfSideM of halfSidesM) {
        names.push(`Storm${names.length}`);
        writeGroup(file.create_group(names[names.length - 1], true), movingGroup(forcing, minutes, halfSideM, turnDeg));
      }
    }
    describe(file, 'group_order', names.join(' '));
    describe(file, 'conventions', 'OWI-NWS13');
  } finally {
    file.close();
  }
}
