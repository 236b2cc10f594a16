/**
 * The potential intensity of Bister and Emanuel (2002), in the steps of Gilford (2021, Geosci. Model Dev. 14, 2351):
 * reversible ascent and dissipative heating.
 */

import { InputError } from '../io/errors.ts';
import { EXCHANGE_RATIO } from './cle15.ts';
import {
  type Air,
  DRY_GAS_JKGK,
  densityTemperatureK,
  mixingRatioOf,
  relativeHumidityOf,
  reversibleAscent,
  saturationHpa,
  vapourHpaOf,
  ZERO_C_K,
} from './moist-air.ts';
import { GALE_MPS } from './vortex.ts';

export interface IntensityEnvironment {
  sstC: number;
  ambientHpa: number;
  /** In any order. */
  levels: Air[];
}

export interface PotentialIntensity {
  gradientWindMps: number;
  minPressureHpa: number;
  outflowK: number;
  outflowHpa: number;
}

const TOP_HPA = 50;
/** The standard level under the top. An outflow that would be higher is taken to be here, as the method has it. */
const HIGH_ENOUGH_HPA = 70;
const MAX_BASE_HPA = 50;
const MAX_GAP_HPA = 250;
/** ½ (1 + 1/b), for a wind in the eye that grows as r^b, with b = 2. */
const EYE_FACTOR = 0.75;

/** From the sea up to the top. The next level is kept too where those alone would stop short of an outflow. */
export function levelsUsed({ levels, ambientHpa }: IntensityEnvironment): Air[] {
  const upward = levels
    .filter(({ pressureHpa }) => pressureHpa <= ambientHpa)
    .sort((a, b) => b.pressureHpa - a.pressureHpa);
  const under = upward.filter(({ pressureHpa }) => pressureHpa > TOP_HPA);
  if (under.length < 5)
    throw new InputError(`The sounding has ${under.length} levels between the sea and ${TOP_HPA} hPa, and needs 5.`);
  const [last, next] = [under[under.length - 1].pressureHpa, upward[under.length]];
  const used = last > HIGH_ENOUGH_HPA && next?.pressureHpa >= last / 2 ? [...under, next] : under;

  if (ambientHpa - used[0].pressureHpa > MAX_BASE_HPA)
    throw new InputError(
      `The sounding starts at ${used[0].pressureHpa} hPa, and needs temperature and humidity within ${MAX_BASE_HPA} hPa of the sea.`,
    );
  for (let at = 1; at < used.length; at++) {
    const [low, high] = [used[at - 1].pressureHpa, used[at].pressureHpa];
    if (low - high > MAX_GAP_HPA || low > 2 * high)
      throw new InputError(`The sounding has no level between ${low} and ${high} hPa, which is too wide a gap.`);
  }
  const humidity = relativeHumidityOf(used[0]);
  if (!(humidity >= 0.2 && humidity <= 1.1))
    throw new InputError(
      `The sounding's lowest level has a relative humidity of ${(100 * humidity).toFixed(1)}%, which is not air over a sea. Check its units.`,
    );
  return used;
}

/** CAPE = R ∫ (the parcel's density temperature less the sounding's) d ln p, up to the highest neutral level. */
function lift(parcel: Air, levels: Air[]): { capeJkg: number; outflowK: number; outflowHpa: number } {
  const ascent = reversibleAscent(parcel);
  const excessK = levels.map(
    (level) => densityTemperatureK(ascent(level.pressureHpa), parcel.mixingRatio) - densityTemperatureK(level),
  );
  const last = excessK.findLastIndex((excess) => excess > 0);
  if (last < 1) return { capeJkg: 0, outflowK: levels[0].temperatureK, outflowHpa: levels[0].pressureHpa };

  const layerJkg = (lowHpa: number, highHpa: number, sumK: number): number =>
    (DRY_GAS_JKGK * sumK * (lowHpa - highHpa)) / (lowHpa + highHpa);
  const [below, above = below] = levels.slice(last);
  const share = above === below ? 0 : excessK[last] / (excessK[last] - excessK[last + 1]);
  const outflowHpa = below.pressureHpa + share * (above.pressureHpa - below.pressureHpa);
  let capeJkg =
    layerJkg(parcel.pressureHpa, levels[0].pressureHpa, excessK[0]) +
    layerJkg(below.pressureHpa, outflowHpa, excessK[last]);
  for (let at = 1; at <= last; at++)
    capeJkg += layerJkg(levels[at - 1].pressureHpa, levels[at].pressureHpa, excessK[at - 1] + excessK[at]);
  const outflowK = below.temperatureK + share * (above.temperatureK - below.temperatureK);
  return { capeJkg: Math.max(0, capeJkg), outflowK, outflowHpa };
}

/** V² = (Ck/Cd) (Tₛ/T₀) (CAPE* − CAPE), both at the eyewall's pressure, which itself depends on them. */
export function potentialIntensity(environment: IntensityEnvironment): PotentialIntensity {
  const { sstC, ambientHpa } = environment;
  const levels = levelsUsed(environment);
  const [lowest, topHpa, seaK] = [levels[0], levels[levels.length - 1].pressureHpa, sstC + ZERO_C_K];
  const ambientCapeJkg = lift(lowest, levels).capeJkg;
  const inflowVapourHpa = vapourHpaOf({ ...lowest, pressureHpa: ambientHpa });

  for (let pass = 0, eyewallHpa = 970; pass < 200 && eyewallHpa > 400; pass++) {
    const pressureHpa = Math.min(eyewallHpa, 1000);
    const sea = { pressureHpa, temperatureK: seaK, mixingRatio: mixingRatioOf(saturationHpa(seaK), pressureHpa) };
    const inflow = lift({ ...lowest, pressureHpa, mixingRatio: mixingRatioOf(inflowVapourHpa, pressureHpa) }, levels);
    const { capeJkg, outflowK, outflowHpa } = lift(sea, levels);
    const windSquared = EXCHANGE_RATIO * (seaK / outflowK) * (capeJkg - inflow.capeJkg);
    const meanK = (densityTemperatureK(lowest) + densityTemperatureK(sea)) / 2;
    const pressureWith = (share: number): number =>
      ambientHpa *
      Math.exp(-Math.max(0, inflow.capeJkg - ambientCapeJkg + share * windSquared) / (DRY_GAS_JKGK * meanK));
    const previousHpa = eyewallHpa;
    eyewallHpa = pressureWith(0.5);
    if (Math.abs(eyewallHpa - previousHpa) > 0.01) continue;

    if (outflowHpa === topHpa && topHpa > HIGH_ENOUGH_HPA)
      throw new InputError(
        `The sounding ends at ${topHpa} hPa, below the storm's outflow, so the intensity would be too low. Give levels up to ${TOP_HPA} hPa.`,
      );
    if (!(windSquared >= GALE_MPS ** 2))
      throw new InputError(
        `This environment supports no tropical cyclone: a sea at ${sstC.toFixed(1)} °C is too cool for the air above it to reach gale force.`,
      );
    return { gradientWindMps: Math.sqrt(windSquared), minPressureHpa: pressureWith(EYE_FACTOR), outflowK, outflowHpa };
  }
  throw new InputError(
    `This environment has no potential intensity: over a sea at ${sstC.toFixed(1)} °C the storm's pressure does not settle. Do the sea and the sounding belong together?`,
  );
}
