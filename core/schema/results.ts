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

/** A search on a large mesh runs on a cut-down copy. Only a run on the whole mesh can give the result. */
export type RunMesh = 'whole' | 'cut-down';

export type RunOutcome =
  { state: 'pending' } | { state: 'complete'; peakM: number } | { state: 'dry' } | { state: 'failed'; reason: string };

/** `number` counts from 1, in the order asked. */
export type Run = { number: number; track: Track; mesh: RunMesh } & RunOutcome;
export type CompleteRun = Extract<Run, { state: 'complete' }>;

/** The highest run on the whole mesh or, while there is none, on the cut-down one. */
export function highestRun(runs: Run[]): CompleteRun | undefined {
  const mesh: RunMesh = runs.some((run) => run.mesh === 'whole' && run.state !== 'pending') ? 'whole' : 'cut-down';
  return runs.reduce<CompleteRun | undefined>(
    (best, run) => (run.mesh === mesh && run.state === 'complete' && !(best && best.peakM >= run.peakM) ? run : best),
    undefined,
  );
}

export interface StudyResult extends Setting {
  name: string;
  solver: string;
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
  /** True on a generated mesh. */
  screeningEstimate: boolean;
  simulations: number;
  failures: { number: number; track: Track; reason: string }[];
}

export function describeTrack({ bearingDeg, offsetDeg, speedMps }: Track): string {
  return `bearing ${bearingDeg.toFixed(1)}°, offset ${offsetDeg.toFixed(2)}°, speed ${speedMps.toFixed(1)} m/s`;
}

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
