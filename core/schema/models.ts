/** What can make a run, and what each is called. */

/** From least to most trusted. */
export const RUN_MODELS = ['cut-down', 'builtin', 'adcirc'] as const;
export type RunModel = (typeof RUN_MODELS)[number];

/** In a table's cell, in a caption, in a sentence, and after a count. */
export const MODEL_NAMES: Record<RunModel, { short: string; usual: string; full: string; runs: string }> = {
  'cut-down': { short: 'Cut-down', usual: 'cut-down model', full: 'the cut-down model', runs: 'cut-down runs' },
  builtin: { short: 'Built-in', usual: 'built-in solver', full: 'the built-in solver', runs: 'runs' },
  adcirc: { short: 'ADCIRC', usual: 'ADCIRC', full: 'ADCIRC', runs: 'ADCIRC runs' },
};

export const SOLVER_NAMES = { builtin: 'built-in', adcirc: 'ADCIRC' };

export const CUT_DOWN_NOTE =
  'The cut-down model is the built-in solver over only the days, or the part of a large mesh, that matter at the site. It guides the search, and cannot give the height.';
