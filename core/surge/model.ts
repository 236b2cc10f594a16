/** What every surge solver offers, and the physics that it is asked to apply. */
import { distanceM, type LonLat } from '../geo/sphere.ts';
import { type Mesh, nodeAt } from '../mesh/mesh.ts';
import { argMax } from '../stats/summary.ts';
import type { Storm } from '../storm/storm.ts';

/** One value everywhere, or one for each node. */
export type Nodal = number | Float64Array;

export function valueAt(nodal: Nodal, node: number): number {
  return typeof nodal === 'number' ? nodal : nodal[node];
}

/** Bottom stress is Cf |u| u. */
export interface Friction {
  /** Cf, or its floor where Manning's n is given. */
  coefficient: Nodal;
  /** Cf = g n² / H^⅓ */
  manningN?: Nodal;
  /** Cf grows by (1 + (breakM / H)^theta)^(gamma / theta). */
  hybrid?: { breakM: number; theta: number; gamma: number };
}

export interface WaterPhysics {
  drag: 'garratt' | 'powell';
  /** Caps Garratt's law. As in ADCIRC, it does not cap Powell's. */
  dragLimit: number;
  airDensityKgM3: number;
  friction: Friction;
  /** The level at the start, and on the open boundary throughout. */
  stillWaterM: Nodal;
  /** The same without its tide, for a model that runs a tide of its own. */
  beforeTideM?: Nodal;
  /** Whether the open boundary also rises under low pressure. */
  inverseBarometer: boolean;
  /** Wind and pressure are multiplied by tanh(2t / rampS). Zero means no ramp. */
  rampS: number;
  /** Nodes that start dry even if they lie below the still water. */
  startsDry?: Nodal;
  /** Multiplies the wind stress under trees. */
  canopy?: Nodal;
  /** Twelve roughness lengths for each node, and how much of them each metre of water drowns. */
  roughness?: { lengthsM: Float64Array; drownedPerM: Nodal };
}

export interface SurgeProblem {
  mesh: Mesh;
  physics: WaterPhysics;
  durationS: number;
  /** The node whose highest level is the run's result. */
  siteNode: number;
  /** Further nodes whose peaks are wanted as exactly. */
  coastNodes?: number[];
}

/** The site, and then the coast's sites. */
export function sitesOf({ mesh, siteNode, coastNodes = [] }: SurgeProblem): LonLat[] {
  return [siteNode, ...coastNodes].map((node) => nodeAt(mesh, node));
}

/** How far each node is from the nearest of the site and the coast's sites. */
export function distancesToSitesM(problem: SurgeProblem): Float64Array {
  const [{ mesh }, sites] = [problem, sitesOf(problem)];
  return mesh.lon.map((_, node) =>
    sites.reduce((leastM, site) => Math.min(leastM, distanceM(site, nodeAt(mesh, node))), Infinity),
  );
}

/** Levels at even intervals from the start of the run. NaN is dry. */
export interface Series {
  intervalS: number;
  levelM: Float32Array;
}

export function timeOfPeakS({ levelM, intervalS }: Series): number {
  return argMax(levelM) * intervalS;
}

/** Levels are above the mesh's datum. In fields, NaN is dry. */
export interface RunFields {
  peakFieldM: Float32Array;
  hydrograph: Series;
  /** The peak at each of `SurgeProblem.coastNodes`. Null is dry. */
  coastM?: (number | null)[];
  /** For each of `RunOptions.stations`. */
  stations?: Series[];
  /** For each of `RunOptions.snapshotTimesS`, at the nearest time that the solver has. */
  snapshots?: { timeS: number; levelM: Float32Array }[];
}

/**
 * Only a complete run has a height. In a dry one, the water never reached the site.
 * `tideM` is the high water that the peak was timed for, where the model has tides.
 */
export type RunResult =
  | ({ state: 'complete'; peakM: number; tideM?: number } & RunFields)
  | ({ state: 'dry' } & RunFields)
  | { state: 'failed'; reason: string; log?: string };

/** As the reason for aborting: stop waiting, but let jobs on a cluster go on, to be collected later. */
export const LEAVE_RUNNING = new DOMException('Left running.', 'AbortError');

export interface RunOptions {
  signal?: AbortSignal;
  /** How many of the storms are done, counting parts of those under way. */
  onProgress?(storms: number): void;
  /** Called as each run ends, in any order. */
  onResult?(index: number, result: RunResult): void;
  stations?: number[];
  snapshotTimesS?: number[];
}

export interface SurgeModel {
  /** Results are in the order of the storms. Rejects with the signal's reason when cancelled. */
  run(storms: Storm[], options?: RunOptions): Promise<RunResult[]>;
}

/** No storm moves the sea this far from its still level: the record surge is 13 m, and the highest preset's 19 m. */
const IMPLAUSIBLE_M = 60;

/** Decides what a finished run's fields amount to. A run that blew up anywhere has no height. */
export function judgeRun({ mesh, physics, siteNode, coastNodes }: SurgeProblem, fields: RunFields): RunResult {
  const blownUp = fields.peakFieldM.findIndex(
    (peakM, node) => Math.abs(peakM - Math.max(valueAt(physics.stillWaterM, node), -mesh.depthM[node])) > IMPLAUSIBLE_M,
  );
  if (blownUp >= 0) {
    const peakM = fields.peakFieldM[blownUp];
    const level = Number.isFinite(peakM) ? `reached ${peakM.toPrecision(3)} m` : 'stopped being a number';
    return { state: 'failed', reason: `The run blew up: the level at node ${mesh.ids[blownUp]} ${level}.` };
  }
  const peakM = fields.peakFieldM[siteNode];
  const coastM = coastNodes?.map((node) => (Number.isNaN(fields.peakFieldM[node]) ? null : fields.peakFieldM[node]));
  return Number.isNaN(peakM) ? { state: 'dry', ...fields, coastM } : { state: 'complete', peakM, ...fields, coastM };
}
