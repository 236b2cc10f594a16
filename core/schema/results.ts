/** What a study reports. Plain data, shared by the project, the command line and the window. */
import { formatLonLat } from '../geo/sphere.ts';
import type { Site } from '../mesh/site.ts';
import type { Track } from '../storm/track.ts';

export type { Track };

/** What a study's inputs came to: everything that a height has to be read with. */
export interface Setting {
  site: Site;
  mesh: { name: string; generated: boolean; nodes: number; elements: number };
  datum: string;
  /** At the site, above the datum. */
  stillWaterM: number;
  storm: { rMaxKm: number; centralHpa: number; surfaceWindMps: number };
  onshoreDeg?: number;
  ranges: Record<keyof Track, [number, number]>;
  /** Assumptions and omissions that apply to this study. */
  notes: string[];
}

/** From least to most trusted: the built-in solver on a cut-down mesh, then on the whole mesh, then ADCIRC. */
export const RUN_MODELS = ['cut-down', 'builtin', 'adcirc'] as const;
export type RunModel = (typeof RUN_MODELS)[number];

/** `tideM` is the high water that the peak was timed for, where the user's deck has tides. */
export type RunOutcome =
  | { state: 'pending' }
  | { state: 'complete'; peakM: number; tideM?: number }
  | { state: 'dry' }
  | { state: 'failed'; reason: string; log?: string };

/** `number` counts from 1, in the order asked. */
export type Run = { number: number; track: Track; model: RunModel } & RunOutcome;
export type CompleteRun = Extract<Run, { state: 'complete' }>;

/** The highest run of the most trusted model that has ended any. */
export function highestRun(runs: Run[]): CompleteRun | undefined {
  const model = RUN_MODELS.findLast((candidate) =>
    runs.some((run) => run.model === candidate && run.state !== 'pending'),
  );
  return runs.reduce<CompleteRun | undefined>(
    (best, run) => (run.model === model && run.state === 'complete' && !(best && best.peakM >= run.peakM) ? run : best),
    undefined,
  );
}

/** The level less the still water. */
export function surgeOf({ peakM, tideM }: CompleteRun, { stillWaterM }: Setting): number {
  return peakM - (tideM ?? stillWaterM);
}

/** The built-in solver's run, on the whole mesh, of the same track. */
export function twinOf({ track }: Run, runs: Run[]): Run | undefined {
  const inputs = Object.keys(track) as (keyof Track)[];
  return runs.find((run) => run.model === 'builtin' && inputs.every((input) => run.track[input] === track[input]));
}

export interface AdcircCheck {
  programs: Record<string, string | undefined>;
  version: string;
  hasNetcdf: boolean;
  hasMpi: boolean;
  nws: 12 | 13;
  builtinM: number;
  passed: boolean;
  verdict: string;
  log?: string;
}

export interface StudyResult extends Setting {
  name: string;
  solver: keyof typeof SOLVER_NAMES;
  seed: number;
  /** Dry where no storm reached the site, and failed where none could be simulated. Both have no height. */
  state: 'complete' | 'dry' | 'failed';
  /** The highest surge above the still water. */
  potentialHeightM: number | null;
  /** The same, as a level above the datum. */
  levelM: number | null;
  /** Above the ground, where the site is on land. */
  floodDepthM: number | null;
  track: Track | null;
  /** Where ADCIRC gave the height: the built-in solver's surge on the same track, and how many runs ADCIRC made. */
  builtinHeightM?: number | null;
  adcircRuns?: number;
  /** True on a generated mesh. */
  screeningEstimate: boolean;
  simulations: number;
  failures: { number: number; track: Track; reason: string; log?: string }[];
}

export function describeTrack({ bearingDeg, offsetDeg, speedMps }: Track): string {
  return `bearing ${bearingDeg.toFixed(1)}°, offset ${offsetDeg.toFixed(2)}°, speed ${speedMps.toFixed(1)} m/s`;
}

export function describeAdcirc({ version, hasNetcdf, hasMpi, nws }: AdcircCheck): string {
  const having = (has: boolean): string => (has ? 'with' : 'without');
  return `ADCIRC ${version}, ${having(hasNetcdf)} NetCDF and ${having(hasMpi)} MPI. Winds go to it as NWS = ${nws}.`;
}

export const RUN_NAMES: Record<RunModel, string> = {
  'cut-down': 'runs on the cut-down mesh',
  builtin: 'runs',
  adcirc: 'ADCIRC runs',
};

/** ", about 3 min left", or nothing while there is no pace to go by. */
export function describeTimeLeft(elapsedMs: number, doneInThatTime: number, remaining: number): string {
  const leftS = ((elapsedMs / 1000) * remaining) / doneInThatTime;
  if (!Number.isFinite(leftS)) return '';
  return `, about ${leftS < 120 ? `${Math.ceil(leftS)} s` : leftS < 7200 ? `${Math.round(leftS / 60)} min` : `${Math.round(leftS / 3600)} h`} left`;
}

export const SOLVER_NAMES = { builtin: 'built-in', adcirc: 'ADCIRC' };

export function describeMesh({ mesh }: Setting): string {
  return `${mesh.generated ? 'generated mesh' : mesh.name} (${mesh.nodes.toLocaleString('en')} nodes)`;
}

export function describeSite({ site, datum }: Pick<Setting, 'site' | 'datum'>): string {
  const depth =
    site.depthM < 0 ? `ground ${(-site.depthM).toFixed(1)} m above ${datum}` : `${site.depthM.toFixed(1)} m deep`;
  return `${formatLonLat(site)} (node ${site.node}), ${site.movedKm.toFixed(1)} km from the point asked for, ${depth}`;
}

export function describeStorm({ storm }: Setting): string {
  return `${storm.centralHpa.toFixed(0)} hPa, ${storm.surfaceWindMps.toFixed(0)} m/s (10-minute mean at 10 m) at ${storm.rMaxKm.toFixed(0)} km`;
}

export interface Progress {
  model: RunModel;
  /** That model's runs done, counting parts of those under way. */
  done: number;
  /** It grows if the search keeps finding higher surges. */
  expected: number;
}
