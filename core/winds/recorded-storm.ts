/** A best track as the one Storm value. */
import { bearingDeg, distanceM, type LonLat, RAD_PER_DEG } from '../geo/sphere.ts';
import { bracket, smoothThrough } from '../stats/interpolate.ts';
import { mean } from '../stats/summary.ts';
import type { Storm, StormFrame } from '../storm/storm.ts';
import { FORWARD_MOTION_SHARE } from '../storm/track.ts';
import { HOUR_MS } from './best-track.ts';
import { type Estimable, sidesOf, type WholeFix } from './complete-fixes.ts';
import { AMBIENT_PA, fitShape, type Moment, PLAIN_SHAPE, recordedProfile, type Shape } from './recorded-vortex.ts';

/** Positions are recorded to 0.1°, so the motion is taken over this long on each side. */
const MOTION_MS = 3 * HOUR_MS;

function smoothed(fixes: WholeFix[], key: Estimable | keyof LonLat): (timeMs: number) => number {
  return smoothThrough(
    fixes.map(({ timeMs }) => timeMs),
    fixes.map((fix) => fix[key]),
  );
}

export function eyePath(fixes: WholeFix[]): (timeMs: number) => LonLat {
  const [lon, lat] = [smoothed(fixes, 'lon'), smoothed(fixes, 'lat')];
  return (timeMs) => ({ lon: lon(timeMs), lat: lat(timeMs) });
}

/** Each hour from the start, and the end. */
export function hoursOf(startMs: number, endMs: number): number[] {
  return [...Array.from({ length: Math.ceil((endMs - startMs) / HOUR_MS) }, (_, at) => startMs + at * HOUR_MS), endMs];
}

/** A fix with no radii, such as one added for a landfall, takes its shape from those on both sides that have them. */
function shapesThrough(fixes: WholeFix[], momentAt: (timeMs: number) => Moment): (timeMs: number) => Shape {
  const fitted = fixes.map(({ timeMs, radiiKm }) => ({ timeMs, shape: fitShape(momentAt(timeMs), radiiKm) }));
  const kept = fitted.filter((own, at) => own.shape || sidesOf(fitted, at, ({ shape }) => shape).length === 0);
  const timesMs = kept.map(({ timeMs }) => timeMs);
  return (timeMs) => {
    const { from, to, share } = bracket(timesMs, timeMs);
    const [a, b] = [from, to].map((at) => kept[at].shape ?? PLAIN_SHAPE);
    const mix = (first: number, second: number): number => first + share * (second - first);
    return {
      exponentAt: (radii) => mix(a.exponentAt(radii), b.exponentAt(radii)),
      east: mix(a.east, b.east),
      north: mix(a.north, b.north),
    };
  };
}

/** From two or more fixes. The storm's time zero is `startMs`, and it has a frame at each hour and each fix. */
export function recordedStorm(fixes: WholeFix[], startMs: number, endMs: number): Storm {
  const eyeAt = eyePath(fixes);
  const [windAt, pressureAt, sizeAt] = (['vmaxMps', 'centralHpa', 'rMaxKm'] as const).map((key) =>
    smoothed(fixes, key),
  );
  const rotation = mean(fixes.map(({ lat }) => lat)) < 0 ? -1 : 1;
  const momentAt = (timeMs: number): Moment & Pick<StormFrame, 'lon' | 'headingDeg' | 'speedMps'> => {
    const fromMs = Math.max(timeMs - MOTION_MS, fixes[0].timeMs);
    const toMs = Math.min(timeMs + MOTION_MS, fixes[fixes.length - 1].timeMs);
    const headingDeg = bearingDeg(eyeAt(fromMs), eyeAt(toMs));
    const speedMps = (1000 * distanceM(eyeAt(fromMs), eyeAt(toMs))) / (toMs - fromMs);
    return {
      ...eyeAt(timeMs),
      headingDeg,
      speedMps,
      rotation,
      vmaxMps: windAt(timeMs),
      centralHpa: pressureAt(timeMs),
      rMaxM: 1000 * sizeAt(timeMs),
      background: { speedMps: FORWARD_MOTION_SHARE * speedMps, towardDeg: headingDeg - 20 * rotation },
    };
  };
  const shapeAt = shapesThrough(fixes, momentAt);
  const fixTimesMs = fixes.map(({ timeMs }) => timeMs).filter((timeMs) => timeMs > startMs && timeMs < endMs);
  const frames = [...new Set([...hoursOf(startMs, endMs), ...fixTimesMs])]
    .sort((a, b) => a - b)
    .map((timeMs): StormFrame => {
      const [moment, shape] = [momentAt(timeMs), shapeAt(timeMs)];
      const { lon, lat, headingDeg, speedMps, background } = moment;
      const { east, north } = shape;
      const asymmetry = { size: Math.hypot(east, north), towardDeg: Math.atan2(east, north) / RAD_PER_DEG };
      const profile = recordedProfile(moment, shape);
      return { timeS: (timeMs - startMs) / 1000, lon, lat, headingDeg, speedMps, background, asymmetry, profile };
    });
  return { frames, rotation, ambientPa: AMBIENT_PA };
}
