/** Opening and closing the project that a command works in. */
import { closeSync, existsSync, openSync, rmSync } from 'node:fs';
import { InputError } from '../io/errors.ts';
import { onFile } from '../io/files.ts';
import { fileStem, numberedName } from '../schema/exports.ts';
import { Project, type StoredStudy } from '../store/project.ts';
import { closeProject } from '../study/work-folder.ts';
import { type ShowProgress, withProgress } from './terminal.ts';

export interface StoredOptions {
  project: string;
  study?: number;
}

/** In the current folder, named for the study, and never a file that is already there. */
function newProject(name: string): Project {
  for (let copy = 1; ; copy++) {
    const path = numberedName(fileStem(name), copy, '.highwater');
    try {
      onFile(path, 'created', () => closeSync(openSync(path, 'wx')));
    } catch (error) {
      if (existsSync(path)) continue;
      throw error;
    }
    try {
      return new Project(path, { create: true });
    } catch (error) {
      rmSync(path, { force: true });
      throw error;
    }
  }
}

async function using<Result>(project: Project, use: (project: Project) => Promise<Result> | Result): Promise<Result> {
  try {
    return await use(project);
  } finally {
    closeProject(project);
  }
}

/** The project at `path`, which need not exist, or else a new one named for what goes in it. */
export function withProject(
  path: string | undefined,
  name: string,
  use: (project: Project) => Promise<void>,
): Promise<void> {
  return using(path ? new Project(path, { create: true }) : newProject(name), use);
}

/**
 * Gives `use` the study asked for, or else the project's newest that is `preferred`, or else its newest.
 * The project is only read, so it may be read-only or open elsewhere, until `use` claims it or writes to it.
 */
export function withStoredStudy<Result>(
  { project: path, study }: StoredOptions,
  use: (project: Project, stored: StoredStudy) => Promise<Result> | Result,
  preferred = (_: StoredStudy, __: Project): boolean => false,
): Promise<Result> {
  return using(new Project(path, { create: false }), (project) => {
    const studies = study ? [project.study(study)] : project.studies();
    const stored = studies.findLast((each) => preferred(each, project)) ?? studies.at(-1);
    if (!stored) throw new InputError(`${path} holds no study. Start one with "highwater run".`);
    return use(project, stored);
  });
}

/** Work under a progress bar that, if it is stopped, says how to carry on. */
export function resumably<Result>(
  project: Project,
  work: (show: ShowProgress, signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  return withProgress((show, signal) =>
    work(show, signal).catch((error) => {
      throw signal.aborted
        ? new InputError(
            `Stopped. The finished runs are kept: carry on with "highwater resume --project ${project.path}".`,
          )
        : error;
    }),
  );
}
