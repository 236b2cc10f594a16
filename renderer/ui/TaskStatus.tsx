import type { ReactNode } from 'react';
import type { Task } from '../../core/api/contract.ts';
import { stopTask, useTask } from '../app/tasks.ts';
import { Notice } from './Parts.tsx';

/** A task's progress and Cancel while it runs, and its cause if it failed. `doing` says what it is at. */
export function TaskStatus({ task, study, doing }: { task: Task; study?: number; doing: string }): ReactNode {
  const { share, error } = useTask(task, study);
  if (share === undefined) return error && <Notice tone="bad">{error}</Notice>;
  return (
    <div className="row task">
      <div className="grow">
        <p className="quiet small one-line" role="status">
          {doing}…
        </p>
        <progress aria-label={doing} value={share || undefined} />
      </div>
      <button type="button" onClick={() => stopTask(task)}>
        Cancel
      </button>
    </div>
  );
}
