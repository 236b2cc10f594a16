import { highestRun, type StudyResult, surgeOf, twinOf } from '../schema/results.ts';
import type { Project } from '../store/project.ts';
import { NO_TIDE_NOTE } from './prepare.ts';

const WITH_TIDE_NOTE =
  "The still water is a high water of the deck's own tide. Waves, rain and sea-level rise are not included.";

/** Only runs of the study's own solver, on the whole mesh, can give its height. */
export function studyResult(project: Project, id: number): StudyResult {
  const { study, setting } = project.study(id);
  const runs = project.runs(id);
  const own = runs.filter(({ model }) => model === study.solver);
  const best = highestRun(own);
  const twin = best && twinOf(best, runs);
  return {
    name: study.name,
    state: best ? 'complete' : own.some(({ state }) => state === 'dry') ? 'dry' : 'failed',
    potentialHeightM: best ? surgeOf(best, setting) : null,
    levelM: best?.peakM ?? null,
    floodDepthM: best && setting.site.depthM < 0 ? best.peakM + setting.site.depthM : null,
    track: best?.track ?? null,
    ...(study.solver === 'adcirc' && {
      builtinHeightM: twin?.state === 'complete' ? surgeOf(twin, setting) : null,
      adcircRuns: own.length,
    }),
    simulations: runs.filter(({ state }) => state !== 'pending').length,
    failures: runs.flatMap((run) =>
      run.state === 'failed' ? [{ number: run.number, track: run.track, reason: run.reason, log: run.log }] : [],
    ),
    solver: study.solver,
    seed: study.search.seed,
    screeningEstimate: setting.mesh.generated,
    ...setting,
    stillWaterM: best?.tideM ?? setting.stillWaterM,
    notes:
      best?.tideM === undefined
        ? setting.notes
        : [...setting.notes.filter((note) => note !== NO_TIDE_NOTE), WITH_TIDE_NOTE],
  };
}
