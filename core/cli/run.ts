/** The commands `run`, `resume` and `confirm`. */
import { closeSync, existsSync, openSync } from 'node:fs';
import { resolve } from 'node:path';
import { InputError } from '../io/errors.ts';
import { onFile } from '../io/files.ts';
import { highestRun, RUN_NAMES, surgeOf } from '../schema/results.ts';
import { Project, type StoredStudy } from '../store/project.ts';
import type { PreparedStudy } from '../study/prepare.ts';
import { addStudy, confirmWithAdcirc, loadStudy, reopenStudy, runStudy } from '../study/runner.ts';
import { describeResult, describeSetting } from './describe.ts';
import { type StudyOptions, studyFrom } from './options.ts';
import { type CommonOptions, print, say, withProgress } from './terminal.ts';

/** Makes an empty file in the current folder, named for the study, and never one that is already there. */
function newProjectPath(name: string): string {
  const stem =
    name
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]+/gu, '-')
      .replace(/^-|-$/g, '')
      .slice(0, 60) || 'study';
  for (let copy = 1; ; copy++) {
    const path = `${stem}${copy > 1 ? `-${copy}` : ''}.highwater`;
    try {
      onFile(path, 'created', () => closeSync(openSync(path, 'wx')));
      return path;
    } catch (error) {
      if (!existsSync(path)) throw error;
    }
  }
}

async function carryOn(
  project: Project,
  id: number,
  prepared: PreparedStudy,
  options: CommonOptions,
  extra: object = {},
): Promise<void> {
  say(prepared.study.name, ...describeSetting(prepared.setting), '');
  let highest = '';
  const result = await withProgress((show, signal) =>
    runStudy(project, id, prepared, {
      threads: options.threads,
      signal,
      onProgress: ({ model, done, expected }) => show(done, expected, RUN_NAMES[model], highest),
      onDeck: (changes) =>
        say('', `Changes to ${prepared.inputs.fort15?.name}:`, ...changes.map((change) => `  ${change}`)),
      onRuns(runs) {
        const best = highestRun(runs);
        highest = best ? `, highest ${surgeOf(best, prepared.setting).toFixed(2)} m` : '';
      },
    }).catch((error) => {
      throw signal.aborted
        ? new InputError(
            `Stopped. The finished runs are kept: carry on with "highwater resume --project ${project.path}".`,
          )
        : error;
    }),
  );
  print(options, { ...result, ...extra, project: project.path }, () => [
    ...describeResult(result),
    `The study and all its runs are in ${resolve(project.path)}`,
  ]);
  if (result.state === 'failed') process.exitCode = 1;
}

export async function run(
  name: string | undefined,
  options: StudyOptions & CommonOptions & { project?: string },
): Promise<void> {
  const prepared = await loadStudy(await studyFrom(name, options));
  const project = new Project(options.project ?? newProjectPath(prepared.study.name), { create: true });
  try {
    await carryOn(project, addStudy(project, prepared), prepared, options);
  } finally {
    project.close();
  }
}

/** Gives `use` a project's newest study that is `preferred`, or else its newest. */
export async function withStoredStudy(
  path: string,
  use: (project: Project, stored: StoredStudy) => Promise<void>,
  preferred = (_: StoredStudy): boolean => false,
): Promise<void> {
  const project = new Project(path, { create: false });
  try {
    const studies = project.studies();
    const stored = studies.findLast(preferred) ?? studies.at(-1);
    if (!stored) throw new InputError(`${path} holds no study. Start one with "highwater run".`);
    await use(project, stored);
  } finally {
    project.close();
  }
}

/** Takes up the newest unfinished study. Where all are finished, reports the newest again. */
export function resume(options: CommonOptions & { project: string; retry?: boolean }): Promise<void> {
  const carryOnWith = (project: Project, { id }: StoredStudy): Promise<void> => {
    if (options.retry) say(`Trying ${project.retryFailed(id)} failed runs again.`);
    const reused = project.runs(id).filter(({ state }) => state !== 'pending').length;
    say(`Found ${reused} finished runs.`);
    return carryOn(project, id, reopenStudy(project, id), options, { reused });
  };
  return withStoredStudy(options.project, carryOnWith, ({ finished }) => !finished);
}

export function confirm(options: CommonOptions & { project: string; adcircRuns?: number }): Promise<void> {
  return withStoredStudy(options.project, async (project, { id }) =>
    carryOn(project, id, await confirmWithAdcirc(project, id, options.adcircRuns), options),
  );
}
