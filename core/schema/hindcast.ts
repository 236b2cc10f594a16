/** A past storm run against tide gauges: what is asked, and what comes of it. */
import { z } from 'zod';
import type { LonLat } from '../geo/sphere.ts';
import { between } from './fields.ts';
import type { Lengths } from './lengths.ts';
import type { Setting } from './results.ts';
import { studySchema } from './study.ts';
import { signed } from './words.ts';

const text = z.string().trim().min(1).max(4096);

export const hindcastSchema = z.strictObject({
  /** Without it, the storm is one of the bundled tracks. */
  trackFile: text.optional(),
  storm: text.optional(),
  gaugesFile: text,
  /** What the gauges' file calls the storm, where that is not the track's name. */
  gaugeStorm: text.optional(),
  mesh: studySchema.shape.mesh,
  solver: studySchema.shape.solver,
  ...studySchema.shape.physics.unwrap().pick({ drag: true, dragLimit: true }).shape,
  /** Above mean sea level. */
  stillWaterM: between(-10, 10).default(0),
  maxMoveKm: between(0, 500).default(30),
  /** Times in UTC, in place of those worked out from the track. */
  from: text.optional(),
  to: text.optional(),
});

export type HindcastRequest = z.output<typeof hindcastSchema>;
export type HindcastInput = z.input<typeof hindcastSchema>;

/** What a track file, or else the bundled tracks near some gauges, offer; and the storms that the gauges' file names. */
export interface HindcastChoices {
  storms: { id: string; label: string }[];
  gaugeStorms: string[];
}

export interface Reading {
  timeMs: number;
  levelM: number;
}

/** Levels are above mean sea level. Null is no number. */
export interface GaugeResult extends LonLat {
  name: string;
  state: 'complete' | 'dry' | 'too far';
  /** The id of the node that stands for it, and how far off that is. */
  node: number;
  movedKm: number;
  peakM: number | null;
  peakTimeMs: number | null;
  observedPeakM: number | null;
  /** Simulated less observed. */
  errorM: number | null;
  /** Against a series: how much later the simulated peak came, and the errors of all the readings. */
  series?: { lateHours: number; biasM: number; rmseM: number; readings: number };
  observed?: Reading[];
  /** Every `Hindcast.intervalS` from its start. Null is dry. */
  levelsM?: (number | null)[];
}

export interface PeakScores {
  /** How many gauges have both peaks. */
  compared: number;
  biasM: number | null;
  rmseM: number | null;
}

export interface TrackFix extends LonLat {
  timeMs: number;
  vmaxMps: number;
  centralHpa: number;
  rMaxKm: number;
  /** The source of each value that the track did not record. */
  estimates: Partial<Record<'vmaxMps' | 'centralHpa' | 'rMaxKm', string>>;
}

export interface Hindcast extends PeakScores, Pick<Setting, 'mesh'> {
  storm: string;
  solver: HindcastRequest['solver'];
  datum: 'MSL';
  stillWaterM: number;
  startMs: number;
  endMs: number;
  intervalS: number;
  gauges: GaugeResult[];
  /** Over the gauges that have series. `timingHours` is the mean size of the error in the time of the peak. */
  series?: { biasM: number; rmseM: number; lateHours: number; timingHours: number };
  /** Those that the simulated days rest on. */
  fixes: TrackFix[];
  /** The eye at each hour, and which of those is nearest to the gauges. */
  path: (LonLat & { headingDeg: number })[];
  nearestHour: number;
  notes: string[];
}

/** "2008-09-13 07:00" */
export const describeTime = (timeMs: number): string => new Date(timeMs).toISOString().slice(0, 16).replace('T', ' ');

/** With its sign, as in "+0.25 m". */
export function describeError(errorM: number, { fromMetres, unit }: Lengths): string {
  return `${signed(fromMetres(errorM))} ${unit}`;
}

export function describeLateness(hours: number): string {
  return Math.abs(hours) < 0.05 ? 'on time' : `${Math.abs(hours).toFixed(1)} h ${hours > 0 ? 'late' : 'early'}`;
}
