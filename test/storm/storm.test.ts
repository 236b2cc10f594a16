import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { bearingDeg, coriolisPerS, distanceM, travel, wrapDeg } from '../../core/geo/sphere.ts';
import { CLIMATES, presetStudy } from '../../core/schema/presets.ts';
import { parseStudy } from '../../core/schema/study.ts';
import { cle15 } from '../../core/storm/cle15.ts';
import { eyesAlong, stormAlong } from '../../core/storm/track.ts';
import { surfaceVortex } from '../../core/storm/vortex.ts';
import { vorticesOf } from '../../core/study/storms.ts';
import { windField } from '../../core/surge/wind.ts';
import { dataPath, readCsv } from '../support/data.ts';
import { testWithData } from '../support/harness.ts';

const LAYER = { windReduction: 0.8, inflow: false, pressure: 'isothermal', ambientPa: 101_500 };
const gradient = cle15(70, 1_200_000, 25);
const approach = { aim: { lon: -60, lat: 25 }, impactS: 36_000, durationS: 144_000, forwardMotion: false };
const centralHpa = (vortex) => (vortex.ambientPa - vortex.profile(1).deficitPa[0]) / 100;

function airAt(storm, point, timeS = approach.impactS) {
  const { eastMps, northMps, deficitPa } = windField(storm)(
    { lon: Float64Array.of(point.lon), lat: Float64Array.of(point.lat) },
    [timeS],
  );
  return { east: eastMps[0], north: northMps[0], speed: Math.hypot(eastMps[0], northMps[0]), deficitPa: deficitPa[0] };
}

testWithData('CLE15 matches the reference profiles', () => {
  const rows = readCsv(dataPath('storm', 'cle15.csv'));
  expect(rows.length).toBeGreaterThan(0);
  for (const row of rows) {
    const profile = cle15(row.vmax_mps, 1000 * row.outer_radius_km, row.lat_deg);
    expect(Math.abs(profile.rMaxM / 1000 / row.rmax_km - 1)).toBeLessThan(0.01);
    expect(Math.abs(centralHpa(surfaceVortex(profile, LAYER)) - row.central_hpa)).toBeLessThan(3);
    for (const km of [10, 25, 50, 100, 200, 400, 800])
      expect(Math.abs(profile.windMps(1000 * km) - row[`v_${km}km_mps`])).toBeLessThan(0.3);
  }
});

test.each([
  ['new-orleans', [24.4, 710], [28.4, 670]],
  ['galveston', [29.8, 762], [31.9, 706]],
  ['miami', [31.5, 753], [36.0, 738]],
])('the %s presets have their published size and pressure', (name, ...expected) => {
  CLIMATES.forEach((climate, index) => {
    const vortex = vorticesOf(parseStudy(presetStudy(name, climate), name))({});
    expect(Math.abs(vortex.rMaxM / 1000 / expected[index][0] - 1)).toBeLessThan(0.01);
    expect(Math.abs(centralHpa(vortex) - expected[index][1])).toBeLessThan(1.5);
  });
});

test('a profile peaks at its wind and radius, and is continuous where its parts join', async () => {
  await fc.assert(
    fc.property(
      fc.integer({ min: 30, max: 110 }),
      fc.integer({ min: 600, max: 2500 }),
      fc.integer({ min: 10, max: 40 }),
      (wind, km, lat) => {
        const { windMps, rMaxM, mergeRadiusM } = cle15(wind, 1000 * km, lat);
        expect(windMps(rMaxM)).toBeCloseTo(wind, 6);
        expect(Math.max(windMps(0.99 * rMaxM), windMps(1.01 * rMaxM))).toBeLessThan(wind);
        expect(Math.abs(windMps(mergeRadiusM - 1) - windMps(mergeRadiusM + 1))).toBeLessThan(0.02);
      },
    ),
    { numRuns: 30 },
  );
});

test('the addon gives the profile at any distance and bearing, turning anticlockwise', async () => {
  const storm = stormAlong(surfaceVortex(gradient, LAYER), approach, { bearingDeg: 30, offsetDeg: 0, speedMps: 12 });
  await fc.assert(
    fc.property(
      fc.integer({ min: 3, max: 1500 }),
      fc.integer({ min: 0, max: 359 }),
      fc.integer({ min: 0, max: 144_000 }),
      (km, bearing, timeS) => {
        const point = travel(travel(approach.aim, 30, 12 * (timeS - approach.impactS)), bearing, 1000 * km);
        const { east, north } = airAt(storm, point, timeS);
        const [speed, toward] = [0.8 * gradient.windMps(1000 * km), ((point.headingDeg - 90) * Math.PI) / 180];
        expect(Math.hypot(east - speed * Math.sin(toward), north - speed * Math.cos(toward))).toBeLessThan(0.1);
      },
    ),
  );
});

test('pressure is in gradient balance with the wind', () => {
  const storm = stormAlong(surfaceVortex(gradient, { ...LAYER, pressure: 'constant-density' }), approach, {
    bearingDeg: 0,
    offsetDeg: 0,
    speedMps: 0,
  });
  const [inner, outer] = [57_000, 63_000].map((metres) => airAt(storm, travel(approach.aim, 0, metres)).deficitPa);
  const wind = gradient.windMps(60_000);
  expect((inner - outer) / 6000 / (1.225 * (wind ** 2 / 60_000 + coriolisPerS(25) * wind))).toBeCloseTo(1, 1);
});

