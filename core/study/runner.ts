/** Runs a study to its end, from wherever its project has it: asks the plan, simulates, and commits each run. */
import type { Progress, Run, RunModel, StudyResult } from '../schema/results.ts';
import type { Study } from '../schema/study.ts';
import type { Project } from '../store/project.ts';
import type { Storm } from '../storm/storm.ts';
import { BuiltinModel } from '../surge/builtin/model.ts';
import { cutDown } from '../surge/cut-down.ts';
import type { SurgeModel } from '../surge/model.ts';
import { gatherInputs } from './inputs.ts';
import { openAdcirc } from './models.ts';
import { Plan } from './plan.ts';
import { type PreparedStudy, prepareStudy, vortexOf } from './prepare.ts';
import { studyResult } from './result.ts';

export interface RunnerOptions {
  threads?: number;
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
  /** With all the study's runs, whenever one is added or ends. */
  onRuns?(runs: Run[]): void;
  /** With what is changed in the user's fort.15, before ADCIRC first runs. */
  onDeck?(changes: string[]): void;
}

/** Reads or generates all that a new study needs. No project is touched, so bad input cannot harm one. */
export async function loadStudy(study: Study): Promise<PreparedStudy> {
  vortexOf(study);
  const { inputs, notes } = await gatherInputs(study);
  const prepared = prepareStudy(study, inputs, notes);
  if (study.solver === 'adcirc') await openAdcirc(prepared, '');
  return prepared;
}

export function addStudy(project: Project, { study, setting, inputs, problem }: PreparedStudy): number {
  // The paper's strategy is kept as published: 50 runs, all on the whole mesh.
  return project.addStudy(
    study,
    setting,
    inputs,
    study.search.strategy === 'paper' ? undefined : cutDown(problem)?.nodes,
  );
}

/** A study as its project holds it. The files that it was made from are not needed. */
export function reopenStudy(project: Project, id: number): PreparedStudy {
  const { study, setting } = project.study(id);
  return { ...prepareStudy(study, project.inputs(id)), setting };
}

/** Takes a finished built-in study on to ADCIRC, guided by the runs that it has. */
export async function confirmWithAdcirc(project: Project, id: number, adcircRuns?: number): Promise<PreparedStudy> {
  const prepared = reopenStudy(project, id);
  await openAdcirc(prepared, project.path);
  const study: Study = { ...prepared.study, solver: 'adcirc', search: { ...prepared.study.search, adcircRuns } };
  project.revise(id, study);
  return { ...prepared, study };
}

export async function runStudy(
  project: Project,
  id: number,
  prepared: PreparedStudy,
  options: RunnerOptions = {},
): Promise<StudyResult> {
  const { problem, study, setting } = prepared;
  const { threads, signal } = options;
  const cut = project.cutNodes(id) && cutDown(problem)?.problem;
  const plan = new Plan(study, setting, cut !== undefined);
  const models = new Map<RunModel, SurgeModel>();
  const open = async (model: RunModel, first: Storm): Promise<SurgeModel> => {
    if (model !== 'adcirc') return new BuiltinModel(model === 'cut-down' && cut ? cut : problem, { threads });
    const adcirc = await openAdcirc(prepared, project.path, threads);
    if (prepared.inputs.fort15)
      options.onDeck?.(adcirc.writer.patched((await adcirc.time([first], signal))[0].forcing).changes);
    return adcirc;
  };

  while (!project.study(id).finished) {
    signal?.throwIfAborted();
    const runs = project.runs(id);
    const model = runs.find(({ state }) => state === 'pending')?.model;
    if (!model) {
      const batch = plan.next(runs);
      if (batch.tracks.length > 0) project.addRuns(id, batch.model, batch.tracks);
      else project.finish(id);
      continue;
    }

    const own = runs.filter((run) => run.model === model);
    const pending = own.filter(({ state }) => state === 'pending');
    const storms = pending.map(({ track }) => prepared.stormFor(track));
    // The built-in solver's brief turns between ADCIRC's batches would only make the count jump about.
    const isAside = model !== 'adcirc' && runs.some((run) => run.model === 'adcirc');
    const onProgress = (part: number): void => {
      if (!isAside)
        options.onProgress?.({
          model,
          done: own.length - pending.length + part,
          expected: plan.expectedRuns(model, runs),
        });
    };
    options.onRuns?.(runs);
    onProgress(0);
    const solver = models.get(model) ?? (await open(model, storms[0]));
    models.set(model, solver);
    await solver.run(storms, {
      signal,
      onProgress,
      onResult(index, result) {
        project.endRun(id, pending[index].number, result);
        options.onRuns?.(project.runs(id));
      },
    });
  }
  return studyResult(project, id);
}
