/** How far a study has come. */
import type { RunModel } from './models.ts';

export interface Progress {
  model: RunModel;
  /** That model's runs done, counting parts of those under way. */
  done: number;
  /** It grows if the search keeps finding higher surges. */
  expected: number;
}

/** ", about 3 min left", or nothing while there is no pace to go by. */
export function describeTimeLeft(elapsedMs: number, doneInThatTime: number, remaining: number): string {
  const leftS = ((elapsedMs / 1000) * remaining) / doneInThatTime;
  if (!Number.isFinite(leftS)) return '';
  return `, about ${leftS < 120 ? `${Math.ceil(leftS)} s` : leftS < 7200 ? `${Math.round(leftS / 60)} min` : `${Math.round(leftS / 3600)} h`} left`;
}
