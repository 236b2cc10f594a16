/** A past storm, whatever file it came from. A value that the file lacks is absent, and is never estimated here. */
import type { LonLat } from '../geo/sphere.ts';

/** North-east, south-east, south-west and north-west. */
export type Quadrants = [number, number, number, number];

export interface Fix extends LonLat {
  /** Since 1970, in UTC. */
  timeMs: number;
  /** False for an extratropical, subtropical or other stage that is no tropical cyclone. */
  isTropical?: boolean;
  /** The strongest 1-minute mean at 10 m, with the forward motion in it. */
  vmaxMps?: number;
  centralHpa?: number;
  /** Of the outermost closed isobar. */
  outerHpa?: number;
  outerIsobarKm?: number;
  rMaxKm?: number;
  /** Where the strongest wind is, clockwise from the heading, from −π to π. */
  amRad?: number;
  /** How far winds of 34, 50 and 64 knots reach. */
  radiiKm?: Partial<Record<34 | 50 | 64, Quadrants>>;
}

export interface BestTrack {
  id: string;
  /** The id again, where the file gives no name. */
  name: string;
  season: number;
  /** As IBTrACS names them: NA, SA, EP, WP, NI, SI or SP. */
  basin: string;
  /** One for each time, in order. Longitudes run on without a jump. */
  fixes: Fix[];
}

export interface TrackFile {
  name: string;
  format: string;
  tracks: BestTrack[];
  /** The rows that were left out, and why. */
  badRows: { line: number; cause: string }[];
}

export const MPS_PER_KNOT = 1852 / 3600;
export const KM_PER_NMI = 1.852;
export const HOUR_MS = 3_600_000;

/** "Katrina 2005 (AL122005)", or the id and the year where the file gives no name. */
export function trackLabel({ id, name, season }: Omit<BestTrack, 'fixes'>): string {
  return name === id ? `${id} (${season})` : `${name} ${season} (${id})`;
}

/** Tracks that were worked out from other files, with what the user should know about them. */
export interface Extraction {
  tracks: BestTrack[];
  notes: string[];
  badRows: { file: string; line: number; cause: string }[];
}

export const isoTime = (timeMs: number): string => new Date(timeMs).toISOString().replace('.000', '');

/** Best tracks give whole knots, and a hurricane has 64. */
export const isHurricane = (vmaxMps: number): boolean => vmaxMps > 63.9 * MPS_PER_KNOT;
