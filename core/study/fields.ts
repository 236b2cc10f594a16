/** A study's results over the whole mesh: a run's peaks, the envelope of them all, and the moment of a run's peak. */

import type { LonLat } from '../geo/sphere.ts';
import { InputError } from '../io/errors.ts';
import { type Run, runFinder, searchRuns } from '../schema/results.ts';
import type { Project } from '../store/project.ts';
import { eyeAtTime, type Storm } from '../storm/storm.ts';
import { BuiltinModel } from '../surge/builtin/model.ts';
import { onWholeMesh } from '../surge/cut-down.ts';
import { type RunFields, type SurgeProblem, timeOfPeakS } from '../surge/model.ts';
import { type WindSample, windField } from '../surge/wind.ts';
import type { PreparedStudy } from './prepare.ts';

/** Whether a study searched with cut-down runs, and its whole runs have not shown those to mislead. */
export function trustsCutDown(project: Project, id: number): boolean {
  return project.cutNodes(id) !== undefined && project.study(id).evidence?.sweepModel !== 'builtin';
}

/** NaN where a node stayed dry, or lies outside the cut-down mesh of this run. Undefined for a run with no results. */
export function fieldsOnWholeMesh(project: Project, id: number): (run: Run) => RunFields | undefined {
  const [{ setting }, cutNodes] = [project.study(id), project.cutNodes(id)];
  return ({ number, model }) => {
    const fields = project.fields(id, number);
    if (!fields || !cutNodes || model !== 'cut-down') return fields;
    return { ...fields, peakFieldM: onWholeMesh(fields.peakFieldM, cutNodes, setting.mesh.nodes) };
  };
}

export const ENVELOPE_NOTE = 'Away from the sites that were searched for, a higher track may exist.';

export interface Envelope {
  /** The highest level at each node. NaN where no run wetted it. */
  peakM: Float32Array;
  /** The run that raised it, or 0. */
  run: Int32Array;
}

/** Over the search's runs by the study's own solver. The built-in solver's include the cut-down ones that were not also run whole. */
export function envelopeOf(project: Project, id: number): Envelope {
  const { study, setting } = project.study(id);
  const fieldsOf = fieldsOnWholeMesh(project, id);
  const envelope = {
    peakM: new Float32Array(setting.mesh.nodes).fill(Number.NaN),
    run: new Int32Array(setting.mesh.nodes),
  };
  const runs = project.runs(id);
  const wholeOf = runFinder(runs, 'builtin');
  for (const run of searchRuns(runs)) {
    if (run.model === 'cut-down' && wholeOf(run.track)?.state === 'complete') continue;
    if ((run.model === 'adcirc') !== (study.solver === 'adcirc')) continue;
    const peaksM = fieldsOf(run)?.peakFieldM ?? [];
    for (let node = 0; node < peaksM.length; node++) {
      if (peaksM[node] <= envelope.peakM[node] || Number.isNaN(peaksM[node])) continue;
      envelope.peakM[node] = peaksM[node];
      envelope.run[node] = run.number;
    }
  }
  return envelope;
}

/** The water and the air at each node, when the level at the site is highest. It is always the built-in solver's. */
export interface Snapshot extends WindSample {
  timeS: number;
  eye: LonLat;
  levelM: Float32Array;
}

export interface Replay extends Required<Pick<RunFields, 'peakFieldM' | 'hydrograph' | 'snapshots'>> {
  storm: Storm;
  /** When the level at the site is highest. Undefined where it stayed dry. */
  peakS?: number;
}

export interface ReplayOptions {
  threads?: number;
  signal?: AbortSignal;
}

/** Runs a run's storm again, with the built-in solver on the whole mesh, keeping the water at some times. */
export async function replay(
  { problem, stormFor }: PreparedStudy,
  run: Run,
  timesAround: (peakS: number | undefined) => number[],
  { threads, signal }: ReplayOptions,
): Promise<Replay> {
  const [model, storm] = [new BuiltinModel(problem, { threads }), stormFor(run.track)];
  const simulate = async (snapshotTimesS: number[]): Promise<Replay> => {
    const [result] = await model.run([storm], { signal, snapshotTimesS });
    if (result.state === 'failed') throw new InputError(`Run ${run.number} has no peak at the site. ${result.reason}`);
    const { peakFieldM, hydrograph, snapshots = [], state } = result;
    return { storm, peakFieldM, hydrograph, snapshots, peakS: state === 'dry' ? undefined : timeOfPeakS(hydrograph) };
  };
  // Another model's run, or a longer one, may have peaked at another time.
  const storedS = run.state === 'complete' ? run.peakS : undefined;
  const replayed = await simulate(timesAround(storedS));
  return replayed.peakS === storedS ? replayed : simulate(timesAround(replayed.peakS));
}

export async function snapshotOf(prepared: PreparedStudy, run: Run, options: ReplayOptions = {}): Promise<Snapshot> {
  const { storm, snapshots } = await replay(prepared, run, (peakS) => (peakS === undefined ? [] : [peakS]), options);
  if (snapshots.length === 0) throw new InputError(`Run ${run.number} has no peak at the site. It stayed dry.`);
  const [{ timeS, levelM }] = snapshots;
  return { timeS, levelM, eye: eyeAtTime(storm, timeS), ...windField(storm)(prepared.problem.mesh, [timeS]) };
}

/** The water at one time. `cutDownNodes` is given where only the cut-down mesh was run, and the rest is NaN. */
export interface Moment {
  levelM: Float32Array;
  cutDownNodes?: number;
}

/** A few days take several times this, so a mesh that is far past the limit need not be laid out. */
const LEAST_UPDATES_PER_NODE = 1000;

/**
 * Runs a storm only as far as `timeS`: on the whole mesh, or else on the cut-down one, whichever first takes no more
 * than `mostUpdates` steps of one element. It is too slow where neither does.
 */
export async function waterAt(
  prepared: PreparedStudy,
  storm: Storm,
  timeS: number,
  { threads, signal, mostUpdates }: ReplayOptions & { mostUpdates: number },
): Promise<Moment | 'too slow' | 'failed'> {
  const durationS = Math.max(timeS, 1);
  const affordable = (problem?: SurgeProblem): BuiltinModel | undefined => {
    if (!problem || LEAST_UPDATES_PER_NODE * problem.mesh.ids.length > mostUpdates) return undefined;
    const model = new BuiltinModel({ ...problem, durationS }, { threads });
    return model.updates <= mostUpdates ? model : undefined;
  };
  const whole = affordable(prepared.problem);
  const cut = whole ? undefined : prepared.cutDown();
  const [result] = (await (whole ?? affordable(cut?.problem))?.run([storm], { signal, snapshotTimesS: [timeS] })) ?? [];
  if (!result) return 'too slow';
  if (result.state === 'failed' || !result.snapshots) return 'failed';
  const [{ levelM }] = result.snapshots;
  if (!cut) return { levelM };
  return { levelM: onWholeMesh(levelM, cut.nodes, prepared.setting.mesh.nodes), cutDownNodes: cut.nodes.length };
}
