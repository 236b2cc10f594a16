/** Small seas and simple weather, for cases whose answers are known. */

import { METRES_PER_DEG } from '../../core/geo/sphere.ts';
import { traceBoundaries } from '../../core/mesh/topology.ts';
import { seeded } from '../../core/stats/random.ts';
import { cle15 } from '../../core/storm/cle15.ts';
import { PROFILE_RADII_M } from '../../core/storm/storm.ts';
import { surfaceVortex } from '../../core/storm/vortex.ts';

export const fileOf = (text, name = 'file') => ({ name, bytes: Buffer.from(text) });

/** A rectangle centred on `centre`. `depth` and `isOpen` take metres east and north of it. Inner nodes may be jittered. */
export function basin({
  lengthM,
  widthM,
  sizeM,
  depth,
  centre = { lon: 0, lat: 0 },
  isOpen = () => false,
  jitter = 0,
}) {
  const [columns, rows] = [Math.round(lengthM / sizeM) + 1, Math.round(widthM / sizeM) + 1];
  const random = seeded(7);
  const along = (index, count, spanM) =>
    (index / (count - 1) - 0.5) * spanM + (index > 0 && index < count - 1 ? jitter * sizeM * (random() - 0.5) : 0);
  const x = Float64Array.from({ length: columns * rows }, (_, node) => along(node % columns, columns, lengthM));
  const y = x.map((_, node) => along(Math.floor(node / columns), rows, widthM));
  const triangles = [];
  for (let row = 0; row < rows - 1; row++) {
    for (let column = 0; column < columns - 1; column++) {
      const [a, b, c, d] = [0, 1, columns + 1, columns].map((step) => row * columns + column + step);
      triangles.push(...((row + column) % 2 ? [a, b, c, a, c, d] : [a, b, d, b, c, d]));
    }
  }
  const mesh = {
    title: 'Basin',
    ids: Int32Array.from(x, (_, node) => node + 1),
    lon: x.map((east) => centre.lon + east / METRES_PER_DEG / Math.cos((centre.lat * Math.PI) / 180)),
    lat: y.map((north) => centre.lat + north / METRES_PER_DEG),
    depthM: x.map((east, node) => depth(east, y[node])),
    triangles: Int32Array.from(triangles),
    notes: [],
  };
  const nodeNear = (east, north) =>
    x.reduce(
      (best, _, node) =>
        Math.hypot(x[node] - east, y[node] - north) < Math.hypot(x[best] - east, y[best] - north) ? node : best,
      0,
    );
  return { ...mesh, ...traceBoundaries(mesh, (node) => isOpen(x[node], y[node])), x, y, nodeNear };
}

/** A shelf that deepens to the south, open on three sides. The middle of its coast is `coast`. */
export function shelf(coast = { lon: -60, lat: 25 }, sizeM = 20_000) {
  const sign = Math.sign(coast.lat);
  return basin({
    lengthM: 600_000,
    widthM: 300_000,
    sizeM,
    centre: { lon: coast.lon, lat: coast.lat - (sign * 150_000) / METRES_PER_DEG },
    depth: (_, north) => 3 * 1.02 ** ((150_000 - sign * north) / 1000),
    isOpen: (east, north) => Math.abs(east) > 299_000 || sign * north < -149_000,
  });
}

/** A major hurricane at 25°N. */
export const vortex = surfaceVortex(cle15(80, 1_300_000, 25), {
  windReduction: 0.8,
  inflow: true,
  pressure: 'isothermal',
  ambientPa: 101_300,
});

export const PHYSICS = {
  drag: 'garratt',
  dragLimit: 0.0025,
  airDensityKgM3: 1.293,
  friction: { coefficient: 0.0025 },
  stillWaterM: 0,
  inverseBarometer: true,
  rampS: 0,
};
export const FRICTIONLESS = { ...PHYSICS, friction: { coefficient: 0 } };

/** The same wind everywhere, toward the east, and a pressure deficit that depends on the distance from (0, 0). */
export function weather({ windMps = 0, deficitPa = () => 0, towardDeg = 90 } = {}) {
  const zero = PROFILE_RADII_M.map(() => 0);
  const profile = {
    windMps: zero,
    inflowDeg: zero,
    deficitPa: PROFILE_RADII_M.map(deficitPa),
    backgroundShare: zero.map(() => 1),
  };
  const frame = {
    timeS: 0,
    lon: 0,
    lat: 0,
    headingDeg: 0,
    speedMps: 0,
    profile,
    background: { speedMps: windMps, towardDeg },
    asymmetry: { size: 0, towardDeg: 0 },
  };
  return { frames: [frame], rotation: 1, ambientPa: 101_300 };
}

/** A short study on `shelf`, whose fort.14 is at `file`. */
export function shelfStudy(file, extra = {}) {
  return {
    site: { lon: -60, lat: 25 },
    mesh: { source: 'file', file, datum: 'MSL' },
    storm: { gradientWindMps: 70, outerRadiusKm: 1200 },
    tracks: { impactHour: 24, durationHours: 36 },
    ...extra,
  };
}

/** A fort.15 for a mesh with no tides. `lines` replaces those named. */
export function fort15Text(lines = {}) {
  const all = {
    RUNDES: 'A test',
    RUNID: 'run',
    NFOVER: 1,
    NABOUT: 1,
    NSCREEN: 100,
    IHOT: 0,
    ICS: 2,
    IM: 511112,
    NOLIBF: 1,
    NOLIFA: 2,
    NOLICA: 1,
    NOLICAT: 1,
    NWP: 0,
    NCOR: 1,
    NTIP: 0,
    NWS: 0,
    NRAMP: 1,
    G: 9.81,
    TAU0: 0.005,
    DT: 20,
    STATIM: 0,
    REFTIM: 0,
    RNDAY: 2,
    DRAMP: 1,
    A00: '0 1 0',
    H0: '0.05 0 0 0.05',
    SLAM0: '-60 25',
    CF: 0.003,
    ESLM: -0.2,
    CORI: 0,
    NTIF: 0,
    NBFR: 0,
    ANGINN: 110,
    NOUTE: '0 0 0 0',
    NSTAE: 0,
    NOUTV: '0 0 0 0',
    NSTAV: 0,
    NOUTGE: '0 0 0 0',
    NOUTGV: '0 0 0 0',
    NFREQ: 0,
    THAS: '0 0 0 0',
    NHASE: '0 0 0 0',
    NHSTAR: '0 0',
    ITITER: '1 0 1D-7 25',
    ...lines,
  };
  return `${Object.values(all).join('\n')}\n`;
}
