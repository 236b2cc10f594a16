/** The inputs of a track, each of which a study may fix or search over. */

import type { Track } from '../storm/track.ts';
import { toFixed } from './words.ts';

export type TrackInput = keyof Track;

interface About {
  label: string;
  /** Written straight after the number. */
  unit: string;
  decimals: number;
  /** Its name in a table. */
  column: string;
  limits: [number, number];
  /** A track need not have it. */
  optional?: true;
  /** A study gives it with its storm, and not with its tracks. */
  ofStorm?: true;
}

const OF_STORM = { optional: true, ofStorm: true } as const;

export const TRACK_INPUTS: Record<TrackInput, About> = {
  bearingDeg: { label: 'bearing', unit: '°', decimals: 1, column: 'bearing_deg', limits: [-360, 360] },
  offsetDeg: { label: 'offset', unit: '°', decimals: 2, column: 'offset_deg', limits: [-20, 20] },
  speedMps: { label: 'speed', unit: ' m/s', decimals: 1, column: 'speed_mps', limits: [0, 40] },
  curvatureDegPer100Km: {
    label: 'curvature',
    unit: '° per 100 km',
    decimals: 1,
    column: 'curvature_deg_per_100km',
    limits: [-18, 18],
    optional: true,
  },
  intensityChangeMps: {
    label: 'intensity change',
    unit: ' m/s',
    decimals: 1,
    column: 'intensity_change_mps',
    limits: [-60, 60],
    optional: true,
  },
  gradientWindMps: {
    ...OF_STORM,
    label: 'gradient wind',
    unit: ' m/s',
    decimals: 1,
    column: 'gradient_wind_mps',
    limits: [15, 140],
  },
  centralHpa: {
    ...OF_STORM,
    label: 'central pressure',
    unit: ' hPa',
    decimals: 0,
    column: 'central_hpa',
    limits: [650, 1010],
  },
  rMaxKm: { ...OF_STORM, label: 'Rmax', unit: ' km', decimals: 1, column: 'rmax_km', limits: [3, 300] },
  hollandB: { ...OF_STORM, label: 'B', unit: '', decimals: 2, column: 'holland_b', limits: [0.5, 3] },
};

export const INPUT_NAMES = Object.keys(TRACK_INPUTS) as TrackInput[];

/** Those that a track, or a study's ranges, have. */
export function inputsOf(values: Partial<Record<TrackInput, unknown>>): TrackInput[] {
  return INPUT_NAMES.filter((input) => values[input] !== undefined);
}

/** Equal for equal tracks. */
export function trackKey(track: Track): string {
  return INPUT_NAMES.map((input) => track[input]).join();
}

export function distinctTracks(tracks: Track[]): Track[] {
  return [...new Map(tracks.map((track) => [trackKey(track), track])).values()];
}

export function describeValue(input: TrackInput, value: number): string {
  const { decimals, unit } = TRACK_INPUTS[input];
  return `${toFixed(value, decimals)}${unit}`;
}

export function describeTrack(track: Track): string {
  return inputsOf(track)
    .map((input) => `${TRACK_INPUTS[input].label} ${describeValue(input, track[input] as number)}`)
    .join(', ');
}
