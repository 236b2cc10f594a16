/** Where a project's ADCIRC runs are laid out, and clearing up there after a kill. */
import { existsSync, lstatSync, readdirSync, rmdirSync, rmSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import type { Project } from '../store/project.ts';
import { readSettings } from '../store/settings-file.ts';
import { JOB_FILE } from '../surge/adcirc/slurm-launcher.ts';

const besideOf = (anchor: string): string => resolve(`${anchor}-runs`);

/** Beside `anchor`, which is usually the project, unless the settings name another place. */
export function workFolderFor(anchor: string): string {
  const { workFolder } = readSettings().adcirc;
  return besideOf(workFolder ? join(workFolder, basename(anchor)) : anchor);
}

/** A cluster may still be using a job's folder, and another project one that is not beside this. Those are left. */
function sweepRuns(project: Project): void {
  const folder = besideOf(project.path);
  if (
    !project.isClaimed ||
    !lstatSync(folder, { throwIfNoEntry: false })?.isDirectory() ||
    project.awaitingAdcirc().length > 0
  )
    return;
  for (const name of readdirSync(folder))
    if (/^[\da-f]{16}$/.test(name) && !existsSync(join(folder, name, JOB_FILE)))
      rmSync(join(folder, name), { recursive: true, force: true });
  if (readdirSync(folder).length === 0) rmdirSync(folder);
}

/** Also removes the folders of any runs that nothing waits for. */
export function closeProject(project: Project): void {
  try {
    sweepRuns(project);
  } catch {
    // What could not be cleared now is tried again next time.
  }
  project.close();
}
