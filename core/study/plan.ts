/** Decides a study's next batch from its runs so far. It keeps no state, which is what makes resuming exact. */
import { HOUR_S } from '../geo/units.ts';
import type { Point } from '../optimize/designs.ts';
import { disagreesBadly, guidedBatch, type Pair } from '../optimize/guided.ts';
import { Optimiser } from '../optimize/optimiser.ts';
import { isNoHigher, type Observation, ranked } from '../optimize/peaks.ts';
import type { Prior } from '../optimize/prior.ts';
import { STRATEGIES, type Strategy } from '../optimize/strategies.ts';
import type { RunModel } from '../schema/models.ts';
import {
  type CompleteRun,
  type Purpose,
  type Run,
  runFinder,
  type Setting,
  searchRuns,
  type Track,
} from '../schema/results.ts';
import type { Study } from '../schema/study.ts';
import { distinctTracks, trackKey } from '../schema/track-inputs.ts';
import type { Batch } from '../store/project.ts';
import { cutDownMisleads, tracksToConfirm } from './confirmation.ts';
import { Objectives } from './objectives.ts';
import { searchesDirectly, strategyOf, UNGUIDED_RUNS } from './strategy.ts';
import { boundsOf, sweepOf, tracksPastBounds } from './sweeps.ts';

/** ADCIRC's runs when the built-in solver guides them. */
const GUIDED_RUNS = 10;
/** Sweeps that keep finding higher tracks may take a search this far past its most runs. */
const MOST_SWEEP_RUNS = 96;

export class Plan {
  readonly study: Study;
  readonly objectives: Objectives;
  readonly strategy: Strategy;
  private readonly hasCutDown: boolean;
  private readonly setting: Setting;
  /** The whole built-in study goes before ADCIRC, so asking for ADCIRC at the start or afterwards gives one result. */
  private readonly guide?: Plan;

  constructor(study: Study, setting: Setting, hasCutDown: boolean, prior?: Prior) {
    this.study = study;
    this.setting = setting;
    this.objectives = new Objectives(setting);
    this.strategy = strategyOf(study, setting, prior);
    this.hasCutDown = hasCutDown;
    if (study.solver === 'adcirc') this.guide = new Plan({ ...study, solver: 'builtin' }, setting, hasCutDown, prior);
  }

  /** How many runs of a model the study will have at least, given those that it has. */
  expectedRuns(model: RunModel, runs: Run[]): number {
    const guided = model === 'adcirc' ? (this.study.search.adcircRuns ?? GUIDED_RUNS) : 0;
    const least = model === this.searchModel(runs) ? this.strategy.minRuns : guided;
    return Math.max(least, runs.filter((run) => run.model === model).length);
  }

  /** Undefined once the study is over. None of `runs` may be pending. */
  next(runs: Run[]): Batch | undefined {
    return (
      this.lead(runs) ?? (this.study.solver === 'adcirc' ? this.confirmWithAdcirc(runs) : undefined) ?? this.check(runs)
    );
  }

  searchModel(runs: Run[]): RunModel {
    const isByAdcirc = runs[0]
      ? runs[0].model === 'adcirc'
      : this.study.solver === 'adcirc' && searchesDirectly(this.study);
    return isByAdcirc ? 'adcirc' : this.sweepModel(runs);
  }

  /** The cheapest model that is a fair guide. Where cut-down runs prove to be none, the search is made again with whole ones. */
  sweepModel(runs: Run[]): RunModel {
    return this.hasCutDown && !cutDownMisleads(this.objectives, runs) ? 'cut-down' : 'builtin';
  }

  /** A model's runs that reached a site, from high to low. */
  highest(runs: Run[], site = 0, model: RunModel = this.study.solver): (Observation & { run: CompleteRun })[] {
    const observed = this.objectives.observed(searchRuns(runs, model), site);
    return ranked(observed.filter((each): each is Observation & { run: CompleteRun } => each.run.state === 'complete'));
  }

