/** The form, and the hindcast on show. They last while another screen is looked at. */
import { create } from 'zustand';
import type { HindcastInput } from '../../core/schema/hindcast.ts';
import { core } from '../app/core.ts';
import { follow, forgetFailure } from '../app/tasks.ts';

export interface Form {
  source: 'file' | 'bundled';
  solver: 'builtin' | 'adcirc';
  trackFile?: string;
  storm?: string;
  gaugesFile?: string;
  gaugeStorm?: string;
  meshFile?: string;
  fort15?: string;
  fort13?: string;
  datum?: string;
  unit: 'm' | 'ft';
  stillWaterM?: number;
  from?: string;
  to?: string;
}

interface Hindcasts {
  form: Form;
  /** The name of the one on show. With none, it is the newest. */
  shown?: string;
  /** Counts the changes to those that the project keeps. */
  changes: number;
}

export const useHindcasts = create<Hindcasts>(() => ({
  form: { source: 'file', solver: 'builtin', unit: 'm' },
  changes: 0,
}));
const { setState } = useHindcasts;

export function edit(changed: Partial<Form>): void {
  setState(({ form }) => ({ form: { ...form, ...changed } }));
  forgetFailure('hindcast');
}
export const show = (shown: string): void => setState({ shown });
const showKept = (shown?: string): void => setState(({ changes }) => ({ shown, changes: changes + 1 }));

export async function start(request: HindcastInput): Promise<void> {
  const name = await follow('hindcast', core.runHindcast(request));
  if (name) showKept(name);
}

export async function drop(name: string): Promise<void> {
  await core.dropHindcast(name);
  showKept();
}
