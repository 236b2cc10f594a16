/** A vortex carried along a track at constant speed. */
import {
  bearingDeg,
  distanceM,
  EARTH_RADIUS_M,
  type LonLat,
  METRES_PER_DEG,
  RAD_PER_DEG,
  travel,
} from '../geo/sphere.ts';
import { clamp, DAY_S, HOUR_S } from '../geo/units.ts';
import type { Storm, StormFrame } from './storm.ts';
import type { Vortex } from './vortex.ts';

export interface Track {
  /** The direction of travel at the impact point, clockwise from north. */
  bearingDeg: number;
  /** How far the impact point lies from the aim: see `impactPoint`. */
  offsetDeg: number;
  speedMps: number;
  /** How fast it turns to the right, within `CURVED_M` of the impact point. Absent is straight. */
  curvatureDegPer100Km?: number;
  /** The change in the strongest gradient wind over the day before impact. The storm's own wind is the higher end. */
  intensityChangeMps?: number;
  /** The storm's own inputs, where the study searches over them. They choose the vortex, and do not move it. */
  gradientWindMps?: number;
  centralHpa?: number;
  rMaxKm?: number;
  hollandB?: number;
}

/** What all the tracks of a study share. */
export interface Approach {
  aim: LonLat;
  /** The bearing that leads from the sea to the land. The published set-up has none. */
  onshoreDeg?: number;
  impactS: number;
  durationS: number;
  forwardMotion: boolean;
  /** Given where the storm decays over land. */
  isLand?: (point: LonLat) => boolean;
}

/**
 * With an onshore direction, the offset is degrees of arc across it, positive to the right when facing the land.
 * Without one it is degrees of longitude.
 */
export function impactPoint({ aim, onshoreDeg }: Approach, offsetDeg: number): LonLat {
  if (onshoreDeg === undefined) return { lon: aim.lon + offsetDeg, lat: aim.lat };
  const { lon, lat } = travel(aim, onshoreDeg + 90, offsetDeg * METRES_PER_DEG);
  return { lon, lat };
}

/** Further from the impact point a track is a great circle. Were it to keep turning, it would come round and strike twice. */
const CURVED_M = 500_000;

/** Where the eye is, and its heading, at a distance past the impact point. The curved part is a small circle. */
function eyeAlong(impact: LonLat, track: Track, alongM: number): LonLat & { headingDeg: number } {
  const { bearingDeg, curvatureDegPer100Km } = track;
  if (!curvatureDegPer100Km) return travel(impact, bearingDeg, alongM);
  const curvedM = clamp(alongM, -CURVED_M, CURVED_M);
  const radius = Math.atan2(1, (curvatureDegPer100Km * RAD_PER_DEG * EARTH_RADIUS_M) / 100_000);
  const halfTurn = curvedM / (2 * EARTH_RADIUS_M * Math.sin(radius));
  const offChordDeg = Math.atan(Math.cos(radius) * Math.tan(halfTurn)) / RAD_PER_DEG;
  const chordM = 2 * EARTH_RADIUS_M * Math.asin(Math.sin(radius) * Math.sin(halfTurn));
  const end = travel(impact, bearingDeg + offChordDeg, chordM);
  return travel(end, end.headingDeg + offChordDeg, alongM - curvedM);
}

/** How far the gradient wind is below the storm's own, at a time after impact. */
function shortfallMps({ intensityChangeMps: changeMps = 0 }: Track, sinceImpactS: number): number {
  return Math.max(changeMps, 0) - changeMps * clamp(1 + sinceImpactS / DAY_S, 0, 1);
}

/** Where the eye is at each hour of the run. */
export function trackPath(approach: Approach, track: Track): LonLat[] {
  const impact = impactPoint(approach, track.offsetDeg);
  return Array.from({ length: Math.floor(approach.durationS / HOUR_S) + 1 }, (_, hour) =>
    eyeAlong(impact, track, track.speedMps * (hour * HOUR_S - approach.impactS)),
  );
}