test.each([1, -1])('forward motion and inflow, in hemisphere %d', (sign) => {
  const aim = { lon: -60, lat: 25 * sign };
  const vortex = surfaceVortex(gradient, { ...LAYER, inflow: true });
  const storm = stormAlong(
    vortex,
    { ...approach, aim, forwardMotion: true },
    { bearingDeg: sign > 0 ? 0 : 180, offsetDeg: 0, speedMps: 10 },
  );
  const [radian, air] = [Math.PI / 180, airAt(storm, travel(aim, 90, gradient.rMaxM))];
  expect(air.east).toBeCloseTo(-(56 + 5.5) * Math.sin(20 * radian), 0);
  expect(air.north).toBeCloseTo(sign * (56 + 5.5) * Math.cos(20 * radian), 0);
  expect(airAt(storm, travel(aim, 90, 1_300_000)).speed).toBe(0);
});

test('an asymmetry puts the strongest wind on its side', () => {
  const storm = stormAlong(surfaceVortex(gradient, LAYER), approach, { bearingDeg: 0, offsetDeg: 0, speedMps: 0 });
  for (const frame of storm.frames) frame.asymmetry = { size: 0.2, towardDeg: 120 };
  const speeds = [120, 210, 300].map(
    (bearing) => airAt(storm, travel(approach.aim, bearing, gradient.rMaxM)).speed / 56,
  );
  expect(speeds).toEqual([1.2, 1, 0.8].map((share) => expect.closeTo(share, 2)));
});

test('a storm decays from landfall, and not over land that lies far behind it', () => {
  const isLand = ({ lat }) => lat > 25 || lat < 22;
  const storm = stormAlong(
    surfaceVortex(gradient, LAYER),
    { ...approach, isLand },
    { bearingDeg: 0, offsetDeg: 0, speedMps: 15 },
  );
  const peakAt = (hours) =>
    airAt(
      storm,
      travel(travel(approach.aim, 0, 15 * 3600 * hours), 90, gradient.rMaxM),
      approach.impactS + 3600 * hours,
    ).speed;
  expect(peakAt(0)).toBeCloseTo(56, 1);
  expect(peakAt(10.5)).toBeCloseTo(13.7 + (56 - 13.7) * Math.exp(-0.095 * 10.5), 1);
  expect(storm.frames.at(-1).profile.deficitPa[0]).toBeLessThan(storm.frames[0].profile.deficitPa[0] / 5);
});

test('a storm that passes the site over land, long before its impact point, has decayed by then', () => {
  const alongShore = {
    ...approach,
    impactS: 3600 * 30,
    durationS: 3600 * 40,
    onshoreDeg: 0,
    isLand: ({ lon }) => lon < approach.aim.lon + 1,
  };
  const eyes = eyesAlong(alongShore, { bearingDeg: 90, offsetDeg: 4, speedMps: 10 });
  const passing = eyes.find(({ lon }) => lon >= approach.aim.lon);
  expect((10 * passing.overLandS) / 300_000).toBeCloseTo(1, 0.5);
});

test('the offset runs to the right of the onshore direction', () => {
  const storm = stormAlong(
    surfaceVortex(gradient, LAYER),
    { ...approach, onshoreDeg: 90 },
    { bearingDeg: 90, offsetDeg: 1, speedMps: 5 },
  );
  expect(distanceM(storm.frames[10], { lon: -60, lat: 24 })).toBeLessThan(1);
});

test('a curved track keeps its speed, passes the impact point on its bearing, and turns as stated', async () => {
  const vortex = surfaceVortex(gradient, LAYER);
  await fc.assert(
    fc.property(fc.integer({ min: -180, max: 180 }), fc.integer({ min: -18, max: 18 }), (bearing, curvature) => {
      const track = { bearingDeg: bearing, offsetDeg: 0, speedMps: 10, curvatureDegPer100Km: curvature };
      const { frames } = stormAlong(vortex, approach, track);
      expect(distanceM(frames[10], approach.aim)).toBeLessThan(1);
      expect(wrapDeg(frames[10].headingDeg - bearing)).toBeCloseTo(0, 6);
      for (const hour of [1, 10, 20, 30]) {
        const [before, here, after] = frames.slice(hour - 1, hour + 2);
        expect(distanceM(here, after) / 36_000).toBeCloseTo(1, 2.5);
        expect(wrapDeg(bearingDeg(here, after) - bearingDeg(here, before) - 180)).toBeCloseTo(
          hour < 24 ? 0.36 * curvature : 0,
          1,
        );
        expect(wrapDeg(bearingDeg(here, after) - here.headingDeg)).toBeCloseTo(hour < 24 ? 0.18 * curvature : 0, 1);
      }
    }),
  );
});

test.each([
  [20, [50, 50, 60, 70, 70]],
  [-20, [70, 70, 60, 50, 50]],
])('an intensity change of %d m/s takes the last day, and never exceeds the storm', (intensityChangeMps, windsMps) => {
  const track = { bearingDeg: 0, offsetDeg: 0, speedMps: 5, intensityChangeMps };
  const { frames } = stormAlong(surfaceVortex(gradient, LAYER), { ...approach, impactS: 30 * 3600 }, track);
  expect([0, 6, 18, 30, 40].map((hour) => Math.max(...frames[hour].profile.windMps) / 0.8)).toEqual(
    windsMps.map((wind) => expect.closeTo(wind, 1)),
  );
});
