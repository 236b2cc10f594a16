/** Decides a study's next batch from its runs so far. It keeps no state, which is what makes resuming exact. */
import { distance } from '../optimize/designs.ts';
import { type Observation, Optimiser, peaksOf, STRATEGIES, type Strategy } from '../optimize/optimiser.ts';
import type { Run, RunMesh, Setting, Track } from '../schema/results.ts';
import type { Study } from '../schema/study.ts';
import { SearchSpace } from './search-space.ts';

/** After a search on a cut-down mesh, this many of its best tracks are run on the whole one. */
const CONFIRMATIONS = 16;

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

/** The search alone takes a dry site's level to be that of its ground. */
function levelOf(run: Run, { site }: Setting): number | undefined {
  return run.state === 'complete' ? run.peakM : run.state === 'dry' ? -site.depthM : undefined;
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
  private readonly searchMesh: RunMesh;

  constructor(study: Study, setting: Setting, searchMesh: RunMesh) {
    this.study = study;
    this.setting = setting;
    this.searchMesh = searchMesh;
  }

  /** How many runs the study will have at least, given how many it has. */
  expectedRuns(runs: Run[]): number {
    const searched = runs.filter(({ mesh }) => mesh === this.searchMesh).length;
    if (searched < runs.length) return runs.length;
    return Math.max(searched, strategyOf(this.study).minRuns) + (this.searchMesh === 'whole' ? 0 : CONFIRMATIONS);
  }

  /** No tracks once the study is over. None of `runs` may be pending. */
  next(runs: Run[]): { mesh: RunMesh; tracks: Track[] } {
    if (runs.some(({ mesh }) => mesh !== this.searchMesh)) return { mesh: 'whole', tracks: [] };
    const space = new SearchSpace(this.setting.ranges);
    const optimiser = new Optimiser(space.axes.length, strategyOf(this.study), this.study.search.seed);
    const told = runs.map((run) => ({ x: space.pointOf(run.track), y: levelOf(run, this.setting) }));
    for (const { x, y } of told) optimiser.tell(x, y);
    const asked = optimiser.ask();
    if (asked.length > 0 || this.searchMesh === 'whole')
      return { mesh: this.searchMesh, tracks: asked.map((x) => space.trackAt(x)) };
    return {
      mesh: 'whole',
      tracks: shortlist(told.filter((run): run is Observation => run.y !== undefined)).map(({ x }) => space.trackAt(x)),
    };
  }
}
