/** From a source of climate data to the strongest storm that it supports, and the widest at each strength. */

import { basename } from 'node:path';
import type { LonLat } from '../geo/sphere.ts';
import { InputError } from '../io/errors.ts';
import { readTableFile, rounded } from '../io/table.ts';
import {
  type Climate,
  type ClimateSource,
  climateSchema,
  climateSourceSchema,
  type TradeOffPoint,
} from '../schema/climate.ts';
import { parseWith } from '../schema/fields.ts';
import { type Air, relativeHumidityOf } from '../storm/moist-air.ts';
import { levelsUsed, type PotentialIntensity, potentialIntensity } from '../storm/potential-intensity.ts';
import { potentialSize } from '../storm/potential-size.ts';
import { HURRICANE_MPS } from '../storm/vortex.ts';
import { readNetcdfEnvironment } from './netcdf-environment.ts';
import { readSounding } from './sounding-table.ts';
import { STANDARD_AMBIENT_HPA, standardSounding } from './standard-sounding.ts';

const USUAL_AMBIENT_HPA = 1013;
const CURVE_STEPS = 24;

interface Environment {
  name: string;
  words: string;
  levels: Air[];
  sstC: number;
  ambientHpa?: number;
  relativeHumidity?: number;
}

export interface DerivedIntensity extends PotentialIntensity {
  name: string;
  source: string;
  sstC: number;
  ambientHpa: number;
  relativeHumidity: number;
}

async function environmentOf(source: ClimateSource, site: LonLat | undefined): Promise<Environment> {
  const { sounding, netcdf, sstC = Number.NaN } = source;
  if (netcdf) {
    if (!site) throw new InputError('NetCDF files are read at the sea nearest a site. Give --site=LON,LAT.');
    return { name: basename(netcdf[0].file), ...(await readNetcdfEnvironment(source, site)) };
  }
  if (!sounding)
    return { name: `Standard sounding, ${sstC} °C`, sstC, ambientHpa: STANDARD_AMBIENT_HPA, ...standardSounding(sstC) };
  const levels = readSounding(readTableFile(sounding.file), sounding.id?.toString());
  const name = basename(sounding.file);
  const words = sounding.id === undefined ? `The sounding in ${name}` : `Sounding ${sounding.id} of ${name}`;
  // A level under the standard 1000 hPa is the observation at the surface.
  const baseHpa = levels.reduce((greatest, { pressureHpa }) => Math.max(greatest, pressureHpa), 0);
  return { name, words, levels, sstC, ambientHpa: baseHpa > 1000 ? baseHpa : undefined };
}

export async function deriveIntensity(given: ClimateSource, site: LonLat | undefined): Promise<DerivedIntensity> {
  const source = parseWith(climateSourceSchema, given, 'The climate');
  const found = await environmentOf(source, site);
  const { levels, sstC } = found;
  const knownHpa = source.ambientHpa ?? found.ambientHpa;
  const environment = { levels, sstC, ambientHpa: knownHpa ?? USUAL_AMBIENT_HPA };
  const sea = `${source.sstC === undefined ? 'a' : 'a given'} sea temperature of ${sstC.toFixed(1)} °C`;
  const pressure = `${knownHpa ? 'a' : 'an assumed'} sea-level pressure of ${environment.ambientHpa.toFixed(1)} hPa`;
  try {
    const [lowest] = levelsUsed(environment);
    const caveat =
      lowest.pressureHpa < 1000
        ? ` Its lowest level is ${lowest.pressureHpa} hPa, where drier air than the sea's may overstate the intensity.`
        : '';
    return {
      name: source.name ?? found.name.slice(0, 200),
      source: `${found.words}, with ${sea} and ${pressure}.${caveat}`,
      ...potentialIntensity(environment),
      sstC,
      ambientHpa: environment.ambientHpa,
      relativeHumidity: Math.min(1, source.relativeHumidity ?? found.relativeHumidity ?? relativeHumidityOf(lowest)),
    };
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${found.words}. ${error.message}`) : error;
  }
}

export async function deriveClimate(source: ClimateSource, site: LonLat | undefined): Promise<Climate> {
  const latitude = source.latitude ?? site?.lat;
  if (latitude === undefined)
    throw new InputError("A storm's size depends on its latitude. Give --site=LON,LAT or --latitude.");
  const derived = await deriveIntensity(source, site);
  const document = {
    profile: 'potential',
    name: derived.name,
    source: derived.source,
    potentialIntensityMps: rounded(derived.gradientWindMps),
    sstC: rounded(derived.sstC),
    outflowK: rounded(derived.outflowK),
    relativeHumidity: rounded(derived.relativeHumidity),
    ambientHpa: rounded(derived.ambientHpa),
    latitude,
    supergradient: source.supergradient,
  };
  const climate = parseWith(climateSchema, document, `The climate "${derived.name}" is beyond the range of the theory`);
  // A climate with no size is refused now, and not in the middle of a study.
  potentialSize(climate, climate.potentialIntensityMps);
  return climate;
}

/** From 33 m/s to the potential intensity, which is the last point, and the only one if it is under that. */
export function tradeOff(climate: Climate): TradeOffPoint[] {
  const rangeMps = climate.potentialIntensityMps - HURRICANE_MPS;
  const steps = rangeMps > 0 ? CURVE_STEPS : 0;
  return Array.from({ length: steps + 1 }, (_, step) => {
    const gradientWindMps = climate.potentialIntensityMps - (rangeMps * (steps - step)) / CURVE_STEPS;
    const { outerRadiusM, rMaxM, centralHpa } = potentialSize(climate, gradientWindMps);
    return { gradientWindMps, outerRadiusKm: outerRadiusM / 1000, rMaxKm: rMaxM / 1000, centralHpa };
  });
}