/** Kaplan and DeMaria (1995): over land the surface wind relaxes toward 13.7 m/s at 0.095 an hour. */
export function decayedStrength(peakMps: number, overLandS: number): number {
  const floor = Math.min(1, 13.7 / peakMps);
  return overLandS === 0 ? 1 : floor + (1 - floor) * Math.exp((-0.095 * overLandS) / HOUR_S);
}

/**
 * Land further back than this, from both the impact point and the aim, does not weaken the storm. A straight track run
 * backward for days crosses continents that a real storm would have curved around, and counting them would hide the worst case.
 */
const APPROACH_M = 300_000;
const LAND_SAMPLE_S = 120;
/** Lin and Chavas (2012): this much of the storm's velocity is added to its wind, turned 20° cyclonically. */
export const FORWARD_MOTION_SHARE = 0.55;

/** The eye at one time, and how long it has been over land. */
export interface Eye extends LonLat {
  timeS: number;
  headingDeg: number;
  speedMps: number;
  overLandS: number;
}

/** One each hour, and one wherever the eye crosses a shore, so that decay starts no earlier than it should. */
export function eyesAlong(approach: Approach, track: Track): Eye[] {
  const impact = impactPoint(approach, track.offsetDeg);
  const alongM = (timeS: number): number => track.speedMps * (timeS - approach.impactS);
  const eyeAt = (timeS: number, overLandS: number): Eye => ({
    ...eyeAlong(impact, track, alongM(timeS)),
    timeS,
    speedMps: track.speedMps,
    overLandS,
  });
  // A slanting track may pass the aim long before its impact point.
  const aimAlongM =
    distanceM(impact, approach.aim) * Math.cos((bearingDeg(impact, approach.aim) - track.bearingDeg) * RAD_PER_DEG);
  const landFromM = Math.min(0, aimAlongM) - APPROACH_M;
  const eyes: Eye[] = [];
  const sampleS = approach.isLand ? LAND_SAMPLE_S : HOUR_S;
  let [overLandS, wasOverLand, lookedAtM] = [0, false, -Infinity];
  for (let timeS = 0; timeS < approach.durationS; timeS += sampleS) {
    const midM = alongM(timeS + sampleS / 2);
    let overLand = wasOverLand;
    // The ground is looked at every half kilometre near the impact point, and less often far from it.
    if (approach.isLand && midM > landFromM && midM - lookedAtM > 500 + 0.005 * Math.abs(midM)) {
      overLand = approach.isLand(eyeAlong(impact, track, midM));
      lookedAtM = midM;
    }
    if (timeS % HOUR_S === 0 || overLand !== wasOverLand) eyes.push(eyeAt(timeS, overLandS));
    if (overLand) overLandS += sampleS;
    wasOverLand = overLand;
  }
  return [...eyes, eyeAt(approach.durationS, overLandS)];
}

export function stormAlong(strongest: Vortex, approach: Approach, track: Track): Storm {
  const rotation = approach.aim.lat < 0 ? -1 : 1;
  const vortices = new Map([[0, strongest]]);
  const frames = eyesAlong(approach, track).map(({ lon, lat, headingDeg, timeS, speedMps, overLandS }): StormFrame => {
    const byMps = shortfallMps(track, timeS - approach.impactS);
    const vortex = vortices.get(byMps) ?? strongest.weakened(byMps);
    vortices.set(byMps, vortex);
    return {
      lon,
      lat,
      headingDeg,
      timeS,
      speedMps,
      profile: vortex.profile(decayedStrength(vortex.peakSurfaceWindMps, overLandS)),
      background: {
        speedMps: approach.forwardMotion ? FORWARD_MOTION_SHARE * speedMps : 0,
        towardDeg: headingDeg - 20 * rotation,
      },
      asymmetry: { size: 0, towardDeg: 0 },
    };
  });
  return { frames, rotation, ambientPa: strongest.ambientPa };
}
