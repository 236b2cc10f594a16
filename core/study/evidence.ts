/** Weighs a finished study's runs: is its maximum the maximum? */
import { CHALLENGE, challenge } from '../optimize/diagnosis.ts';
import { observationsOf, recentGain } from '../optimize/optimiser.ts';
import { type Observation, peaksOf, ranked, thinned } from '../optimize/peaks.ts';
import { fit } from '../optimize/proposals.ts';
import { type Scores, scoresOf } from '../optimize/scores.ts';
import type { Evidence, OnBound } from '../schema/evidence.ts';
import { type Run, runFinder, searchRuns, type Track } from '../schema/results.ts';
import { describeTrack, trackKey } from '../schema/track-inputs.ts';
import { argMax } from '../stats/summary.ts';
import type { Plan } from './plan.ts';
import { boundsOf, sweepOf, tracksPastBounds } from './sweeps.ts';

/** How much longer a run is made when its level peaks at the end. */
export const EXTRA_HOURS = 48;
/** With fewer runs than this for each input, searches miss a narrow peak one time in ten, and show no sign of it. */
const LEAST_RUNS_PER_INPUT = 30;
/** A gain of more than this share of the height shows that the search had not settled. */
const SETTLED = 0.005;
const [MOST_RIVALS, LEAST_RIVAL_SHARE] = [4, 0.5];
const FEWEST_TO_FIT = 5;

const metres = (value: number): string => `${value.toFixed(2)} m`;

class Assessor {
  private readonly plan: Plan;
  private readonly runs: Run[];
  readonly searched: Run[];
  private readonly sweepRunOf: (track: Track) => Run | undefined;

  constructor(plan: Plan, runs: Run[]) {
    this.plan = plan;
    this.runs = runs;
    this.searched = searchRuns(runs, plan.searchModel(runs));
    this.sweepRunOf = runFinder(runs, plan.sweepModel(runs));
  }

  heightOf(run: Run | undefined, site = 0): number | null {
    const [trial] = this.plan.objectives.trials(run ? [run] : [], site);
    return trial?.run.state === 'complete' ? (trial.y as number) : null;
  }

  gainM(from: Run | undefined, to: Run | undefined, site = 0): number | null {
    const [fromM, toM] = [this.heightOf(from, site), this.heightOf(to, site)];
    return fromM === null || toM === null ? null : toM - fromM;
  }

  /** Of the steps past each bound, the one that gains most. */
  bounds(track: Track, site = 0): OnBound[] {
    return boundsOf(this.plan.objectives.space, track).map(({ beyond, ...bound }) => {
      const steps = beyond.map((each) => ({
        past: each[bound.input] as number,
        gainM: this.gainM(this.sweepRunOf(track), this.sweepRunOf(each), site),
      }));
      return {
        ...bound,
        ...(steps[argMax(steps.map(({ gainM }) => gainM ?? -Infinity))] ?? steps[0] ?? { past: null, gainM: null }),
      };
    });
  }

  /** Whether there are inputs, and runs, enough for a surrogate. */
  private canFit(observed: Observation[]): boolean {
    return this.plan.objectives.space.axes.length > 0 && observed.length >= FEWEST_TO_FIT;
  }

  leaveOneOut(observed: Observation[]): Scores | null {
    if (!this.canFit(observed)) return null;
    const seen = thinned(observed);
    const { gp } = fit(this.plan.strategy, seen);
    return scoresOf(
      gp.warp,
      gp.leaveOneOut(),
      seen.map(({ y }) => y),
    );
  }

  surrogateDoubts(): string[] {
    const { objectives } = this.plan;
    const observations = observationsOf(objectives.trials(this.searched));
    const found = this.canFit(observations) && challenge(observations);
    if (!found) return [];
    const track = describeTrack(objectives.space.trackAt(found.points[0]));
    return [
      `the surrogate gives ${track} a chance of ${Math.round(100 * found.chance)}% to be ${100 * CHALLENGE.share}% higher`,
    ];
  }

  sweeps(track: Track): Evidence['sweeps'] {
    const { space } = this.plan.objectives;
    const past = tracksPastBounds(space, track);
    return space.axes.map((input) => ({
      input,
      points: [...sweepOf(space, track, input), ...past.filter((each) => each[input] !== track[input])]
        .map((each) => ({
          value: each[input] as number,
          heightM: this.heightOf(this.sweepRunOf(each)),
          isPastBound: past.includes(each),
        }))
        .sort((a, b) => a.value - b.value),
    }));
  }

