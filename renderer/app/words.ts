import type { RunModel } from '../../core/schema/results.ts';

/** In a table's cell, in a caption, and in a sentence. */
export const MODEL_NAMES: Record<RunModel, { short: string; usual: string; full: string }> = {
  'cut-down': {
    short: 'Cut-down',
    usual: 'built-in solver, cut-down mesh',
    full: 'the built-in solver on the cut-down mesh',
  },
  builtin: { short: 'Built-in', usual: 'built-in solver', full: 'the built-in solver on the whole mesh' },
  adcirc: { short: 'ADCIRC', usual: 'ADCIRC', full: 'ADCIRC on the whole mesh' },
};
