/** What a height has to be read with. */
import type { StudyView } from '../../core/api/contract.ts';
import type { Lengths } from '../../core/schema/lengths.ts';
import { type CompleteRun, describeMesh, highestRun, type Setting, searchRuns } from '../../core/schema/results.ts';

export function describeBasis(setting: Setting, lengths: Lengths): string {
  const still = `${lengths.describe(setting.stillWaterM)} above ${setting.datum}`;
  return `Surges are above the still water (${still}), on ${setting.mesh.generated ? 'a ' : ''}${describeMesh(setting)}.`;
}

/** The run that gives the potential height, or while the study is unfinished the highest so far. */
export function worstOf({ runs, result }: Pick<StudyView, 'runs' | 'result'>): CompleteRun | undefined {
  return highestRun(searchRuns(runs, result?.solver));
}
