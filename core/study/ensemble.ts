/** The surge at a study's site from many storms that share a track and a central pressure, and differ in their winds. */

import { availableParallelism } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import { isLand } from '../geo/land.ts';
import { HOUR_S } from '../geo/units.ts';
import { InputError } from '../io/errors.ts';
import { rounded } from '../io/table.ts';
import { landAround } from '../mesh/land.ts';
import {
  CENTRAL_HPA,
  describeCondition,
  type Ensemble,
  type EnsembleRequest,
  type EnsembleRun,
  ensembleRequest,
  type Footprint,
  PATH_INPUTS,
  rankedAt,
} from '../schema/ensemble.ts';
import { parseWith } from '../schema/fields.ts';
import { approachOf, pathOf } from '../schema/paths.ts';
import { physicsSet } from '../schema/physics.ts';
import { highestRun, searchRuns, surgeOf, type Track } from '../schema/results.ts';
import type { Project } from '../store/project.ts';
import type { Storm } from '../storm/storm.ts';
import { eyesAlong, trackPath } from '../storm/track.ts';
import { abridgesFairly, quickModel } from '../surge/abridged.ts';
import { laneCount } from '../surge/builtin/kernel.ts';
import { BuiltinModel } from '../surge/builtin/model.ts';
import type { RunResult, SurgeModel } from '../surge/model.ts';
import type { Fix } from '../winds/best-track.ts';
import type { WindModel } from '../winds/model.ts';
import { type Winds, windSampler, windsAt } from '../winds/sample.ts';
import { trustsCutDown } from './fields.ts';
import { footprintOf, gridOver, regionAround, type Watching } from './footprint.ts';
import type { PreparedStudy } from './prepare.ts';
import { type Course, stormMaker, windsFelt } from './sampled-storm.ts';
import { trainingNotes, typicalPressure } from './typical-pressure.ts';
import { windModelOf } from './wind-models.ts';

export interface EnsembleOptions extends Watching {
  threads?: number;
}

const SHARES = [0.05, 0.25, 0.5, 0.75, 0.95, 1];
/** The models are asked as often as a best track has a fix. Frames are hourly only around the impact. */
const [FIX_S, FAR_FRAME_S, NEAR_IMPACT_S] = [6 * HOUR_S, 3 * HOUR_S, 18 * HOUR_S];
const [SERIES_KEPT, DRAWS_KEPT] = [5, 60];
const FOOTPRINT_REACH_KM = 400;
/** An ensemble of enough storms is abridged, if that changes none of its first few by this share of their highest surge. */
const TRIAL = { leastSamples: 128, storms: 16, share: 0.01 };

function courseOf({ study, setting, problem }: PreparedStudy, track: Track, centralHpa: number): Course {
  const land = setting.mesh.generated ? isLand : landAround(problem.mesh, setting.site);
  const approach = { ...approachOf(study, setting), isLand: land };
  const eyes = eyesAlong(approach, track).filter(
    ({ timeS }, at, all) =>
      timeS % FAR_FRAME_S === 0 || Math.abs(timeS - approach.impactS) <= NEAR_IMPACT_S || at === all.length - 1,
  );
  const { ambientHpa } = study.storm;
  return { eyes: eyes.map((eye) => ({ ...eye, centralHpa })), ambientHpa, latitude: setting.site.lat };
}

/** They span the run, and one is at the impact, where interpolating would narrow the spread that matters most. */
function fixesOf({ study, setting }: PreparedStudy, track: Track, centralHpa: number): Fix[] {
  const approach = approachOf(study, setting);
  const [before, after] = [approach.impactS, approach.durationS - approach.impactS].map(
    (s) => FIX_S * Math.ceil(s / FIX_S),
  );
  return trackPath({ ...approach, impactS: before, durationS: before + after }, track)
    .map(({ lon, lat }, hour) => ({ lon, lat, centralHpa, timeMs: 1000 * (approach.impactS - before + hour * HOUR_S) }))
    .filter((_, hour) => (hour * HOUR_S) % FIX_S === 0);
}

function trackOf(wanted: EnsembleRequest, worst?: Track): Track {
  const [bearingDeg, offsetDeg, speedMps] = PATH_INPUTS.map((input) => wanted[input] ?? worst?.[input]);
  if (bearingDeg === undefined || offsetDeg === undefined || speedMps === undefined)
    throw new InputError(
      'There is no worst track until a study has found one, so give a bearing, an offset and a speed.',
    );
  const curvatureDegPer100Km = PATH_INPUTS.some((input) => wanted[input] === undefined) && worst?.curvatureDegPer100Km;
  return { bearingDeg, offsetDeg, speedMps, ...(curvatureDegPer100Km ? { curvatureDegPer100Km } : {}) };
}

