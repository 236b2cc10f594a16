import { InputError } from '../io/errors.ts';
import { parseWith } from '../schema/fields.ts';
import { type LevelTable, levelTable, type Wanted } from '../schema/levels.ts';
import {
  type Height,
  highestRun,
  type Run,
  runsAtCoastSite,
  type Setting,
  type StudyResult,
  searchRuns,
  surgeOf,
  twinOf,
} from '../schema/results.ts';
import { levelsWanted } from '../schema/study.ts';
import type { Project, StoredStudy } from '../store/project.ts';
import { stillWaterNotes } from './still-water.ts';
import { describeVortex, vorticesOf } from './storms.ts';

function heightAt(place: Pick<Setting, 'site' | 'stillWaterM'>, runs: Run[]): Height {
  const best = highestRun(runs);
  return {
    state: best ? 'complete' : runs.some(({ state }) => state === 'dry') ? 'dry' : 'failed',
    potentialHeightM: best ? surgeOf(best, place) : null,
    levelM: best?.peakM ?? null,
    floodDepthM: best && place.site.depthM < 0 ? best.peakM + place.site.depthM : null,
    track: best?.track ?? null,
    run: best?.number ?? null,
  };
}

/** Only whole runs of the study's own solver can give its height. */
export function studyResult({ study, setting, evidence: stored }: StoredStudy, runs: Run[]): StudyResult {
  const own = searchRuns(runs, study.solver);
  const best = highestRun(own);
  const twin = best && twinOf(best, runs);
  const { coast: alongCoast, ...evidence } = stored ?? {};
  const [before, after] = [false, best?.tideM !== undefined].map((byDeck) =>
    stillWaterNotes(study, setting.sea, setting.stillWater, byDeck),
  );
  return {
    name: study.name,
    ...heightAt(setting, own),
    ...(study.solver === 'adcirc' && {
      builtinHeightM: twin?.state === 'complete' ? surgeOf(twin, setting) : null,
      adcircRuns: own.length,
    }),
    simulations: searchRuns(runs).filter(({ state }) => state !== 'pending').length,
    failures: runs.flatMap((run) =>
      run.state === 'failed' ? [{ number: run.number, track: run.track, reason: run.reason, log: run.log }] : [],
    ),
    solver: study.solver,
    seed: study.search.seed,
    screeningEstimate: setting.mesh.generated,
    ...setting,
    stillWaterM: best?.tideM ?? setting.stillWaterM,
    storm: best ? describeVortex(vorticesOf(study)(best.track)) : setting.storm,
    levels: best && levelTable(setting, { surgeM: surgeOf(best, setting), deckTideM: best.tideM }, study.water),
    notes: [...new Set(setting.notes.flatMap((note) => (before.includes(note) ? after : note)))],
    evidence: best && stored ? (evidence as typeof stored) : undefined,
    coast: setting.coast?.map((place, index) => ({
      ...place,
      ...heightAt(place, runsAtCoastSite(own, index)),
      ...(alongCoast?.[index] ?? { converged: false, bounds: [] }),
    })),
  };
}

/** A study with its runs and what they come to. */
export interface ReadStudy extends StoredStudy {
  project: Project;
  runs: Run[];
  result: StudyResult;
}

/** `wanted` changes the datum, unit or allowances of its table of levels. */
export function readStudy(project: Project, id: number, wanted: Partial<Wanted> = {}): ReadStudy {
  const [stored, runs] = [project.study(id), project.runs(id)];
  const study = { ...stored.study, water: { ...stored.study.water, ...wanted } };
  return { ...stored, project, runs, result: studyResult({ ...stored, study }, runs) };
}

/** A finished study's table, with whatever `changes` to its datum, unit and allowances. */
export function levelsOf(project: Project, id: number, changes: object): LevelTable {
  const { datum, unit, allowances } = project.study(id).study.water;
  const wanted = parseWith(levelsWanted, { datum, unit, allowances, ...changes }, 'The table');
  const { finished, result } = readStudy(project, id, wanted);
  if (!finished || !result.levels) throw new InputError(`The study ${finished ? 'has no height' : 'is not finished'}.`);
  return result.levels;
}
