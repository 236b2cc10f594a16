/** The built-in solver over only those hours of each storm that matter at the site, which a search finds much faster. */
import { clamp, HOUR_S } from '../geo/units.ts';
import { nodeAt } from '../mesh/mesh.ts';
import { argMax } from '../stats/summary.ts';
import type { Storm } from '../storm/storm.ts';
import { BuiltinModel, INTERVAL_S } from './builtin/model.ts';
import type { RunOptions, RunResult, SurgeModel, SurgeProblem } from './model.ts';
import { windField } from './wind.ts';

/** Around the hour of the lowest pressure at the site. The ramp is long beside a shelf's seiches, so it starts none. */
const [BEFORE_S, AFTER_S, RAMP_S] = [44 * HOUR_S, 20 * HOUR_S, 12 * HOUR_S];
const SPAN_S = BEFORE_S + AFTER_S;

/** A short run gains too little, and a slow storm passes the sites of a coast days apart. */
export function canAbridge({ durationS, coastNodes }: SurgeProblem): boolean {
  return durationS >= 1.5 * SPAN_S && !coastNodes;
}

/** A hydrograph keeps the whole run's clock, and is NaN outside the hours that were run. */
class AbridgedModel implements QuickModel {
  private readonly problem: SurgeProblem;
  private readonly model: BuiltinModel;

  constructor(problem: SurgeProblem, threads?: number) {
    const physics = { ...problem.physics, rampS: Math.min(problem.physics.rampS, RAMP_S) };
    this.problem = problem;
    this.model = new BuiltinModel({ ...problem, physics, durationS: SPAN_S }, { threads });
  }

  get updates(): number {
    return this.model.updates;
  }

  async run(storms: Storm[], { signal, onProgress, onResult }: QuickOptions = {}): Promise<RunResult[]> {
    const startsS = storms.map((storm) => this.startS(storm));
    const shifted = storms.map((storm, at) => ({
      ...storm,
      frames: storm.frames.map((frame) => ({ ...frame, timeS: frame.timeS - startsS[at] })),
    }));
    const results: RunResult[] = [];
    await this.model.run(shifted, {
      signal,
      onProgress,
      onResult: (at, result) => {
        results[at] = this.onWholeClock(result, startsS[at]);
        onResult?.(at, results[at]);
      },
    });
    return results;
  }

  private startS(storm: Storm): number {
    const { mesh, siteNode, durationS } = this.problem;
    const { lon, lat } = nodeAt(mesh, siteNode);
    const timesS = storm.frames.map(({ timeS }) => timeS);
    const { deficitPa } = windField(storm)({ lon: Float64Array.of(lon), lat: Float64Array.of(lat) }, timesS);
    return INTERVAL_S * Math.floor(clamp(timesS[argMax(deficitPa)] - BEFORE_S, 0, durationS - SPAN_S) / INTERVAL_S);
  }

  private onWholeClock(result: RunResult, startS: number): RunResult {
    if (result.state === 'failed') return result;
    const levelM = new Float32Array(Math.floor(this.problem.durationS / INTERVAL_S) + 1).fill(Number.NaN);
    levelM.set(result.hydrograph.levelM, startS / INTERVAL_S);
    return { ...result, hydrograph: { intervalS: INTERVAL_S, levelM } };
  }
}

type QuickOptions = Omit<RunOptions, 'stations' | 'snapshotTimesS'>;

export interface QuickModel extends SurgeModel {
  /** How many times an element is stepped in one run. */
  updates: number;
  run(storms: Storm[], options?: QuickOptions): Promise<RunResult[]>;
}

/** Abridged where it can be. */
export function quickModel(problem: SurgeProblem, threads?: number): QuickModel {
  return canAbridge(problem) ? new AbridgedModel(problem, threads) : new BuiltinModel(problem, { threads });
}
