/** The command `kernels`. */

import { InputError } from '../io/errors.ts';
import { readTableFile } from '../io/table.ts';
import { parseWith } from '../schema/fields.ts';
import type { Track } from '../schema/results.ts';
import { loadStudy } from '../study/runner.ts';
import {
  compareSurrogates,
  comparisonSchema,
  modelsFor,
  type SurrogateTable,
  samplesFromStudy,
  samplesFromTable,
} from '../study/surrogate-table.ts';
import { tracksOf } from '../study/track-table.ts';
import { BuiltinModel } from '../surge/builtin/model.ts';
import { type StudyOptions, studyFrom } from './options.ts';
import { withStoredStudy } from './projects.ts';
import { bullets, type CommonOptions, columns, print, type ShowProgress, withProgress } from './terminal.ts';

interface KernelOptions extends StudyOptions, CommonOptions {
  study?: number;
  train?: number;
  splits?: number;
  models?: string[];
  priorColumn?: string;
}

/** Storms and their fields are held for this many runs at a time. */
const CHUNK = 256;

/** On the cut-down mesh, where there is one. A site that stays dry is at its ground level. */
async function builtinHeights(
  tracks: Track[],
  { prior, ...options }: KernelOptions,
  show: ShowProgress,
  signal: AbortSignal,
): Promise<number[]> {
  const { problem, cutDown, stormFor, setting } = await loadStudy({
    ...(await studyFrom(prior, options)),
    solver: 'builtin',
  });
  const model = new BuiltinModel(cutDown()?.problem ?? problem, options);
  const heightsM: number[] = [];
  while (heightsM.length < tracks.length) {
    const onProgress = (done: number): void => show(heightsM.length + done, tracks.length, 'runs for the prior');
    const storms = tracks.slice(heightsM.length, heightsM.length + CHUNK).map((track) => stormFor(track));
    for (const result of await model.run(storms, { signal, onProgress })) {
      if (result.state === 'failed')
        throw new InputError(`The prior's run ${heightsM.length + 1} failed. ${result.reason}`);
      heightsM.push(result.state === 'complete' ? result.peakM : -setting.site.depthM);
    }
  }
  return heightsM;
}

function describeTable({ rows, samples, train, splits, inputs, target, notes }: SurrogateTable): string[] {
  const scores = ['logLikelihood', 'rmse', 'r2'] as const;
  return [
    `${target} from ${inputs.join(', ')}: trained on ${train} of ${samples} rows and tested on the rest, ${splits} times`,
    ...columns([
      ['Model', 'Log-likelihood', 'RMSE', 'r²'],
      ...rows.map((row) => [
        row.model,
        ...scores.map((score) => `${row[score].toFixed(3)} ± ${row.standardErrors[score].toFixed(3)}`),
      ]),
    ]),
    ...bullets(notes),
  ];
}

export async function kernels(path: string, options: KernelOptions): Promise<void> {
  const { models, train, splits, seed, prior, priorColumn } = options;
  const comparison = parseWith(comparisonSchema, { models, train, splits, seed }, 'The options');
  const isProject = path.toLowerCase().endsWith('.highwater');
  if ((prior && priorColumn) || (isProject && (prior || priorColumn)))
    throw new InputError('A prior is for a table, and comes from either --prior or --prior-column.');
  const tabled = isProject ? undefined : samplesFromTable(readTableFile(path), priorColumn);
  const samples =
    tabled ??
    (await withStoredStudy({ ...options, project: path }, (project, { id }) => samplesFromStudy(project, id)));
  modelsFor(samples, comparison);
  const table = await withProgress(async (show, signal) => {
    if (prior && tabled) samples.prior = await builtinHeights(tracksOf(tabled.table), options, show, signal);
    const onProgress = (share: number): void => show(share * comparison.splits, comparison.splits, 'splits');
    return compareSurrogates(samples, comparison, { signal, onProgress });
  });
  print(options, table, () => describeTable(table));
}
