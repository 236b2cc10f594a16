/** The one wind field: packs Storm values for the addon (native/wind.h), and asks it for the wind at any points. */
import { RAD_PER_DEG } from '../geo/sphere.ts';
import { nativeAddon } from '../io/addon.ts';
import { PROFILE_RADII_M, profileKey, type RadialProfile, type Storm } from '../storm/storm.ts';

export interface PackedStorms {
  frames: Float64Array;
  firstFrame: Int32Array;
  profiles: Float32Array;
}

function eastNorth(size: number, towardDeg: number): [number, number] {
  return [size * Math.sin(towardDeg * RAD_PER_DEG), size * Math.cos(towardDeg * RAD_PER_DEG)];
}

/** The key of the first row from which the profile is all zero. The addon skips places beyond it. */
function reachOf({ windMps, deficitPa, backgroundShare }: RadialProfile): number {
  let row = PROFILE_RADII_M.length;
  while (row > 0 && !windMps[row - 1] && !deficitPa[row - 1] && !backgroundShare[row - 1]) row--;
  return row < PROFILE_RADII_M.length ? profileKey(row) : 8;
}

export function packStorms(storms: Storm[]): PackedStorms {
  const frames: number[] = [];
  const firstFrame = new Int32Array(storms.length + 1);
  const tables: { profile: RadialProfile; rotation: number }[] = [];
  const tableOf = { 1: new Map<RadialProfile, number>(), [-1]: new Map<RadialProfile, number>() };
  storms.forEach(({ frames: ownFrames, rotation }, storm) => {
    firstFrame[storm + 1] = firstFrame[storm] + ownFrames.length;
    for (const { timeS, lon, lat, headingDeg, background, asymmetry, profile } of ownFrames) {
      const table = tableOf[rotation].get(profile) ?? tables.push({ profile, rotation }) - 1;
      tableOf[rotation].set(profile, table);
      frames.push(
        timeS,
        lon,
        lat,
        ...eastNorth(1, headingDeg),
        ...eastNorth(background.speedMps, background.towardDeg),
      );
      frames.push(...eastNorth(asymmetry.size, asymmetry.towardDeg), table, reachOf(profile));
    }
  });

  const profiles = new Float32Array(4 * PROFILE_RADII_M.length * tables.length);
  let at = 0;
  for (const { profile, rotation } of tables) {
    let [inflowDeg, around, inward] = [0, 1, 0];
    for (let row = 0; row < PROFILE_RADII_M.length; row++) {
      if (profile.inflowDeg[row] !== inflowDeg) {
        inflowDeg = profile.inflowDeg[row];
        [inward, around] = eastNorth(1, inflowDeg);
      }
      profiles[at++] = rotation * around * profile.windMps[row];
      profiles[at++] = inward * profile.windMps[row];
      profiles[at++] = profile.deficitPa[row];
      profiles[at++] = profile.backgroundShare[row];
    }
  }
  return { frames: Float64Array.from(frames), firstFrame, profiles };
}

export interface Points {
  lon: Float64Array;
  lat: Float64Array;
}

/** 10-minute mean wind at 10 m, and ambient pressure less the local one. All points at one time, then the next. */
export interface WindSample {
  eastMps: Float32Array;
  northMps: Float32Array;
  deficitPa: Float32Array;
}

interface WindKernel {
  evaluateWind(job: { storms: PackedStorms; timesS: Float64Array } & Points & WindSample): void;
}

export function windField(storm: Storm): (points: Points, timesS: number[]) => WindSample {
  const storms = packStorms([storm]);
  return ({ lon, lat }, timesS) => {
    const [eastMps, northMps, deficitPa] = [0, 1, 2].map(() => new Float32Array(lon.length * timesS.length));
    const sample = { eastMps, northMps, deficitPa };
    nativeAddon<WindKernel>().evaluateWind({ storms, timesS: Float64Array.from(timesS), lon, lat, ...sample });
    return sample;
  };
}
