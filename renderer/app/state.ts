/** What every screen may read. Only app/actions.ts changes it. */
import { create } from 'zustand';
import type { Job, ProjectView, StudyView } from '../../core/api/contract.ts';
import type { Progress } from '../../core/schema/progress.ts';
import { highestRun, type Run } from '../../core/schema/results.ts';
import type { StudyInput } from '../../core/schema/study.ts';
import type { Preferences } from '../../electron/bridge.ts';

export const STUDY_SCREENS = {
  map: 'Map',
  inspect: 'Inspect',
  'what-if': 'What if',
  levels: 'Levels',
  typical: 'Typical storm',
  report: 'Report',
} as const;
export type Screen =
  keyof typeof STUDY_SCREENS | 'home' | 'setup' | 'compare' | 'settings' | 'past-storms' | 'wind-models' | 'hindcast';

/** What set-up starts from: a study to copy, or files that were dropped on the window. */
export interface Draft {
  study?: StudyInput;
  paths?: string[];
}

export interface AppState {
  screen: Screen;
  preferences: Preferences;
  project?: ProjectView;
  /** The study on show. Its runs are kept up to date while it runs. */
  view?: StudyView;
  /** The run that the user chose. With none, the screens follow the worst. */
  chosenRun?: number;
  /** The campaign that Compare opens on. */
  campaign?: number;
  /** A new object each time that set-up is to start afresh. */
  draft: Draft;
  /** `since` is when the present model's runs began, which gives their pace. */
  progress?: Progress & { job: Job; since: { done: number; ms: number } };
  /** What the app is waiting for, in words. */
  busy?: string;
  message?: { text: string; isError: boolean };
  isPaletteOpen: boolean;
}

export const useApp = create<AppState>(() => ({
  screen: 'home',
  preferences: { theme: 'system', unit: 'm', recent: [] },
  draft: {},
  isPaletteOpen: false,
}));

export function useShownRun(): Run | undefined {
  return useApp(({ view, chosenRun }) => view && (chosenRun ? view.runs[chosenRun - 1] : highestRun(view.runs)));
}

export type JobState = 'running' | 'paused' | 'waiting' | 'stopped' | 'finished';

export function jobState({ project }: AppState, job: Job, isFinished: boolean): JobState {
  const place = project?.activity.jobs.findIndex(({ kind, id }) => kind === job.kind && id === job.id) ?? -1;
  if (place < 0) return isFinished ? 'finished' : 'stopped';
  return place > 0 ? 'waiting' : project?.activity.isPaused ? 'paused' : 'running';
}

/** Of the study on show. */
export function useStudyState(): JobState | undefined {
  return useApp(
    (state) => state.view && jobState(state, { kind: 'study', id: state.view.id }, Boolean(state.view.result)),
  );
}
