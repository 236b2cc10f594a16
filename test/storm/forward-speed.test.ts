import { expect, test } from 'vitest';
import { travel } from '../../core/geo/sphere.ts';
import { parseStudy } from '../../core/schema/study.ts';
import { stormAlong } from '../../core/storm/track.ts';
import { vorticesOf } from '../../core/study/storms.ts';
import { windField } from '../../core/surge/wind.ts';

const site = { lon: -60, lat: 25 };
const points = [0, 1e4, 3e4, 4e4, 5e4, 1e5, 5e5].flatMap((awayM) =>
  Array.from({ length: 36 }, (_, step) => travel(site, 10 * step, awayM)),
);

function strongestMps(storm, speedMps) {
  const track = { bearingDeg: 0, offsetDeg: 0, speedMps };
  const vortex = vorticesOf(parseStudy({ site, storm }, 'study'))(track);
  const field = windField(
    stormAlong(vortex, { aim: site, impactS: 3600, durationS: 7200, forwardMotion: true }, track),
  );
  const [lon, lat] = ['lon', 'lat'].map((key) => Float64Array.from(points, (point) => point[key]));
  const { eastMps, northMps } = field({ lon, lat }, [3600]);
  return Math.max(...eastMps.map((east, at) => Math.hypot(east, northMps[at])));
}

test.each([
  { gradientWindMps: 35, rMaxKm: 40 },
  { wind10m10MinMps: 30, rMaxKm: 40 },
  { centralHpa: 985, rMaxKm: 40, hollandB: 1.3 },
])('winds are bounded at forward speeds near zero and near the strongest wind: %j', (storm) => {
  const atRestMps = strongestMps(storm, 0);
  expect(atRestMps).toBeGreaterThan(20);
  expect(strongestMps(storm, 1e-6)).toBeCloseTo(atRestMps, 2);
  for (const speedMps of [0.5, 20, 25, ...('wind10m10MinMps' in storm ? [] : [28, 35, 40])]) {
    const windMps = strongestMps(storm, speedMps);
    expect(windMps).toBeGreaterThan(0.95 * atRestMps);
    expect(windMps).toBeLessThan(atRestMps + speedMps);
  }
});

test('a wind at 10 m that would be nearly all forward motion is refused', () => {
  expect(() => strongestMps({ wind10m10MinMps: 30, rMaxKm: 40 }, 35)).toThrow(/Less its forward motion at 35 m\/s/);
});
