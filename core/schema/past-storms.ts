/** Past storms near a site, and what is made of a user's track files. */
import { z } from 'zod';
import { type LonLat, travel } from '../geo/sphere.ts';
import { between } from './fields.ts';

export const USUAL_RADIUS_KM = 200;
export const nearRadiusKm = between(10, 1000);

/** The defaults are the published ones. */
export const extractOptions = z.strictObject({
  spinUpHours: between(0, 1000).default(48),
  smoothHours: between(0, 48).default(6),
});

export interface ObservedStorm {
  wind10m1MinMps: number;
  rMaxKm: number;
  source: string;
}

/** Winds are 1-minute means at 10 m. A value that the record lacks is absent. */
export interface PastStorm {
  id: string;
  name: string;
  label: string;
  closest: LonLat & { time: string; distanceKm: number; wind1MinMps?: number; centralHpa?: number };
  /** Inside the radius, as a tropical cyclone. */
  peakWind1MinMps?: number;
  /** At that peak, for a study. Absent if it was too weak for one. */
  storm?: ObservedStorm;
}

export interface PastStorms {
  site: LonLat;
  radiusKm: number;
  source: string;
  /** Strongest first. */
  storms: PastStorm[];
}

/** A straight leg between each two fixes. */
export interface TrackLegs {
  /** The longitude and latitude of each leg's start, then of its end. */
  ends: Float32Array;
  /** NaN where unknown. */
  windMps: Float32Array;
  /** Each storm's first leg, and then the number of legs. */
  firsts: Uint32Array;
}

export interface TrackFileSummary {
  name: string;
  format: string;
  storms: number;
  fixes: number;
  seasons: [number, number];
  /** How many fixes have each value. */
  fixesWith: Record<'wind' | 'pressure' | 'rMax' | 'am', number>;
  /** Where the file's strongest wind is. */
  strongestAt: LonLat;
  badRowCount: number;
  badRows: { file?: string; line: number; cause: string }[];
  notes: string[];
}

export function noStormWords({ storms, radiusKm }: PastStorms): string {
  return `No ${storms.length > 0 ? 'tropical cyclone of gale force' : 'storm'} in this record passed within ${radiusKm} km of the site.`;
}

export function circleAround(site: LonLat, radiusKm: number): LonLat[] {
  return Array.from({ length: 73 }, (_, step) => travel(site, 5 * step, 1000 * radiusKm));
}

export function studyFrom({ lon, lat }: LonLat, { label }: PastStorm, storm: ObservedStorm) {
  return { name: `A storm like ${label}`.slice(0, 200), site: { lon, lat }, storm };
}

export function factsOf({
  format,
  storms,
  fixes,
  seasons,
  fixesWith,
  badRowCount,
}: TrackFileSummary): Record<string, string> {
  const figure = (count: number): string => count.toLocaleString('en');
  return {
    Format: format,
    Storms: `${figure(storms)}, of ${[...new Set(seasons)].join(' to ')}`,
    Fixes: figure(fixes),
    'With a wind': figure(fixesWith.wind),
    'With a pressure': figure(fixesWith.pressure),
    'With Rm': figure(fixesWith.rMax),
    'With Am': figure(fixesWith.am),
    'Bad rows': badRowCount ? `${figure(badRowCount)}, left out` : 'none',
  };
}

export const badRowWords = ({ file, line, cause }: TrackFileSummary['badRows'][number]): string =>
  `${file ? `${file}, line` : 'Line'} ${line}: ${cause}.`;

/** A dash where the record has no value. */
export const wholeOrDash = (value?: number): string => value?.toFixed(0) ?? '—';
