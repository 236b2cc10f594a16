/** Decides a study's next batch from its runs so far. It keeps no state, which is what makes resuming exact. */
import { distance } from '../optimize/designs.ts';
import type { Point } from '../optimize/gp.ts';
import { disagreesBadly, guidedBatch, type Pair } from '../optimize/guided.ts';
import { type Observation, Optimiser, peaksOf, STRATEGIES, type Strategy } from '../optimize/optimiser.ts';
import { type Run, type RunModel, type Setting, surgeOf, type Track, twinOf } from '../schema/results.ts';
import type { Study } from '../schema/study.ts';
import { SearchSpace } from './search-space.ts';

/** After a search on a cut-down mesh, this many of its best tracks are run on the whole one. */
const CONFIRMATIONS = 16;
/** ADCIRC's runs when the built-in solver guides them, and when it proves to be no guide. */
const [GUIDED_RUNS, UNGUIDED_RUNS] = [10, 50];

export interface Batch {
  model: RunModel;
  tracks: Track[];
}

export function strategyOf({ search }: Study): Strategy {
  const usual = STRATEGIES[search.strategy];
  const runs = search.runs && {
    minRuns: search.runs,
    maxRuns: search.runs,
    initialRuns: Math.min(usual.initialRuns, Math.ceil(search.runs / 2)),
  };
  const strategy = { ...usual, ...runs };
  return {
    ...strategy,
    initialRuns: search.initialRuns ?? strategy.initialRuns,
    batchSize: search.batchSize ?? strategy.batchSize,
  };
}

/** The rival peaks first, then the highest of the rest that are not all but the same track. */
function shortlist(observations: Observation[]): Observation[] {
  const chosen = peaksOf(observations).slice(0, CONFIRMATIONS / 4);
  for (const next of observations.toSorted((a, b) => b.y - a.y)) {
    if (chosen.length < CONFIRMATIONS && chosen.every(({ x }) => distance(x, next.x) > 0.01)) chosen.push(next);
  }
  return chosen;
}

export class Plan {
  private readonly study: Study;
  private readonly setting: Setting;
  private readonly space: SearchSpace;
  private readonly hasCutDown: boolean;

  constructor(study: Study, setting: Setting, hasCutDown: boolean) {
    this.study = study;
    this.setting = setting;
    this.space = new SearchSpace(setting.ranges);
    this.hasCutDown = hasCutDown;
  }

  /** How many runs of a model the study will have at least, given those that it has. */
  expectedRuns(model: RunModel, runs: Run[]): number {
    const { search } = this.study;
    const least =
      model === this.searchModel(runs)
        ? strategyOf(this.study).minRuns
        : model === 'adcirc'
          ? (search.adcircRuns ?? GUIDED_RUNS)
          : 0;
    return Math.max(least, runs.filter((run) => run.model === model).length);
  }

  /** No tracks once the study is over. None of `runs` may be pending. */
  next(runs: Run[]): Batch {
    const model = this.searchModel(runs);
    if (runs.every((run) => run.model === model)) {
      const asked = this.ask(strategyOf(this.study), runs);
      if (asked.length > 0) return this.batch(model, asked);
      if (model === 'cut-down')
        return this.batch(
          'builtin',
          shortlist(this.observed(runs)).map(({ x }) => x),
        );
    }
    if (this.study.solver !== 'adcirc') return this.batch(model, []);

    // Each of ADCIRC's tracks is run by the built-in solver too, to be shown beside it and to learn their difference.
    const adcirc = runs.filter((run) => run.model === 'adcirc');
    const alone = adcirc.filter((run) => !twinOf(run, runs));
    if (alone.length > 0) return { model: 'builtin', tracks: alone.map(({ track }) => track) };
    return this.batch('adcirc', model === 'adcirc' ? [] : this.askAdcirc(runs, adcirc));
  }

  /** The paper's strategy is kept as published, with every run on the study's own solver. */
  private searchModel(runs: Run[]): RunModel {
    return (
      runs[0]?.model ??
      (this.study.search.strategy === 'paper' ? this.study.solver : this.hasCutDown ? 'cut-down' : 'builtin')
    );
  }

  private askAdcirc(runs: Run[], adcirc: Run[]): Point[] {
    const { adcircRuns, adcircBatchSize, seed } = this.study.search;
    const cheap = this.observed(runs.filter(({ model }) => model !== 'adcirc'));
    const pairs = adcirc.flatMap((run): Pair[] => {
      const twin = this.surgeOf(twinOf(run, runs) as Run);
      return [{ x: this.space.pointOf(run.track), cheap: twin ?? 0, y: this.surgeOf(run) }];
    });
    const isMisled = cheap.length === 0 || disagreesBadly(cheap, pairs);
    const remaining = (adcircRuns ?? (isMisled ? UNGUIDED_RUNS : GUIDED_RUNS)) - adcirc.length;
    // Two batches that all failed point to the deck or the machine, and more would only fail too.
    if (remaining <= 0 || (adcirc.length >= 2 * adcircBatchSize && pairs.every(({ y }) => y === undefined))) return [];
    if (!isMisled) return guidedBatch(cheap, pairs, Math.min(adcircBatchSize, remaining), remaining, seed);

    const runsInAll = adcirc.length + remaining;
    const strategy = {
      ...STRATEGIES.default,
      initialRuns: Math.ceil(0.4 * runsInAll),
      batchSize: Math.max(2, adcircBatchSize),
      minRuns: runsInAll,
      maxRuns: runsInAll,
    };
    return this.ask(strategy, adcirc);
  }

  private ask(strategy: Strategy, runs: Run[]): Point[] {
    const optimiser = new Optimiser(this.space.axes.length, strategy, this.study.search.seed);
    for (const run of runs) optimiser.tell(this.space.pointOf(run.track), this.surgeOf(run));
    return optimiser.ask();
  }

  /** The search alone takes a dry site's level to be that of its ground. */
  private surgeOf(run: Run): number | undefined {
    const { site, stillWaterM } = this.setting;
    return run.state === 'complete'
      ? surgeOf(run, this.setting)
      : run.state === 'dry'
        ? -site.depthM - stillWaterM
        : undefined;
  }

  private observed(runs: Run[]): Observation[] {
    return runs
      .map((run) => ({ x: this.space.pointOf(run.track), y: this.surgeOf(run) }))
      .filter((run): run is Observation => run.y !== undefined);
  }

  private batch(model: RunModel, points: Point[]): Batch {
    return { model, tracks: points.map((x) => this.space.trackAt(x)) };
  }
}
