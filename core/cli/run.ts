/** The commands `run` and `resume`. */
import { closeSync, existsSync, openSync } from 'node:fs';
import { resolve } from 'node:path';
import { InputError } from '../io/errors.ts';
import { onFile } from '../io/files.ts';
import { highestRun } from '../schema/results.ts';
import { Project } from '../store/project.ts';
import type { PreparedStudy } from '../study/prepare.ts';
import { addStudy, loadStudy, reopenStudy, runStudy } from '../study/runner.ts';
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
      onProgress: ({ done, expected }) => show(done, expected, highest),
      onRuns(runs) {
        const best = highestRun(runs);
        highest = best ? `, highest ${(best.peakM - prepared.setting.stillWaterM).toFixed(2)} m` : '';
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

/** Takes up the newest unfinished study. Where all are finished, reports the newest again. */
export async function resume(options: CommonOptions & { project: string }): Promise<void> {
  const project = new Project(options.project, { create: false });
  try {
    const studies = project.studies();
    const stored = studies.findLast(({ finished }) => !finished) ?? studies.at(-1);
    if (!stored) throw new InputError(`${options.project} holds no study. Start one with "highwater run".`);
    const reused = project.runs(stored.id).filter(({ state }) => state !== 'pending').length;
    say(`Found ${reused} finished runs.`);
    await carryOn(project, stored.id, reopenStudy(project, stored.id), options, { reused });
  } finally {
    project.close();
  }
}
