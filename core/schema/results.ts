/** What a study reports. Plain data, shared by the project, the command line and the window. */

import { formatLonLat } from '../geo/sphere.ts';
import type { Site } from '../mesh/site.ts';
import type { Track } from '../storm/track.ts';
import type { Evidence, OnBound } from './evidence.ts';
import { METRES } from './lengths.ts';
import type { LevelTable, Sea, StillWater } from './levels.ts';
import { RUN_MODELS, type RunModel, type SOLVER_NAMES } from './models.ts';
import { trackKey } from './track-inputs.ts';

export type { Track };
export { formatLonLat };

/** One of the sites along a coast. */
export interface CoastSite {
  name: string;
  site: Site;
  stillWaterM: number;
  /** The mean side of the elements there. */
  elementKm: number;
}

/** What a study's inputs came to: everything that a height has to be read with. */
export interface Setting {
  site: Site;
  coast?: CoastSite[];
  mesh: { name: string; generated: boolean; nodes: number; elements: number };
  datum: string;
  /** At the site, above the datum. */
  stillWaterM: number;
  stillWater: StillWater;
  sea: Sea;
  /** The deepest that is searched. In a result, the worst track's. */
  storm: { rMaxKm: number; centralHpa: number; surfaceWindMps: number };
  onshoreDeg?: number;
  ranges: { [Input in keyof Track]: [number, number] };
  /** How far the storm's own inputs can go, where that is less than for any storm. */
  limits?: Partial<Setting['ranges']>;
  /** The offsets within about this of the site get the most of the search. Absent where all get the same. */
  focusDeg?: number;
  /** Assumptions and omissions that apply to this study. */
  notes: string[];
}

/**
 * `tideM` is the high water that the peak was timed for, where the user's deck has tides. `coastM` has the peak at each
 * site of a coast, or null where it stayed dry.
 */
export type RunOutcome =
  | { state: 'pending' }
  | { state: 'complete'; peakM: number; peakS?: number; tideM?: number; coastM?: (number | null)[] }
  | { state: 'dry'; coastM?: (number | null)[] }
  | { state: 'failed'; reason: string; log?: string };

/** Only the search's runs can give a height. The others check it: on another track, or for longer. */
export type Purpose = 'search' | 'check' | 'longer';

/** `number` counts from 1, in the order asked. */
export type Run = { number: number; track: Track; model: RunModel; purpose: Purpose } & RunOutcome;
export type CompleteRun = Extract<Run, { state: 'complete' }>;

export function searchRuns(runs: Run[], model?: RunModel): Run[] {
  return runs.filter((run) => run.purpose === 'search' && run.model === (model ?? run.model));
}

/** The highest run of the most trusted model that has ended any. */
export function highestRun(runs: Run[]): CompleteRun | undefined {
  const ended = searchRuns(runs).filter(({ state }) => state !== 'pending');
  const model = RUN_MODELS.findLast((candidate) => ended.some((run) => run.model === candidate));
  return ended.reduce<CompleteRun | undefined>(
    (best, run) => (run.model === model && run.state === 'complete' && !(best && best.peakM >= run.peakM) ? run : best),
    undefined,
  );
}

/** The level less the still water. */
export function surgeOf({ peakM, tideM }: CompleteRun, { stillWaterM }: Pick<Setting, 'stillWaterM'>): number {
  return peakM - (tideM ?? stillWaterM);
}

/** The runs as if the study's site were one of its coast's. */
export function runsAtCoastSite(runs: Run[], index: number): Run[] {
  return runs.map((run) => {
    if (run.state !== 'complete' && run.state !== 'dry') return run;
    const { number, track, model, purpose } = run;
    const peakM = run.coastM?.[index] ?? null;
    return { number, track, model, purpose, ...(peakM === null ? { state: 'dry' } : { state: 'complete', peakM }) };
  });
}

/** Finds a model's run of a track. */
export function runFinder(runs: Run[], model: RunModel): (track: Track) => Run | undefined {
  const own = runs.filter((run) => run.model === model && run.purpose !== 'longer');
  const byTrack = new Map(own.map((run) => [trackKey(run.track), run]));
  return (track) => byTrack.get(trackKey(track));
}

/** The built-in solver's whole run of the same track. */
export function twinOf({ track }: Run, runs: Run[]): Run | undefined {
  return runFinder(runs, 'builtin')(track);
}

export interface Height {
  /** Dry where no storm reached the site, and failed where none could be simulated. Both have no height. */
  state: 'complete' | 'dry' | 'failed';
  /** The highest surge above the still water. */
  potentialHeightM: number | null;
  /** The same, as a level above the datum. */
  levelM: number | null;
  /** Above the ground, where the site is on land. */
  floodDepthM: number | null;
  track: Track | null;
  /** The number of the run that gave it. */
  run: number | null;
}

export interface StudyResult extends Setting, Height {
  name: string;
  solver: keyof typeof SOLVER_NAMES;
  seed: number;
  /** These are absent where there is no height. */
  levels?: LevelTable;
  evidence?: Evidence;
  coast?: (CoastSite & Height & { converged: boolean; bounds: OnBound[] })[];
  /** Where ADCIRC gave the height: the built-in solver's surge on the same track, and how many runs ADCIRC made. */
  builtinHeightM?: number | null;
  adcircRuns?: number;
  /** True on a generated mesh. */
  screeningEstimate: boolean;
  simulations: number;
  failures: { number: number; track: Track; reason: string; log?: string }[];
}

export function describeMesh({ mesh }: Pick<Setting, 'mesh'>): string {
  return `${mesh.generated ? 'generated mesh' : mesh.name} (${mesh.nodes.toLocaleString('en')} nodes)`;
}

export function describeSite({ site, datum }: Pick<Setting, 'site' | 'datum'>, { describe } = METRES): string {
  const depth =
    site.depthM < 0 ? `ground ${describe(-site.depthM, 1)} above ${datum}` : `${describe(site.depthM, 1)} deep`;
  return `${formatLonLat(site)} (node ${site.node}), ${site.movedKm.toFixed(1)} km from the point asked for, ${depth}`;
}

export function describeStorm({ storm }: Setting): string {
  return `${storm.centralHpa.toFixed(0)} hPa, ${storm.surfaceWindMps.toFixed(0)} m/s (10-minute mean at 10 m) at ${storm.rMaxKm.toFixed(0)} km`;
}