function pressureOf({ study, setting }: PreparedStudy, given?: number): { centralHpa: number; basis?: string } {
  const pressure = given === undefined ? typicalPressure(setting.site) : { centralHpa: given };
  if (!pressure)
    throw new InputError('Too few hurricanes have passed near the site to suggest a central pressure. Give one.');
  const [leastHpa, mostHpa] = [CENTRAL_HPA[0], Math.min(CENTRAL_HPA[1], study.storm.ambientHpa - 5)];
  if (pressure.centralHpa < leastHpa || pressure.centralHpa > mostHpa) {
    throw new InputError(
      `The central pressure must be from ${leastHpa} to ${mostHpa} hPa, not ${pressure.centralHpa}. The wind models learn from real cyclones, and know of no others.`,
    );
  }
  return pressure;
}

/** Each round of storms is made while the solver's threads work on the one before. */
async function solveAll(
  solver: SurgeModel,
  count: number,
  stormAt: (sample: number) => Storm,
  onResult: (sample: number, result: RunResult) => void,
  { threads = availableParallelism(), signal, onProgress }: EnsembleOptions,
): Promise<void> {
  const round = laneCount() * Math.min(threads, availableParallelism());
  const from = (first: number): Storm[] =>
    Array.from({ length: Math.min(round, count - first) }, (_, at) => stormAt(first + at));
  for (let first = 0, storms = from(0); first < count; first += round) {
    const solving = solver.run(storms, {
      signal,
      onProgress: (done) => onProgress?.(first + done, count),
      onResult: (at, result) => onResult(first + at, result),
    });
    [storms] = await Promise.all([setImmediate(first + round).then(from), solving]);
  }
}

/** Dry runs rank below every wet one, and failed runs are left out. */
export function surgeQuantiles(runs: EnsembleRun[]): Ensemble['quantiles'] {
  const wetM = runs.flatMap((run) => (run.state === 'complete' ? run.surgeM : [])).sort((a, b) => a - b);
  const ranked = [...runs.filter(({ state }) => state === 'dry').map(() => null), ...wetM];
  return ranked.length > 0 ? SHARES.map((share) => ({ share, surgeM: rankedAt(ranked, share) })) : [];
}

const brief = ({ timeS, vmMps, rMaxKm, amDeg }: Winds): Winds => ({
  timeS,
  vmMps: rounded(vmMps),
  rMaxKm: rounded(rMaxKm),
  amDeg: rounded(amDeg),
});

