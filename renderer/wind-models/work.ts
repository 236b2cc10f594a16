/** Training and evaluating go on while another screen is on show, so what they give is kept here. */
import { create } from 'zustand';
import type { Evaluation, Target } from '../../core/schema/wind-models.ts';
import { core } from '../app/core.ts';
import { follow } from '../app/tasks.ts';

interface Work {
  /** Of the last training, in the project at this path. */
  trained?: { project?: string; notes: string[] };
  evaluation?: Evaluation;
}

export const useWork = create<Work>(() => ({}));

export async function train(paths: string[], targets: Target[], project?: string): Promise<void> {
  useWork.setState({ trained: undefined });
  const result = await follow('training', core.trainWinds(paths, targets));
  if (result) useWork.setState({ trained: { project, notes: result.notes } });
}

export async function evaluate(path: string, folds?: number | 'each'): Promise<void> {
  const evaluation = await follow('evaluation', core.evaluateWinds(path, folds));
  if (evaluation) useWork.setState({ evaluation });
}

export const FILE_KINDS = { 'Tracks and tables': ['csv', 'txt', 'dat', 'nc', 'gz'], 'All files': ['*'] };
