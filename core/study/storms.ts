/** From a study's storm, as the engineer gave it, to the vortex of each track. */

import { clamp } from '../geo/units.ts';
import { InputError } from '../io/errors.ts';
import type { Climate } from '../schema/climate.ts';
import { physicsSet } from '../schema/physics.ts';
import type { Setting, Track } from '../schema/results.ts';
import { type Cle15Document, WIDEST_KM } from '../schema/storm.ts';
import type { Study } from '../schema/study.ts';
import { inputsOf, TRACK_INPUTS } from '../schema/track-inputs.ts';
import { cle15, type GradientProfile } from '../storm/cle15.ts';
import { hollandVortex } from '../storm/holland.ts';
import { potentialSize, type SizeEnvironment } from '../storm/potential-size.ts';
import { FORWARD_MOTION_SHARE } from '../storm/track.ts';
import { HURRICANE_MPS, surfaceVortex, TEN_MINUTE_SHARE, type Vortex } from '../storm/vortex.ts';

/** Cyclones do not form or last nearer the equator, and the profile shrinks to nothing there. */
const LEAST_LATITUDE = 3;
const LEAST_WIND_MPS = 15;
const USUAL_ATMOSPHERE = { outflowK: 203, relativeHumidity: 0.75, supergradient: 1.2 };

/** Where a rising function crosses zero between two positive values, or the nearer of them if it does not. */
function rootOf(rising: (value: number) => number, [least, most]: [number, number]): number {
  let [low, high] = [least, most];
  while (high / low > 1 + 1e-6) {
    const middle = Math.sqrt(low * high);
    if (rising(middle) > 0) high = middle;
    else low = middle;
  }
  return high;
}

/** The storm of a climate is at its potential intensity and size. */
export function stormOfClimate(climate: Climate): Cle15Document {
  const { potentialIntensityMps, sstC, outflowK, relativeHumidity, supergradient, ambientHpa, latitude, source } =
    climate;
  const outerRadiusKm = Math.round(potentialSize(climate, potentialIntensityMps).outerRadiusM / 100) / 10;
  if (outerRadiusKm > WIDEST_KM) {
    throw new InputError(
      `Latitude ${latitude}° is too near the equator for the theory of potential size: its storm would reach past ${WIDEST_KM} km.`,
    );
  }
  return {
    profile: 'cle15',
    gradientWindMps: potentialIntensityMps,
    outerRadiusKm,
    environment: { sstC, outflowK, relativeHumidity, supergradient },
    ambientHpa,
    latitude,
    source,
  };
}

/** Undefined for a storm that was not derived from a climate. */
export function environmentOf({ storm, site }: Study): SizeEnvironment | undefined {
  if (storm.profile !== 'cle15' || !storm.environment) return undefined;
  const { ambientHpa, latitude = site.lat, gradientWindMps = 0, outerRadiusKm = 0 } = storm;
  if (storm.environment !== 'implied') return { ...storm.environment, ambientHpa, latitude };
  const at = (sstC: number): SizeEnvironment => ({ ...USUAL_ATMOSPHERE, ambientHpa, latitude, sstC });
  return at(rootOf((sstC) => potentialSize(at(sstC), gradientWindMps).outerRadiusM - 1000 * outerRadiusKm, [26, 40]));
}

/** The strongest 10-minute mean at 10 m, or 0 where the storm is given another way. */
function givenSurfaceMps({ storm }: Study): number {
  return storm.profile === 'cle15' ? (storm.wind10m10MinMps ?? TEN_MINUTE_SHARE * (storm.wind10m1MinMps ?? 0)) : 0;
}

/**
 * In the bundled best tracks, 99% of hurricanes move at under 15 m/s as far as 26° from the equator, and at under about
 * 26 m/s at 40°, where the westerlies carry them. A weak storm goes only as fast as leaves it a cyclone's own wind.
 */
export function usualSpeedsMps(study: Study): [number, number] {
  if (study.physics.set === 'paper') return [0, 15];
  const { forwardMotion, windReduction } = physicsSet(study);
  const surfaceMps = (forwardMotion && givenSurfaceMps(study)) || Infinity;
  const mostMps = Math.floor((surfaceMps - windReduction * LEAST_WIND_MPS) / FORWARD_MOTION_SHARE);
  return [2, clamp(mostMps, 2, clamp(Math.round(15 + 0.8 * (Math.abs(study.site.lat) - 26)), 15, 27))];
}

