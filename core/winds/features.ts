/** What the forests know of a storm at one time: its motion, its central pressure, and how fast they change. */
import { bearingDeg, distanceM, type LonLat, lonNear, wrapDeg } from '../geo/sphere.ts';
import { clamp, HOUR_S } from '../geo/units.ts';
import { bracket } from '../stats/interpolate.ts';
import { type Fix, HOUR_MS } from './best-track.ts';

/** South of the equator all but `latDeg` are those of the storm's mirror image in the north. */
export interface Features {
  /** With its sign. The forests see only its band. */
  latDeg: number;
  /** 0 to 3, divided at 20°, 30° and 40°. */
  latBand: number;
  speedMps: number;
  bearingDeg: number;
  /** NaN on a track that has no pressure. */
  centralHpa: number;
  speedMpsPerH: number;
  bearingDegPerH: number;
  centralHpaPerH: number;
  lonDegPerH: number;
  latDegPerH: number;
}

/** The forests' inputs in order, each with its heading in a training table. */
export const FEATURE_COLUMNS = {
  latBand: 'lat_band',
  speedMps: 'speed_mps',
  bearingDeg: 'bearing_deg',
  centralHpa: 'pc_hpa',
  speedMpsPerH: 'dspeed_mpsph',
  bearingDegPerH: 'dbearing_degph',
  centralHpaPerH: 'dpc_hpaph',
  lonDegPerH: 'dlon_degph',
  latDegPerH: 'dlat_degph',
} as const;

/** Rates are over the step of a best track, however close the fixes are, so that they mean the same on any track. */
const STEP_MS = 6 * HOUR_MS;

/** Turns a southern storm's own features into its mirror image's. */
export function mirrored(features: Features): Features {
  if (features.latDeg >= 0) return features;
  const { bearingDeg, bearingDegPerH, latDegPerH } = features;
  return {
    ...features,
    bearingDeg: -wrapDeg(bearingDeg - 180),
    bearingDegPerH: -bearingDegPerH,
    latDegPerH: -latDegPerH,
  };
}

/** Reads between the fixes, and holds the first and last values beyond them. */
function along(fixes: Fix[], valueAt: (fix: Fix, before: Fix) => number): (timeMs: number) => number {
  const timesMs = fixes.map(({ timeMs }) => timeMs);
  return (timeMs) => {
    if (fixes.length === 0) return Number.NaN;
    const { share, ...ends } = bracket(timesMs, timeMs);
    const [from, to] = [fixes[ends.from], fixes[ends.to]];
    return valueAt(from, from) + share * (valueAt(to, from) - valueAt(from, from));
  };
}

/** One for each fix, from the 6 hours before it. Those near the start take the track's first 6 hours. */
export function featuresAlong(fixes: Fix[]): Features[] {
  if (fixes.length === 0) return [];
  const [firstMs, lastMs] = [fixes[0].timeMs, fixes[fixes.length - 1].timeMs];
  const stepMs = Math.min(STEP_MS, lastMs - firstMs) || STEP_MS;
  const stepH = stepMs / HOUR_MS;
  const [lonAt, latAt] = [along(fixes, ({ lon }, before) => lonNear(lon, before.lon)), along(fixes, ({ lat }) => lat)];
  const hpaAt = along(
    fixes.filter(({ centralHpa }) => centralHpa !== undefined),
    ({ centralHpa }) => centralHpa as number,
  );
  const placeAt = (timeMs: number): LonLat => ({ lon: lonAt(timeMs), lat: latAt(timeMs) });
  const stepTo = (timeMs: number) => {
    const endMs = Math.max(timeMs, firstMs + stepMs);
    const [from, to] = [placeAt(endMs - stepMs), placeAt(endMs)];
    return {
      speedMps: distanceM(from, to) / (stepH * HOUR_S),
      bearingDeg: bearingDeg(from, to),
      centralHpaPerH: (hpaAt(endMs) - hpaAt(endMs - stepMs)) / stepH,
      lonDegPerH: wrapDeg(to.lon - from.lon) / stepH,
      latDegPerH: (to.lat - from.lat) / stepH,
    };
  };
  return fixes.map(({ timeMs, lat }) => {
    const [now, before] = [stepTo(timeMs), stepTo(timeMs - stepMs)];
    return mirrored({
      ...now,
      latDeg: lat,
      latBand: clamp(Math.ceil(Math.abs(lat) / 10) - 2, 0, 3),
      centralHpa: hpaAt(timeMs),
      speedMpsPerH: (now.speedMps - before.speedMps) / stepH,
      bearingDegPerH: wrapDeg(now.bearingDeg - before.bearingDeg) / stepH,
    });
  });
}