/** `windModel` is called once the request is known to be sound, since training takes a while. */
export async function runEnsemble(
  prepared: PreparedStudy,
  given: { windModel(): Promise<WindModel>; isCutDown: boolean; worst?: { track: Track; heightM: number } },
  request: EnsembleRequest,
  options: EnsembleOptions = {},
): Promise<Ensemble> {
  const [{ study, setting }, { worst }] = [prepared, given];
  const { samples, seed, ...wanted } = parseWith(ensembleRequest, request, 'The ensemble');
  const track = trackOf(wanted, worst?.track);
  const { centralHpa, basis } = pressureOf(prepared, wanted.centralHpa);
  const model = await given.windModel();
  const [course, fixes] = [courseOf(prepared, track, centralHpa), fixesOf(prepared, track, centralHpa)];
  const [draw, make] = [windSampler(model, fixes, seed), stormMaker(course)];
  const cut = given.isCutDown ? prepared.cutDown()?.problem : undefined;
  const impactS = study.tracks.impactHour * HOUR_S;

  const [runs, drawn]: [EnsembleRun[], Winds[][]] = [[], []];
  const stormAt = (sample: number): Storm => {
    drawn[sample] = draw(sample).map(brief);
    return make(drawn[sample]);
  };
  const onResult = (sample: number, result: RunResult): void => {
    const { timeS: _, ...winds } = brief(windsAt(windsFelt(course, drawn[sample]), impactS));
    runs[sample] =
      result.state === 'complete'
        ? { state: 'complete', surgeM: rounded(result.peakM - setting.stillWaterM), ...winds }
        : result.state === 'dry'
          ? { state: 'dry', ...winds }
          : { state: 'failed', reason: result.reason, ...winds };
  };
  const [problem, { threads }] = [cut ?? prepared.problem, options];
  const firstFew = (): Storm[] => Array.from({ length: TRIAL.storms }, (_, sample) => stormAt(sample));
  const isAbridged =
    study.search.cutDown !== false &&
    samples >= TRIAL.leastSamples &&
    (await abridgesFairly(problem, firstFew(), TRIAL.share, options));
  const solver = isAbridged ? quickModel(problem, threads) : new BuiltinModel(problem, { threads });
  await solveAll(solver, samples, stormAt, onResult, options);

  const countOf = (state: EnsembleRun['state']): number => runs.filter((run) => run.state === state).length;
  const counts = { complete: countOf('complete'), dry: countOf('dry'), failed: countOf('failed') };
  const exceededBy = runs.filter((run) => worst && run.state === 'complete' && run.surgeM > worst.heightM).length;
  const failure = runs.find((run) => run.state === 'failed');
  const notes = [
    failure &&
      `${counts.failed} failed runs are left out of the quantiles, which may be too low for it. ${failure.reason}`,
    exceededBy > 0 &&
      `${exceededBy} of these storms pass the potential height, which bounds only the study's own storm on the tracks that it searched.`,
    basis,
    isAbridged &&
      `Only the days around each storm's passing are run. That changed none of the first ${TRIAL.storms} by ${100 * TRIAL.share}% of their highest surge.`,
    'Each storm keeps its central pressure over water, and fills over land.',
    !physicsSet(study).decayOverLand && "The study's own storm does not weaken over land, as these do.",
    track.speedMps < 1 && 'Real storms seldom stay this slow for days, as these do.',
  ].filter((note) => typeof note === 'string');
  return {
    condition: describeCondition(track, centralHpa),
    track,
    isWorstTrack:
      [...PATH_INPUTS, 'curvatureDegPer100Km' as const].every(
        (input) => (track[input] ?? 0) === (worst?.track[input] ?? 0),
      ) && worst !== undefined,
    centralHpa,
    seed,
    counts,
    quantiles: surgeQuantiles(runs),
    potential: worst && { heightM: worst.heightM, solver: study.solver, exceededBy },
    mesh: setting.mesh,
    cutDownNodes: cut?.mesh.ids.length,
    datum: setting.datum,
    stillWaterM: setting.stillWaterM,
    screeningEstimate: setting.mesh.generated,
    sources: model.sources,
    cautions: trainingNotes(
      model,
      fixes.filter(({ timeMs }) => Math.abs(timeMs / 1000 - impactS) < 1.5 * FIX_S),
    ),
    notes,
    runs,
    impactS,
    series: drawn.slice(0, SERIES_KEPT).map((sample) => windsFelt(course, sample).map(brief)),
    drawn: drawn.slice(0, DRAWS_KEPT),
  };
}

/** Of a study in a project, which keeps it. */
export async function ensembleOf(
  project: Project,
  id: number,
  prepared: PreparedStudy,
  request: EnsembleRequest,
  options?: EnsembleOptions,
): Promise<Ensemble> {
  const { study, setting, finished } = project.study(id);
  const highest = finished ? highestRun(searchRuns(project.runs(id), study.solver)) : undefined;
  const given = {
    windModel: () => windModelOf(project, setting.site, { threads: options?.threads, signal: options?.signal }),
    isCutDown: trustsCutDown(project, id),
    worst: highest && { track: highest.track, heightM: surgeOf(highest, setting) },
  };
  const ensemble = await runEnsemble(prepared, given, request, options);
  project.keepAnalysis(id, 'ensemble', ensemble);
  return ensemble;
}

/** Around the site, from the storms that the ensemble kept. */
export async function ensembleFootprint(
  prepared: PreparedStudy,
  { track, centralHpa, drawn }: Ensemble,
): Promise<Footprint> {
  const { study, setting } = prepared;
  const course = courseOf(prepared, track, centralHpa);
  const make = stormMaker(course);
  const footprint = await footprintOf(
    { eyes: course.eyes, count: drawn.length, stormAt: (sample) => make(drawn[sample]) },
    gridOver(regionAround([setting.site], FOOTPRINT_REACH_KM), 0.05),
  );
  return { ...footprint, path: pathOf(study, setting, track).path };
}