/** The ranges of the storm's own inputs that are searched, and the furthest that a test past a bound may take them. */
export function stormRanges(study: Study): Record<'ranges' | 'limits', Partial<Setting['ranges']>> {
  const { storm } = study;
  if (storm.profile === 'holland') {
    const ranged = inputsOf(storm)
      .map((input) => [input, storm[input as 'rMaxKm']])
      .filter(([, given]) => Array.isArray(given));
    return {
      ranges: Object.fromEntries(ranged),
      limits: { centralHpa: [TRACK_INPUTS.centralHpa.limits[0], storm.ambientHpa - 10] },
    };
  }
  if (!storm.tradeOff) return { ranges: {}, limits: {} };
  const mostMps = storm.gradientWindMps as number;
  // At low latitudes the weakest storms would be wider than any cyclone, so the range starts above them.
  const [environment, widestM] = [environmentOf(study) as SizeEnvironment, 950 * TRACK_INPUTS.rMaxKm.limits[1]];
  const fromMps = Math.min(mostMps, storm.tradeOff === true ? HURRICANE_MPS : storm.tradeOff);
  const narrowerByM = (windMps: number): number => widestM - potentialSize(environment, windMps).rMaxM;
  const leastMps =
    narrowerByM(fromMps) > 0 ? fromMps : Math.min(mostMps, Math.ceil(rootOf(narrowerByM, [fromMps, mostMps])));
  const gradientWindMps: [number, number] = [leastMps, mostMps];
  return { ranges: { gradientWindMps }, limits: { gradientWindMps } };
}

function cle15With(windMps: number, { outerRadiusKm, rMaxKm = 0 }: Cle15Document, latitude: number): GradientProfile {
  const missM = (outerRadiusM: number): number => cle15(windMps, outerRadiusM, latitude).rMaxM - 1000 * rMaxKm;
  const outerRadiusM = outerRadiusKm
    ? 1000 * outerRadiusKm
    : rootOf(missM, [Math.max(3e5, 4000 * rMaxKm), 1000 * WIDEST_KM]);
  const gradient = cle15(windMps, outerRadiusM, latitude);
  const [[leastKm, mostKm], foundKm] = [TRACK_INPUTS.rMaxKm.limits, gradient.rMaxM / 1000];
  const wind = `No cyclone has a gradient wind of ${Number(windMps.toFixed(1))} m/s and`;
  if (!outerRadiusKm && Math.abs(foundKm / rMaxKm - 1) > 1e-3)
    throw new InputError(
      `${wind} its strongest wind at ${rMaxKm} km: the nearest that the CLE15 profile comes is ${foundKm.toFixed(1)} km.`,
    );
  if (outerRadiusKm && (foundKm < leastKm || foundKm > mostKm)) {
    throw new InputError(
      `${wind} an outer radius of ${Number(outerRadiusKm.toFixed(1))} km: its radius of maximum wind would be ${foundKm.toFixed(1)} km, ` +
        `outside ${leastKm} to ${mostKm} km. The outer radius is where the wind vanishes.`,
    );
  }
  return gradient;
}

