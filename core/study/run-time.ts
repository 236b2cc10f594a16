/** How long a study will take: the built-in solver's work on its mesh, at this machine's pace. */

import { availableParallelism } from 'node:os';
import type { RunModel } from '../schema/models.ts';
import type { Run, Track } from '../schema/results.ts';
import type { QuickModel } from '../surge/abridged.ts';
import { laneCount } from '../surge/builtin/kernel.ts';
import { MIN_NODES_PER_THREAD } from '../surge/builtin/program.ts';
import type { SurgeProblem } from '../surge/model.ts';
import { type BuiltinKind, openBuiltin, searchesCutDown } from './models.ts';
import { Plan } from './plan.ts';
import type { PreparedStudy } from './prepare.ts';
import { SearchSpace } from './search-space.ts';
import { sweepOf } from './sweeps.ts';

/** On one thread. An update steps one element once, for a whole set of lanes. */
export interface Pace {
  updateS: number;
  /** To choose one run, make its storm and store its result. */
  runS: number;
}

/** Each pair is the least and the most, over all the studies. The time leaves out ADCIRC's runs. */
export interface RunTime {
  seconds: [number, number];
  runs: [number, number];
  adcircRuns: number;
  threads: number;
}

const TRIAL_MS = 400;
/** Choosing, packing and storing a run, which a trial does not do. From a profile of a default study. */
const UPKEEP_S = 0.005;
const updatesOf = new WeakMap<SurgeProblem, Partial<Record<BuiltinKind, number>>>();

function updatesIn(prepared: PreparedStudy, kind: BuiltinKind, model?: QuickModel): number {
  const known = updatesOf.get(prepared.problem) ?? {};
  updatesOf.set(prepared.problem, known);
  known[kind] ??= (model ?? openBuiltin(prepared, kind)).updates;
  return known[kind];
}

/** With every input at the same share of its range. */
const trackAt = (space: SearchSpace, share: number): Track => space.trackAt(space.axes.map(() => share));

/** Runs one set of the study's storms for a moment. */
export async function measurePace(prepared: PreparedStudy): Promise<Pace> {
  const { setting, stormFor } = prepared;
  const [model, space, lanes] = [openBuiltin(prepared, 'cut-down', 1), new SearchSpace(setting), laneCount()];
  const stormsFromMs = performance.now();
  const storms = Array.from({ length: lanes }, (_, lane) => stormFor(trackAt(space, (lane + 0.5) / lanes)));
  const stormS = (performance.now() - stormsFromMs) / 1000 / lanes;

  const stop = new AbortController();
  let passS = 0;
  const trial = model.run(storms, {
    signal: stop.signal,
    onProgress(done) {
      if (done === 0 || stop.signal.aborted) return;
      const elapsedMs = performance.now() - fromMs;
      // The clock counts waits for a core that the window is drawing on, and processor time counts other threads' work.
      passS = (Math.min(elapsedMs / 1e3, process.cpuUsage(fromCpu).user / 1e6) * lanes) / done;
      if (elapsedMs > TRIAL_MS) stop.abort();
    },
  });
  const [fromMs, fromCpu] = [performance.now(), process.cpuUsage()];
  await trial.catch((error) => {
    if (!stop.signal.aborted) throw error;
  });
  return { updateS: passS / updatesIn(prepared, 'cut-down', model), runS: stormS + UPKEEP_S };
}

/** `studies` that are alike run side by side, and share their batches. */
export function runTimeOf(
  prepared: PreparedStudy,
  pace: Pace,
  { studies = 1, threads: wanted = Infinity } = {},
): RunTime {
  const threads = Math.min(wanted, availableParallelism());
  const { study, setting, problem, cutDown } = prepared;
  const searched = searchesCutDown(prepared) ? 'cut-down' : 'builtin';
  const plan = new Plan(study, setting, searched === 'cut-down');
  const { initialRuns, batchSize, minRuns, maxRuns } = plan.strategy;
  const { space } = plan.objectives;
  const none: Run[] = [];
  const isBy = (model: RunModel): boolean => plan.searchModel(none) === model;
  const adcircRuns = study.solver === 'adcirc' ? plan.expectedRuns('adcirc', none) : 0;

  const batchS = (kind: BuiltinKind, runs: number): number => {
    if (runs === 0) return 0;
    const passes = Math.ceil((studies * runs) / laneCount());
    const { mesh } = (kind === 'cut-down' && cutDown()?.problem) || problem;
    const busy = Math.min(threads, passes * Math.max(1, Math.floor(mesh.ids.length / MIN_NODES_PER_THREAD)));
    return (passes * updatesIn(prepared, kind) * pace.updateS) / busy + studies * runs * pace.runS;
  };
  const searchS = (runs: number): number => {
    const first = Math.min(initialRuns, runs);
    return isBy('adcirc')
      ? 0
      : batchS(searched, first) + Math.ceil((runs - first) / batchSize) * batchS(searched, batchSize);
  };
  const sweeps =
    study.search.sweeps === false
      ? 0
      : space.axes.flatMap((input) => sweepOf(space, trackAt(space, 0.5), input)).length;
  // About one set of lanes of whole runs confirms a cut-down search, and each of ADCIRC's runs has a whole twin.
  const afterS =
    batchS(searched, sweeps) +
    batchS('builtin', searched === 'cut-down' ? laneCount() : 0) +
    batchS('builtin', adcircRuns);
  return {
    // Sweeps and confirmations are made again when they find a higher track.
    seconds: [searchS(minRuns) + afterS, searchS(maxRuns) + 2 * afterS],
    runs: isBy('adcirc') ? [0, 0] : [studies * minRuns, studies * maxRuns],
    adcircRuns: studies * adcircRuns,
    threads,
  };
}
