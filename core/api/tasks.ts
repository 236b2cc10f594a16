/** Long work outside the queue, which the window can follow and stop. */
import { z } from 'zod';
import { checked } from './requests.ts';
import type { Session } from './session.ts';

const taskSchema = z.enum([
  'comparison',
  'ensemble',
  'evaluation',
  'export',
  'extraction',
  'hindcast',
  'sensitivity',
  'subset',
  'training',
  'what-if',
]);
export type Task = z.output<typeof taskSchema>;

/** A call that is a task gives null if it is stopped. Starting it again, or closing the project, stops it too. */
export interface TasksApi {
  /** From 0 to 1. */
  taskProgress(task: Task): number;
  stopTask(task: Task): void;
}

export interface TaskOptions {
  threads?: number;
  signal: AbortSignal;
  onProgress(done: number, total?: number): void;
}

type Latest = Partial<Record<Task, { stop: AbortController; share: number }>>;
const latest = new WeakMap<Session, Latest>();

export async function runTask<Result>(
  session: Session,
  task: Task,
  work: (options: TaskOptions) => Promise<Result>,
): Promise<Result | null> {
  const own = { stop: new AbortController(), share: 0 };
  const signal = AbortSignal.any([own.stop.signal, session.untilClosed]);
  latest.get(session)?.[task]?.stop.abort();
  latest.set(session, { ...latest.get(session), [task]: own });
  const onProgress = (done: number, total = 1): void => {
    own.share = done / total;
  };
  try {
    return await work({ threads: session.threads, signal, onProgress });
  } catch (error) {
    if (signal.aborted) return null;
    throw error;
  }
}

export function taskHandlers(session: Session): TasksApi {
  const named = (given: unknown): Latest[Task] => {
    const task = checked(taskSchema, given);
    return latest.get(session)?.[task];
  };
  return { taskProgress: (task) => named(task)?.share ?? 0, stopTask: (task) => named(task)?.stop.abort() };
}