  /** A model's worst track, or one as good and on the same bounds, if it has been swept through. */
  sweptTrack(runs: Run[], model?: RunModel): Track | undefined {
    const { space } = this.objectives;
    const [all, runOf] = [this.highest(runs, 0, model), runFinder(runs, this.sweepModel(runs))];
    const sides = ({ track }: Run): string =>
      boundsOf(space, track)
        .map(({ input, side }) => input + side)
        .join();
    return all.find(
      (each) =>
        isNoHigher(all[0], each) &&
        sides(each.run) === sides(all[0].run) &&
        [...this.sweepsThrough(each.run.track), ...tracksPastBounds(space, each.run.track)].every(runOf),
    )?.run.track;
  }

  /** Whether the level was still rising when a track's whole run by the built-in solver ended. */
  peaksAtEnd(runs: Run[], track: Track): boolean {
    const run = runFinder(runs, 'builtin')(track);
    return run?.state === 'complete' && (run.peakS ?? 0) > (this.study.tracks.durationHours - 1) * HOUR_S;
  }

  /** How ADCIRC's runs stand against the built-in solver's, in a guided search. */
  guidance(runs: Run[]): { cheap: Observation[]; pairs: Pair[]; isMisled: boolean } {
    const { objectives } = this;
    const guides = [this.sweepModel(runs), 'builtin'];
    const cheap = objectives.observed(searchRuns(runs).filter(({ model }) => guides.includes(model)));
    const twinOf = runFinder(runs, 'builtin');
    const pairs = objectives.trials(searchRuns(runs, 'adcirc')).map(({ run, x, y }) => ({
      x,
      y,
      cheap: objectives.trials([twinOf(run.track) as Run])[0].y ?? 0,
    }));
    return { cheap, pairs, isMisled: cheap.length === 0 || disagreesBadly(cheap, pairs) };
  }

  /** The search itself, or the guide's whole study until ADCIRC takes over. */
  private lead(runs: Run[]): Batch | undefined {
    if (!this.guide || this.searchModel(runs) === 'adcirc')
      return this.search(runs) ?? this.checkCutDown(runs) ?? this.confirmWhole(runs);
    return runs.some(({ model }) => model === 'adcirc') ? undefined : this.guide.next(runs);
  }

  private search(runs: Run[]): Batch | undefined {
    const model = this.searchModel(runs);
    return this.batchAt(model, this.ask(this.strategy, searchRuns(runs, model), this.objectives.sites.length));
  }

  /** Sweeps may send the search on, so they come before the whole runs, which cost more. */
  private checkCutDown(runs: Run[]): Batch | undefined {
    return !this.setting.coast && runs.every(({ model }) => model === 'cut-down')
      ? this.check(runs, 'cut-down')
      : undefined;
  }

  private confirmWhole(runs: Run[]): Batch | undefined {
    return this.unrun(
      runs,
      'builtin',
      'search',
      tracksToConfirm(this.objectives, runs, this.sweptTrack(runs, 'cut-down')),
    );
  }

  private confirmWithAdcirc(runs: Run[]): Batch | undefined {
    // Each of ADCIRC's tracks is run by the built-in solver too, to be shown beside it and to learn their difference.
    const adcirc = searchRuns(runs, 'adcirc');
    const twins = this.unrun(
      runs,
      'builtin',
      'search',
      adcirc.map(({ track }) => track),
    );
    if (twins || this.searchModel(runs) === 'adcirc') return twins;

    const { adcircRuns, adcircBatchSize, seed } = this.study.search;
    const { cheap, pairs, isMisled } = this.guidance(runs);
    // Two batches that all failed point to the deck or the machine, and more would only fail too.
    if (adcirc.length >= 2 * adcircBatchSize && pairs.every(({ y }) => y === undefined)) return undefined;
    const total = adcircRuns ?? (isMisled ? UNGUIDED_RUNS : GUIDED_RUNS);
    const remaining = total - adcirc.length;
    if (remaining <= 0) return this.unrun(runs, 'adcirc', 'search', this.worstAlongCoast(runs));
    if (!isMisled)
      return this.batchAt('adcirc', guidedBatch(cheap, pairs, Math.min(adcircBatchSize, remaining), remaining, seed));
    const alone = STRATEGIES.default({ dimensions: this.objectives.space.axes.length, runs: total });
    return this.batchAt('adcirc', this.ask({ ...alone, batchSize: Math.max(2, adcircBatchSize) }, adcirc, 1));
  }

