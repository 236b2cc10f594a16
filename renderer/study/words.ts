import type { Lengths } from '../../core/schema/lengths.ts';
import { MODEL_NAMES } from '../../core/schema/models.ts';
import type { Run } from '../../core/schema/results.ts';

/** NaN is dry. */
export function describeLevel(levelM: number, lengths: Lengths, datum: string): string {
  return Number.isNaN(levelM) ? 'dry' : `${lengths.describe(levelM)} above ${datum}`;
}

/** Frames are always the built-in solver's, on the whole mesh. */
export function replayedBy({ model }: Run): string {
  return model === 'adcirc' ? 'played by the built-in solver, not ADCIRC' : MODEL_NAMES.builtin.usual;
}
