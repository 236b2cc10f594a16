/** Runs a study to its end, from wherever its project has it: asks the plan, simulates, and commits each run. */
import { highestRun, type Run, type StudyResult } from '../schema/results.ts';
import type { Study } from '../schema/study.ts';
import type { Project } from '../store/project.ts';
import { BuiltinModel } from '../surge/builtin/model.ts';
import { cutDown } from '../surge/cut-down.ts';
import type { SurgeModel } from '../surge/model.ts';
import { gatherInputs } from './inputs.ts';
import { Plan } from './plan.ts';
import { type PreparedStudy, prepareStudy, vortexOf } from './prepare.ts';

export interface Progress {
  /** Runs done, counting parts of those under way. */
  done: number;
  /** It grows if the search keeps finding higher surges. */
  expected: number;
}

export interface RunnerOptions {
  threads?: number;
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
  /** With all the study's runs, whenever one is added or ends. */
  onRuns?(runs: Run[]): void;
}

/** Reads or generates all that a new study needs. No project is touched, so bad input cannot harm one. */
export async function loadStudy(study: Study): Promise<PreparedStudy> {
  vortexOf(study);
  const { inputs, notes } = await gatherInputs(study);
  return prepareStudy(study, inputs, notes);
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

export function studyResult(project: Project, id: number): StudyResult {
  const { study, setting } = project.study(id);
  const runs = project.runs(id);
  const onWhole = runs.filter(({ mesh }) => mesh === 'whole');
  const best = highestRun(onWhole);
  return {
    name: study.name,
    state: best ? 'complete' : onWhole.some(({ state }) => state === 'dry') ? 'dry' : 'failed',
    potentialHeightM: best ? best.peakM - setting.stillWaterM : null,
    levelM: best?.peakM ?? null,
    floodDepthM: best && setting.site.depthM < 0 ? best.peakM + setting.site.depthM : null,
    track: best?.track ?? null,
    simulations: runs.filter(({ state }) => state !== 'pending').length,
    failures: runs.flatMap((run) =>
      run.state === 'failed' ? [{ number: run.number, track: run.track, reason: run.reason }] : [],
    ),
    solver: study.solver,
    seed: study.search.seed,
    screeningEstimate: setting.mesh.generated,
    ...setting,
  };
}

export async function runStudy(
  project: Project,
  id: number,
  prepared: PreparedStudy,
  options: RunnerOptions = {},
): Promise<StudyResult> {
  const { problem, study, setting } = prepared;
  const cut = project.cutNodes(id) && cutDown(problem)?.problem;
  const plan = new Plan(study, setting, cut ? 'cut-down' : 'whole');
  const models = new Map<Run['mesh'], SurgeModel>();

  while (!project.study(id).finished) {
    options.signal?.throwIfAborted();
    const runs = project.runs(id);
    const pending = runs.filter(({ state }) => state === 'pending');
    if (pending.length === 0) {
      const { mesh, tracks } = plan.next(runs);
      if (tracks.length > 0) project.addRuns(id, mesh, tracks);
      else project.finish(id);
      continue;
    }

    const { mesh } = pending[0];
    const model =
      models.get(mesh) ?? new BuiltinModel(mesh === 'cut-down' && cut ? cut : problem, { threads: options.threads });
    models.set(mesh, model);
    const report = (storms: number): void =>
      options.onProgress?.({ done: runs.length - pending.length + storms, expected: plan.expectedRuns(runs) });
    options.onRuns?.(runs);
    report(0);
    await model.run(
      pending.map(({ track }) => prepared.stormFor(track)),
      {
        signal: options.signal,
        onProgress: report,
        onResult(index, result) {
          project.endRun(id, pending[index].number, result);
          options.onRuns?.(project.runs(id));
        },
      },
    );
  }
  return studyResult(project, id);
}
