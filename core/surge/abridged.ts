/** The built-in solver over only those hours of each storm that matter at the site, which a search finds much faster. */
import { distanceM } from '../geo/sphere.ts';
import { clamp, extent, HOUR_S } from '../geo/units.ts';
import { bracket, linearThrough } from '../stats/interpolate.ts';
import { argMax } from '../stats/summary.ts';
import { PROFILE_RADII_M, type Storm } from '../storm/storm.ts';
import { BuiltinModel, INTERVAL_S } from './builtin/model.ts';
import { type RunOptions, type RunResult, type SurgeModel, type SurgeProblem, sitesOf, valueAt } from './model.ts';

/** Around the hour of the lowest pressure at the site. The ramp is long beside a shelf's seiches, so it starts none. */
const [BEFORE_S, AFTER_S, RAMP_S] = [44 * HOUR_S, 20 * HOUR_S, 12 * HOUR_S];
/** A run is longer by the time that a storm this slow takes to pass all the sites of a coast. */
const SLOW_MPS = 2;

/** In whole fours of hours, which the solver's intervals divide. */
function spanOf(problem: SurgeProblem): number {
  const sites = sitesOf(problem);
  const acrossM = extent(sites.flatMap((from) => sites.map((to) => distanceM(from, to)))).max;
  return BEFORE_S + AFTER_S + 4 * HOUR_S * Math.round(acrossM / SLOW_MPS / (4 * HOUR_S));
}

/** A shorter run would gain too little. */
export function canAbridge(problem: SurgeProblem): boolean {
  return problem.durationS >= 1.5 * spanOf(problem);
}

/** The frames that span the run, on a clock that starts with it. */
function stormFrom(storm: Storm, startS: number, spanS: number): Storm {
  const timesS = storm.frames.map(({ timeS }) => timeS - startS);
  const [{ from }, { to }] = [bracket(timesS, 0), bracket(timesS, spanS)];
  return {
    ...storm,
    frames: storm.frames.slice(from, to + 1).map((frame, at) => ({ ...frame, timeS: timesS[from + at] })),
  };
}

/** A hydrograph keeps the whole run's clock, and is NaN outside the hours that were run. */
class AbridgedModel implements QuickModel {
  private readonly problem: SurgeProblem;
  private readonly spanS: number;
  private readonly model: BuiltinModel;

  constructor(problem: SurgeProblem, threads?: number) {
    const physics = { ...problem.physics, rampS: Math.min(problem.physics.rampS, RAMP_S) };
    this.problem = problem;
    this.spanS = spanOf(problem);
    this.model = new BuiltinModel({ ...problem, physics, durationS: this.spanS }, { threads });
  }

  get updates(): number {
    return this.model.updates;
  }

  async run(storms: Storm[], { signal, onProgress, onResult }: QuickOptions = {}): Promise<RunResult[]> {
    const startsS = storms.map((storm) => this.startS(storm));
    const shifted = storms.map((storm, at) => stormFrom(storm, startsS[at], this.spanS));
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

  private startS({ frames }: Storm): number {
    const { problem, spanS } = this;
    const deficitsPa = frames.map(({ profile }) => linearThrough(PROFILE_RADII_M, profile.deficitPa));
    const { min, max } = extent(
      sitesOf(problem).map(
        (site) => frames[Math.max(0, argMax(frames.map((frame, at) => deficitsPa[at](distanceM(frame, site)))))].timeS,
      ),
    );
    const middleS = (min - BEFORE_S + max + AFTER_S) / 2;
    return INTERVAL_S * Math.floor(clamp(middleS - spanS / 2, 0, problem.durationS - spanS) / INTERVAL_S);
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

/** Whether abridging changes none of these storms' surges at the site by more than `share` of the highest. */
export async function abridgesFairly(
  problem: SurgeProblem,
  storms: Storm[],
  share: number,
  { threads, signal }: { threads?: number; signal?: AbortSignal },
): Promise<boolean> {
  if (!canAbridge(problem)) return false;
  const { mesh, physics, siteNode } = problem;
  const stillM = valueAt(physics.stillWaterM, siteNode);
  const surgesM = async (model: SurgeModel): Promise<number[]> =>
    (await model.run(storms, { signal })).map(
      (run) =>
        (run.state === 'complete' ? run.peakM : run.state === 'dry' ? -mesh.depthM[siteNode] : Number.NaN) - stillM,
    );
  const wholeM = await surgesM(new BuiltinModel(problem, { threads }));
  const abridgedM = await surgesM(new AbridgedModel(problem, threads));
  return wholeM.every((surgeM, at) => Math.abs(abridgedM[at] - surgeM) <= share * Math.max(...wholeM));
}