  /** Reasons, from the runs alone, to think that a site's search stopped short. */
  doubts(site: number): string[] {
    const { objectives, strategy } = this.plan;
    const { searched } = this;
    const observations = observationsOf(objectives.trials(searched, site));
    if (observations.length === 0) return ['every run of the search failed'];
    const settledM = SETTLED * (site > 0 ? 2 : 1) * Math.abs(ranked(observations)[0].y);
    const [inputs, last] = [objectives.space.axes.length, Math.max(strategy.batchSize, 8)];
    const failed = searched.filter(({ state }) => state === 'failed').length;
    const gainM = searched.length > last ? recentGain(observations, last) : 0;
    return [
      searched.length < LEAST_RUNS_PER_INPUT * inputs &&
        `${searched.length} runs are too few to rule out a narrow peak (that takes ${LEAST_RUNS_PER_INPUT * inputs})`,
      strategy.climbShare === 0 &&
        inputs > 0 &&
        'its strategy never closes in on a peak, and may stop some way below one',
      gainM > settledM && `its last ${last} runs still raised the height by ${metres(gainM)}`,
      failed > 0.05 * searched.length && `${failed} of its runs failed, and a higher surge may lie among them`,
    ].filter((doubt) => doubt !== false);
  }

  /** Where the number of runs was fixed, a sweep may show a higher track that the search missed. */
  sweepDoubts(track: Track, best: Observation): string[] {
    const { objectives } = this.plan;
    if (this.searched[0].model === 'adcirc') return [];
    const swept = objectives.space.axes.flatMap((input) => sweepOf(objectives.space, track, input));
    const [top] = ranked(objectives.observed(swept.flatMap((each) => this.sweepRunOf(each) ?? [])));
    return top && top.y - best.y > SETTLED * Math.abs(best.y)
      ? [`a sweep found a higher surge, ${metres(top.y)} at ${describeTrack(top.run.track)}`]
      : [];
  }

  /** ADCIRC's few runs settle the height only while the built-in solver is a fair guide to it. */
  adcircDoubts(): string[] {
    const { study, objectives } = this.plan;
    if (study.solver !== 'adcirc' || this.searched[0].model === 'adcirc') return [];
    if (this.plan.guidance(this.runs).isMisled)
      return ['the built-in solver was no guide to ADCIRC, whose own runs are too few to rule out a narrow peak'];
    const observed = objectives.observed(searchRuns(this.runs, 'adcirc'));
    if (observed.length < 6) return [`ADCIRC completed only ${observed.length} runs`];
    const gainM = recentGain(observed, study.search.adcircBatchSize);
    return gainM > 2 * SETTLED * ranked(observed)[0].y
      ? [`ADCIRC's last runs still raised the height by ${metres(gainM)}`]
      : [];
  }
}

/** Undefined where the study has no height. */
export function evidenceOf(plan: Plan, runs: Run[]): Evidence | undefined {
  const { objectives } = plan;
  const [worst] = plan.highest(runs);
  if (!worst && objectives.sites.length === 1) return undefined;
  const assessor = new Assessor(plan, runs);
  const coast = objectives.sites.slice(1).map((_, index) => {
    const [own] = plan.highest(runs, index + 1);
    return {
      converged: assessor.doubts(index + 1).length === 0,
      bounds: own ? assessor.bounds(own.run.track, index + 1) : [],
    };
  });
  const swept = plan.sweptTrack(runs);
  const through = swept ?? worst?.run.track ?? assessor.searched[0].track;
  const observed = objectives.observed(assessor.searched);
  const [best, ...lesser] = peaksOf(observed);
  const hasInputs = objectives.space.axes.length > 0;

  const doubts = [
    ...assessor.doubts(0),
    ...(swept && best ? assessor.sweepDoubts(swept, best) : []),
    ...assessor.surrogateDoubts(),
    ...assessor.adcircDoubts(),
  ];
  const grounds = [
    'the last runs found nothing higher',
    ...(swept ? ['nor did the sweeps'] : []),
    'and the surrogate expects nothing higher',
  ];
  const longer = runs.find((run) => run.purpose === 'longer' && trackKey(run.track) === trackKey(through));
  return {
    converged: doubts.length === 0,
    verdict:
      doubts.length > 0
        ? `The search has not converged, so the true height may be greater: ${doubts.join('; ')}.`
        : hasInputs
          ? `The search converged: ${grounds.join(', ')}.`
          : 'The track is fixed, so there was nothing to search.',
    rivals: lesser
      .filter(({ run, y }) => run.state === 'complete' && y >= LEAST_RIVAL_SHARE * best.y)
      .slice(0, MOST_RIVALS)
      .map(({ run, y }) => ({ run: run.number, track: run.track, heightM: y })),
    searchModel: plan.searchModel(runs),
    sweeps: swept ? assessor.sweeps(swept) : [],
    through,
    sweepModel: plan.sweepModel(runs),
    leaveOneOut: assessor.leaveOneOut(observed),
    bounds: worst ? assessor.bounds(through) : [],
    peakAtEnd: plan.peaksAtEnd(runs, through)
      ? { extraHours: EXTRA_HOURS, gainM: assessor.gainM(runFinder(runs, 'builtin')(through), longer) }
      : undefined,
    coast: coast.length > 0 ? coast : undefined,
    checkRuns: runs.length - searchRuns(runs).length,
  };
}