/** Gives each track's vortex. Tracks whose storms are alike share one. */
export function vorticesOf(study: Study): (track: Partial<Track>) => Vortex {
  const { storm } = study;
  const [physics, { latitude = study.site.lat }] = [physicsSet(study), storm];
  if (Math.abs(latitude) < LEAST_LATITUDE)
    throw new InputError(
      `No tropical cyclone is possible at latitude ${latitude}°, within ${LEAST_LATITUDE}° of the equator.`,
    );
  const layer = { ...physics, ambientPa: 100 * storm.ambientHpa };
  const environment = storm.profile === 'cle15' && storm.tradeOff ? environmentOf(study) : undefined;
  const { ranges } = stormRanges(study);
  const own = (track: Partial<Track>, input: keyof Track, fixed: unknown): number => {
    const value = ranges[input] ? track[input] : fixed;
    if (typeof value === 'number') return value;
    throw new InputError(
      `The storm's ${TRACK_INPUTS[input].label} is a range, so each track needs its own ${TRACK_INPUTS[input].column}.`,
    );
  };

  let last: { key: string; vortex: Vortex } | undefined;
  const remembered = (values: number[], make: () => Vortex): Vortex => {
    if (last?.key !== values.join()) last = { key: values.join(), vortex: make() };
    return last.vortex;
  };
  const vortexOf = (track: Partial<Track>): Vortex => {
    if (storm.profile === 'holland') {
      const [centralHpa, rMaxKm, b] = (['centralHpa', 'rMaxKm', 'hollandB'] as const).map((input) =>
        own(track, input, storm[input]),
      );
      if (centralHpa >= storm.ambientHpa)
        throw new InputError(`The central pressure must be below the ambient ${storm.ambientHpa} hPa.`);
      const holland = { deficitPa: 100 * (storm.ambientHpa - centralHpa), rMaxM: 1000 * rMaxKm, b, lat: latitude };
      return remembered([centralHpa, rMaxKm, b], () => hollandVortex(holland, layer));
    }
    const surfaceMps = givenSurfaceMps(study);
    const motionMps = physics.forwardMotion ? FORWARD_MOTION_SHARE * (track.speedMps ?? 0) : 0;
    const windMps = surfaceMps
      ? (surfaceMps - motionMps) / physics.windReduction
      : own(track, 'gradientWindMps', storm.gradientWindMps);
    if (windMps < LEAST_WIND_MPS)
      throw new InputError(
        `Less its forward motion at ${track.speedMps} m/s, the storm's gradient wind is under ${LEAST_WIND_MPS} m/s.`,
      );
    return remembered([windMps], () => {
      const sizeAt = (atMps: number): number => (environment ? potentialSize(environment, atMps).outerRadiusM : 1);
      const outerRadiusKm =
        storm.outerRadiusKm && (storm.outerRadiusKm * sizeAt(windMps)) / sizeAt(storm.gradientWindMps ?? 0);
      return surfaceVortex(cle15With(windMps, { ...storm, outerRadiusKm }, latitude), layer);
    });
  };

  return (track) => {
    const [vortex, changeMps] = [vortexOf(track), Math.abs(track.intensityChangeMps ?? 0)];
    if (changeMps > 0 && vortex.peakSurfaceWindMps / physics.windReduction - changeMps < LEAST_WIND_MPS)
      throw new InputError(
        `An intensity change of ${changeMps} m/s leaves a gradient wind of under ${LEAST_WIND_MPS} m/s, which is no cyclone.`,
      );
    return vortex;
  };
}

export function describeVortex(vortex: Vortex): Setting['storm'] {
  const centralHpa = (vortex.ambientPa - vortex.profile(1).deficitPa[0]) / 100;
  return { rMaxKm: vortex.rMaxM / 1000, centralHpa, surfaceWindMps: vortex.peakSurfaceWindMps };
}

/**
 * The deepest storm of a study, after refusing any that is impossible at a corner of its ranges. It is cheap, so that it
 * can come before any mesh is read or made.
 */
export function deepestStorm(study: Study): Setting['storm'] {
  const { speedMps = usualSpeedsMps(study), intensityChangeMps } = study.tracks;
  const ends = Object.entries({ ...stormRanges(study).ranges, speedMps, intensityChangeMps: intensityChangeMps ?? 0 });
  const corners = ends.reduce<Partial<Track>[]>(
    (tracks, [input, values]) =>
      tracks.flatMap((track) => [values].flat().map((value) => ({ ...track, [input]: value }))),
    [{}],
  );
  const vortexOf = vorticesOf(study);
  const storms = corners.map((track) => {
    const vortex = vortexOf(track);
    if (track.intensityChangeMps) vortex.weakened(Math.abs(track.intensityChangeMps));
    return describeVortex(vortex);
  });
  return storms.sort((a, b) => a.centralHpa - b.centralHpa || b.surfaceWindMps - a.surfaceWindMps)[0];
}
