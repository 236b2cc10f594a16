/** The built-in solver as a SurgeModel: deals storms into lanes and threads, and reads back each one's result. */
import { availableParallelism } from 'node:os';
import { clamp } from '../../geo/units.ts';
import { inParallel } from '../../io/parallel.ts';
import type { Storm } from '../../storm/storm.ts';
import { judgeRun, type RunOptions, type RunResult, type SurgeModel, type SurgeProblem } from '../model.ts';
import { packStorms } from '../wind.ts';
import { type KernelJob, type KernelOutputs, laneCount, runKernel } from './kernel.ts';
import { type Layout, layOut } from './layout.ts';
import { packElements } from './pack-elements.ts';
import { packNodes } from './pack-nodes.ts';
import { buildProgram, MIN_NODES_PER_THREAD, type Program } from './program.ts';
import { updatesPerCycle } from './time-steps.ts';

/** How often the hydrograph is sampled, and the wind renewed away from the eye. */
export const INTERVAL_S = 480;
/** Batches that run side by side each hold the whole state, about 1 kB a node. Beyond this, threads share a batch. */
const MAX_NODES_IN_FLIGHT = 1_000_000;

/** A peak falls between two samples. The higher of them takes its value, so that a hydrograph shows the run's height. */
function includePeak(levelM: Float32Array, peakSoFarM: Float32Array): void {
  const peakM = peakSoFarM[peakSoFarM.length - 1];
  const after = peakSoFarM.indexOf(peakM);
  if (after > 0) levelM[levelM[after - 1] > levelM[after] ? after - 1 : after] = peakM;
}

export class BuiltinModel implements SurgeModel {
  private readonly problem: SurgeProblem;
  private readonly threads: number;
  readonly layout: Layout;
  private readonly mesh: KernelJob['mesh'];
  private readonly physics: KernelJob['physics'];
  private readonly programs = new Map<number, Program>();

  constructor(problem: SurgeProblem, { threads = availableParallelism(), intervalS = INTERVAL_S } = {}) {
    const { physics, durationS } = problem;
    // A lap of the program may span two.
    const steps = 2 * Math.ceil(durationS / intervalS / 2);
    this.problem = problem;
    this.threads = Math.min(threads, availableParallelism());
    this.layout = layOut(problem, durationS / steps);
    this.mesh = { ...packNodes(problem, this.layout), ...packElements(problem, this.layout) };
    this.physics = {
      steps,
      intervalS: durationS / steps,
      lapsPerStep: this.layout.cyclesPerInterval,
      rampS: physics.rampS,
      powell: Number(physics.drag === 'powell'),
      dragLimit: physics.dragLimit,
      airOverWater: physics.airDensityKgM3 / 1000,
      ...(physics.friction.hybrid ?? { breakM: 0, theta: 1, gamma: 0 }),
    };
  }

  /** How many times an element is stepped in one run. */
  get updates(): number {
    return (updatesPerCycle(this.layout.elementLevel) * this.problem.durationS) / this.layout.cycleS;
  }

  async run(storms: Storm[], options: RunOptions = {}): Promise<RunResult[]> {
    const lanes = laneCount();
    const nodeCount = this.problem.mesh.ids.length;
    const batchCount = Math.ceil(storms.length / lanes);
    const abreast = clamp(Math.floor(MAX_NODES_IN_FLIGHT / nodeCount), 1, this.threads);
    const results: RunResult[] = [];
    const done = new Float64Array(batchCount);

    const runBatch = async (batch: number, team: number, signal: AbortSignal): Promise<void> => {
      const own = storms.slice(batch * lanes, (batch + 1) * lanes);
      const report = (share: number): void => {
        done[batch] = share * own.length;
        options.onProgress?.(done.reduce((sum, part) => sum + part));
      };
      const job = this.job(own, team, options);
      const outputs = await runKernel(job, signal, report);
      own.forEach((_, lane) => {
        results[batch * lanes + lane] = this.result(job, outputs, lane);
        options.onResult?.(batch * lanes + lane, results[batch * lanes + lane]);
      });
      report(1);
    };

    // A thread to each batch is the most efficient. The batches left over from whole rounds share the threads.
    const [batches, inRounds] = [[...done.keys()], batchCount - (batchCount % abreast)];
    for (const group of [batches.slice(0, inRounds), batches.slice(inRounds)]) {
      const team = clamp(
        Math.floor(nodeCount / MIN_NODES_PER_THREAD),
        1,
        Math.floor(this.threads / Math.min(abreast, group.length)),
      );
      await inParallel(group, abreast, options.signal, (batch, signal) => runBatch(batch, team, signal));
    }
    return results;
  }

  private job(storms: Storm[], team: number, { stations = [], snapshotTimesS = [] }: RunOptions): KernelJob {
    const program = this.programs.get(team) ?? buildProgram(this.layout, this.mesh, team);
    this.programs.set(team, program);
    const { steps, intervalS } = this.physics;
    return {
      storms: packStorms(storms),
      mesh: this.mesh,
      program,
      physics: this.physics,
      stations: Int32Array.from([this.problem.siteNode, ...stations], (node) => this.layout.placeOf[node]),
      snapshotSteps: Int32Array.from(snapshotTimesS, (timeS) => clamp(Math.round(timeS / intervalS), 0, steps)),
    };
  }

  private result({ stations, snapshotSteps }: KernelJob, outputs: KernelOutputs, lane: number): RunResult {
    const { placeOf } = this.layout;
    const { steps, intervalS } = this.physics;
    const field = (values: Float32Array, index: number): Float32Array =>
      new Float32Array(placeOf.length).map((_, node) => values[index * placeOf.length + placeOf[node]]);
    const [hydrograph, ...others] = Array.from(stations, (_, station) => {
      const first = (lane * stations.length + station) * (steps + 1);
      const levelM = outputs.seriesM.slice(first, first + steps + 1);
      includePeak(levelM, outputs.peakSoFarM.subarray(first, first + steps + 1));
      return { intervalS, levelM };
    });
    const snapshots = Array.from(snapshotSteps, (step, index) => ({
      timeS: step * intervalS,
      levelM: field(outputs.snapshotsM, lane * snapshotSteps.length + index),
    }));
    return judgeRun(this.problem, { peakFieldM: field(outputs.peakM, lane), hydrograph, stations: others, snapshots });
  }
}
