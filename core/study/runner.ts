/** Runs a study to its end, from wherever its project has it: asks the plan, simulates, and commits each run. */
import type { Member } from '../schema/campaign.ts';
import type { Progress } from '../schema/progress.ts';
import type { Run, StudyResult } from '../schema/results.ts';
import type { Study } from '../schema/study.ts';
import type { Project } from '../store/project.ts';
import { requireCoastInReach } from './coast.ts';
import { EXTRA_HOURS, evidenceOf } from './evidence.ts';
import { gatherInputs, readPrior } from './inputs.ts';
import { openAdcirc, searchesCutDown } from './models.ts';
import { Plan } from './plan.ts';
import { type PreparedStudy, prepareStudy } from './prepare.ts';
import { studyResult } from './result.ts';
import { lookUpSea } from './sea.ts';
import { type SolverOptions, Solvers } from './solvers.ts';
import { deepestStorm } from './storms.ts';

export interface RunnerOptions extends SolverOptions {
  onProgress?(progress: Progress): void;
  /** With all the study's runs, whenever one is added or ends. */
  onRuns?(runs: Run[]): void;
}

/** Reads or generates all that a new study needs. No project is touched, so bad input cannot harm one. */
export async function loadStudy(study: Study): Promise<PreparedStudy> {
  deepestStorm(study);
  requireCoastInReach(study);
  const [prior, sea] = [readPrior(study), await lookUpSea(study)];
  const { inputs, notes } = await gatherInputs(study);
  const prepared = prepareStudy(study, { ...inputs, prior }, sea, notes);
  if (study.solver === 'adcirc') await openAdcirc(prepared, '');
  return prepared;
}

export function addStudy(project: Project, prepared: PreparedStudy, member?: Member): number {
  const { study, setting, inputs, problem, cutDown } = prepared;
  const cutNodes = searchesCutDown(prepared)
    ? (cutDown()?.nodes ?? Int32Array.from(problem.mesh.ids.keys()))
    : undefined;
  return project.addStudy(study, setting, inputs, cutNodes, member);
}

/** A study as its project holds it. The files that it was made from are not needed. */
export function reopenStudy(project: Project, id: number): PreparedStudy {
  const { study, setting } = project.study(id);
  return { ...prepareStudy(study, project.inputs(id), setting.sea), setting };
}

/** Takes a finished built-in study on to ADCIRC, guided by the runs that it has. */
export async function confirmWithAdcirc(project: Project, id: number, adcircRuns?: number): Promise<PreparedStudy> {
  project.claim();
  const prepared = reopenStudy(project, id);
  await openAdcirc(prepared, project.path);
  const study: Study = {
    ...prepared.study,
    solver: 'adcirc',
    search: { ...prepared.study.search, adcircRuns: adcircRuns ?? prepared.study.search.adcircRuns },
  };
  project.revise(id, study);
  return { ...prepared, study };
}

export async function runStudy(
  project: Project,
  id: number,
  prepared: PreparedStudy,
  options: RunnerOptions = {},
  solvers = new Solvers(prepared, project.path, options),
): Promise<StudyResult> {
  if (!project.study(id).finished) project.claim();
  const plan = new Plan(prepared.study, prepared.setting, project.cutNodes(id) !== undefined, prepared.prior);
  let runs = project.runs(id);
  while (!project.study(id).finished) {
    options.signal?.throwIfAborted();
    const first = runs.find(({ state }) => state === 'pending');
    if (!first) {
      const batch = plan.next(runs);
      if (batch) runs = [...runs, ...project.addRuns(id, batch)];
      else project.finish(id, evidenceOf(plan, runs));
      continue;
    }

    const { model } = first;
    const isLonger = ({ purpose }: Run): boolean => purpose === 'longer';
    const own = runs.filter((run) => run.model === model);
    const pending = own.filter((run) => run.state === 'pending' && isLonger(run) === isLonger(first));
    const storms = pending.map(({ track }) => prepared.stormFor(track, isLonger(first) ? EXTRA_HOURS : 0));
    // The built-in solver's brief turns between ADCIRC's batches would only make the count jump about.
    const isAside = model !== 'adcirc' && runs.some((run) => run.model === 'adcirc');
    const expected = plan.expectedRuns(model, runs);
    const onProgress = (part: number): void => {
      if (!isAside) options.onProgress?.({ model, done: own.length - pending.length + part, expected });
    };
    options.onRuns?.(runs);
    onProgress(0);
    await (await solvers.get(model, first.purpose, storms[0])).run(storms, {
      onProgress,
      onResult(index, result) {
        const { number } = pending[index];
        runs = runs.with(
          number - 1,
          project.endRun(id, number, result, model === 'adcirc' ? solvers.adcircVersion : undefined),
        );
        options.onRuns?.(runs);
      },
    });
  }
  return studyResult(project.study(id), runs);
}
