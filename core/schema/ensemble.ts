/** The surge of many sampled storms on one track, and the wind that they bring. See docs/typical-storms.md. */
import { z } from 'zod';
import type { LonLat } from '../geo/sphere.ts';
import type { Winds } from '../winds/sample.ts';
import { describeBasis } from './comparison.ts';
import { between, seed } from './fields.ts';
import type { Lengths } from './lengths.ts';
import type { Setting, StudyResult, Track } from './results.ts';
import { describeTrack, TRACK_INPUTS } from './track-inputs.ts';

export type { Winds };

/** From the deepest cyclone on record to about the weakest that is named. */
export const CENTRAL_HPA: [number, number] = [870, 1005];
export const SAMPLES: [number, number] = [1, 5000];
export const PATH_INPUTS = ['bearingDeg', 'offsetDeg', 'speedMps'] as const;

/** What is left out of the track is the study's worst track's, and the pressure defaults to `TypicalPressure`. */
export const ensembleRequest = z.strictObject({
  bearingDeg: between(...TRACK_INPUTS.bearingDeg.limits).optional(),
  offsetDeg: between(...TRACK_INPUTS.offsetDeg.limits).optional(),
  speedMps: between(...TRACK_INPUTS.speedMps.limits).optional(),
  centralHpa: z.number().optional(),
  samples: z.int().min(SAMPLES[0]).max(SAMPLES[1]).default(500),
  seed: seed.default(1),
});
export type EnsembleRequest = z.input<typeof ensembleRequest>;

export type Sources = Record<'vm' | 'rm' | 'am', string>;

export interface TypicalPressure {
  centralHpa: number;
  /** A sentence that says what it is. */
  basis: string;
}

export type EnsembleRun = Omit<Winds, 'timeS'> &
  ({ state: 'complete'; surgeM: number } | { state: 'dry' } | { state: 'failed'; reason: string });

export interface Ensemble {
  track: Track;
  isWorstTrack: boolean;
  /** Over water. */
  centralHpa: number;
  seed: number;
  /** With each storm's winds at impact. Surges are above the still water. */
  runs: EnsembleRun[];
  counts: Record<EnsembleRun['state'], number>;
  /** Over the runs that did not fail, with the dry ones lowest. Null is dry. There are none if every run failed. */
  quantiles: { share: number; surgeM: number | null }[];
  /** The study's own, which need not be on this track. */
  potential?: { heightM: number; solver: StudyResult['solver']; exceededBy: number };
  mesh: Setting['mesh'];
  /** Where the cut-down mesh was used. */
  cutDownNodes?: number;
  datum: string;
  stillWaterM: number;
  screeningEstimate: boolean;
  impactS: number;
  /** The first few storms through the run, after their decay over land. */
  series: Winds[][];
  /** The first storms as they were drawn, from which their footprint is made. */
  drawn: Winds[][];
  sources: Sources;
  /** What the distribution is conditional on. */
  condition: string;
  /** Given where the winds are extrapolated. */
  cautions: string[];
  notes: string[];
}

/** Points run east along each row, and rows run north. */
export interface WindGrid {
  west: number;
  south: number;
  stepDeg: number;
  columns: number;
  rows: number;
}

export const FOOTPRINT_WIND = '1-minute mean at 10 m, over-water exposure';

/** The strongest `FOOTPRINT_WIND` that each point feels as the storm passes. */
export interface Footprint {
  grid: WindGrid;
  path: LonLat[];
  samplesMps: Float32Array[];
  quantiles: { share: number; windMps: Float32Array }[];
}

/** The least of the values that this share of them does not exceed. It is one of them, so dry never mixes with wet. */
export function rankedAt<Value>(sorted: ArrayLike<Value>, share: number): Value {
  return sorted[Math.max(0, Math.ceil(share * sorted.length - 1e-9) - 1)];
}

export function describeShare(share: number): string {
  return share === 0.5 ? 'Median' : share === 1 ? 'Highest' : `${Math.round(100 * share)}%`;
}

export function describeSurge(surgeM: number | null, lengths: Lengths): string {
  return surgeM === null ? 'dry' : lengths.describe(surgeM);
}

export function describeCondition(track: Track, centralHpa: number): string {
  return `Conditional on this track (${describeTrack(track)}) and a central pressure of ${centralHpa} hPa. It is no annual probability.`;
}

export function describeCounts({ counts }: Ensemble): string {
  return `${counts.complete} wetted the site, ${counts.dry} left it dry, ${counts.failed} failed`;
}

export function describeEnsembleBasis({ mesh, cutDownNodes }: Ensemble): string {
  const cut = cutDownNodes ? `, cut down to ${cutDownNodes.toLocaleString('en')} nodes` : '';
  return describeBasis({ solver: 'builtin', mesh }) + cut;
}

export function sourceRows({ vm, rm, am }: Sources): [string, string][] {
  return [
    ['Strongest wind, Vm', vm],
    ['Its radius, Rm', rm],
    ['Its angle, Am', am],
  ];
}
