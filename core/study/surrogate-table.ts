/** The comparison of surrogates over random splits, on a table or on a study's runs. */
import { setImmediate } from 'node:timers/promises';
import { z } from 'zod';
import { InputError } from '../io/errors.ts';
import type { InputFile } from '../io/files.ts';
import { Table } from '../io/table.ts';
import { type Samples, type SplitScores, type Splits, scoreSplits } from '../optimize/scores.ts';
import { SURROGATES } from '../optimize/surrogates.ts';
import { seed, whole } from '../schema/fields.ts';
import { searchRuns } from '../schema/results.ts';
import { choicesFromWords, surrogateChoicesOf } from '../schema/search-words.ts';
import type { Project } from '../store/project.ts';
import { Objectives } from './objectives.ts';
import { heightIn } from './track-table.ts';

const USUAL_MODELS = [
  ...['matern12', 'matern32', 'matern52', 'se', 'rq', 'polynomial'],
  ...['matern52+each', 'matern52+constant', 'matern52+linear', 'matern52+noise-free', 'default'],
];
const MOST_INPUTS = 30;

export const comparisonSchema = z.strictObject({
  /** By default the usual ones, and the default with the prior if there is one. */
  models: z.array(z.string()).min(1).max(100).optional(),
  train: whole(2, 2000).default(25),
  splits: whole(2, 100_000).default(500),
  seed: seed.default(1),
});
export type Comparison = z.output<typeof comparisonSchema>;

export interface NamedSamples extends Samples {
  inputs: string[];
  target: string;
  notes: string[];
}

export interface SurrogateTable extends Splits, Pick<NamedSamples, 'inputs' | 'target' | 'notes'> {
  samples: number;
  rows: ({ model: string } & SplitScores)[];
}

/** The last column of numbers is the target. Columns with no heading or no numbers are not inputs, and nor are rows with no target. */
export function samplesFromTable(file: InputFile, priorColumn?: string): NamedSamples & { table: Table } {
  const table = Table.ofAnyColumns(file);
  const { headings } = table;
  const target = headings.findLastIndex((heading, column) => heading && table.hasNumbers(column));
  const prior = priorColumn === undefined ? undefined : table.column(priorColumn);
  if (prior === -1 || prior === target)
    throw new InputError(`${file.name} has no column ${priorColumn} before its last.`);
  const others = [...headings.keys()].filter((column) => column !== target && column !== prior);
  const inputs = others.filter((column) => headings[column] && table.hasNumbers(column));
  if (inputs.length === 0 || inputs.length > MOST_INPUTS)
    throw new InputError(`${file.name} has ${inputs.length} columns of inputs, and needs 1 to ${MOST_INPUTS}.`);
  const all = table.rows.length;
  table.rows = table.rows.filter((row) => heightIn(table, row, target) !== undefined);
  const ignored = others
    .filter((column) => headings[column] && !inputs.includes(column))
    .map((column) => headings[column]);
  return {
    table,
    inputs: inputs.map((column) => headings[column]),
    target: headings[target],
    points: table.rows.map((row) => inputs.map((column) => table.number(row, column))),
    targets: table.rows.map((row) => table.number(row, target)),
    prior: prior === undefined ? undefined : table.rows.map((row) => table.number(row, prior)),
    notes: [
      ...(all > table.rows.length
        ? [`${all - table.rows.length} rows have no ${headings[target]}, and are left out.`]
        : []),
      ...(ignored.length > 0 ? [`Left out, as text: ${ignored.join(', ')}.`] : []),
    ],
  };
}

export function samplesFromStudy(project: Project, id: number): NamedSamples {
  const [{ setting, evidence }, runs] = [project.study(id), project.runs(id)];
  const objectives = new Objectives(setting);
  const observed = objectives
    .observed(searchRuns(runs, evidence?.searchModel ?? runs[0]?.model))
    .filter(({ run }) => run.state === 'complete');
  if (objectives.space.axes.length === 0) throw new InputError('The study has only one track.');
  return {
    inputs: objectives.space.axes,
    target: 'surgeM',
    points: observed.map(({ x }) => x),
    targets: observed.map(({ y }) => y),
    notes: ["A search's runs crowd around its peaks, so these scores weigh the high ground most."],
  };
}

/** Refuses what cannot be compared, before any time is spent on a prior. */
export function modelsFor(
  { targets }: Samples,
  { models: names = USUAL_MODELS, train }: Comparison,
): Parameters<typeof scoreSplits>[0] {
  if (targets.length < train + 2)
    throw new InputError(`There are ${targets.length} rows: too few to train on ${train} and test on two more.`);
  if (targets.every((target) => target === targets[0])) throw new InputError('The target is the same in every row.');
  // A model is the paper's set-up, or the default, with the changes that its name gives.
  return names.map((name) => {
    const usesPrior = name.endsWith('+prior');
    const choices = choicesFromWords(name.replace(/\+prior$/, ''));
    return {
      usesPrior,
      surrogate: {
        ...SURROGATES[choices.strategy === 'default' ? 'default' : 'paper'],
        ...surrogateChoicesOf(choices),
      },
    };
  });
}

export async function compareSurrogates(
  samples: NamedSamples,
  { models: names = [...USUAL_MODELS, ...(samples.prior ? ['default+prior'] : [])], ...splits }: Comparison,
  { signal, onProgress }: { signal?: AbortSignal; onProgress?(share: number): void } = {},
): Promise<SurrogateTable> {
  const models = modelsFor(samples, { ...splits, models: names });
  if (!samples.prior && models.some(({ usesPrior }) => usesPrior))
    throw new InputError('A model with "+prior" needs a prior.');
  const work = scoreSplits(models, samples, splits);
  for (let step = work.next(); ; step = work.next()) {
    if (step.done) {
      const { inputs, target, notes, targets } = samples;
      return {
        rows: step.value.map((scores, at) => ({ model: names[at], ...scores })),
        ...splits,
        samples: targets.length,
        inputs,
        target,
        notes,
      };
    }
    onProgress?.(step.value);
    await setImmediate(undefined, { signal });
  }
}