  /** Each site's worst track by the built-in solver. */
  private worstAlongCoast(runs: Run[]): Track[] {
    return (this.setting.coast ?? []).flatMap(
      (_, site) => ranked(this.objectives.observed(searchRuns(runs, 'builtin'), site + 1))[0]?.run.track ?? [],
    );
  }

  /**
   * Sweeps through the worst track, steps past its bounds, and runs it for longer. Where the number of runs is open,
   * the sweeps are part of the search, which goes on if they find more.
   */
  private check(runs: Run[], model?: RunModel): Batch | undefined {
    if (this.study.search.sweeps === false) return undefined;
    const { strategy, objectives } = this;
    const [sweepModel, swept] = [this.sweepModel(runs), this.sweptTrack(runs, model)];
    const worst = swept ?? this.highest(runs, 0, model)[0]?.run.track;
    if (!worst) return undefined;
    const isOpen =
      strategy.minRuns < strategy.maxRuns &&
      this.study.solver === 'builtin' &&
      searchRuns(runs, sweepModel).length < strategy.maxRuns + MOST_SWEEP_RUNS;
    const sweeps = this.sweepsThrough(worst);
    const alongCoast = objectives.sites.slice(1).flatMap((_, site) => this.highest(runs, site + 1)[0]?.run.track ?? []);
    const pastBounds = [worst, ...alongCoast].flatMap((track) => {
      const past = tracksPastBounds(objectives.space, track, track === worst ? undefined : 1);
      return past.length > 0 ? [track, ...past] : [];
    });
    const batch = [
      ...(this.unrun(runs, sweepModel, isOpen ? 'search' : 'check', sweeps) ?? []),
      ...(this.unrun(
        runs,
        sweepModel,
        'check',
        pastBounds.filter((track) => !sweeps.some((own) => trackKey(own) === trackKey(track))),
      ) ?? []),
    ];
    if (batch.length > 0) return batch;
    const isRunLonger = runs.some((run) => run.purpose === 'longer' && trackKey(run.track) === trackKey(worst));
    return !isRunLonger && this.peaksAtEnd(runs, worst)
      ? [{ model: 'builtin', purpose: 'longer', track: worst }]
      : undefined;
  }

  private sweepsThrough(track: Track): Track[] {
    const { space } = this.objectives;
    return [track, ...space.axes.flatMap((input) => sweepOf(space, track, input))];
  }

  private ask(strategy: Strategy, runs: Run[], siteCount: number): Point[] {
    const optimiser = new Optimiser(this.objectives.space.axes.length, strategy, this.study.search.seed);
    const bySite = Array.from({ length: siteCount }, (_, site) => this.objectives.trials(runs, site));
    for (const [at, { x }] of bySite[0].entries()) optimiser.tell(x, ...bySite.map((trials) => trials[at].y));
    return optimiser.ask();
  }

  private batchAt(model: RunModel, points: Point[]): Batch | undefined {
    return points.length > 0
      ? points.map((x) => ({ model, purpose: 'search', track: this.objectives.space.trackAt(x) }))
      : undefined;
  }

  /** Those of the tracks that a model has not run, once each. */
  private unrun(runs: Run[], model: RunModel, purpose: Purpose, tracks: Track[]): Batch | undefined {
    const runOf = runFinder(runs, model);
    const fresh = distinctTracks(tracks.filter((track) => !runOf(track)));
    return fresh.length > 0 ? fresh.map((track) => ({ model, purpose, track })) : undefined;
  }
}
