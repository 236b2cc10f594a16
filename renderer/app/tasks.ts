/** The core's long calls. Their state is kept here, so that they carry on while another screen is looked at. */
import { create } from 'zustand';
import type { Task } from '../../core/api/contract.ts';
import { core } from './core.ts';
import { useApp } from './state.ts';

const POLL_MS = 200;

interface TaskState {
  /** From 0 to 1, while it is under way. */
  share?: number;
  error?: string;
}

const useTasks = create<Partial<Record<Task, TaskState & { owner: string }>>>(() => ({}));
const latest = new Map<Task, Promise<unknown>>();
const ownerOf = (project?: string, study?: number): string => `${project}:${study}`;

/** `study` is the one that it was started for, if any. */
export function useTask(task: Task, study?: number): TaskState & { isBusy: boolean } {
  const [state, project] = [useTasks((all) => all[task]), useApp(({ project }) => project?.path)];
  const own = state?.owner === ownerOf(project, study) ? state : undefined;
  return { ...own, isBusy: own?.share !== undefined };
}

/** Follows a call until it ends. Null if it was stopped or failed. */
export async function follow<Result>(task: Task, call: Promise<Result>, study?: number): Promise<Result | null> {
  const owner = ownerOf(useApp.getState().project?.path, study);
  const show = (state: TaskState): void => {
    if (latest.get(task) === call) useTasks.setState({ [task]: { ...state, owner } });
  };
  latest.set(task, call);
  show({ share: 0 });
  // A core that has gone fails the call itself.
  const timer = setInterval(
    () =>
      core.taskProgress(task).then(
        (share) => show({ share }),
        () => {},
      ),
    POLL_MS,
  );
  try {
    const result = await call;
    show({});
    return result;
  } catch (error) {
    show({ error: (error as Error).message });
    return null;
  } finally {
    clearInterval(timer);
    if (latest.get(task) === call) latest.delete(task);
  }
}

export function stopTask(task: Task): void {
  core.stopTask(task).catch(() => {});
}

/** For when what it failed on has been changed. */
export function forgetFailure(task: Task): void {
  if (!latest.has(task)) useTasks.setState({ [task]: undefined });
}
