/** Short names for variants of a search or a surrogate, such as "paper+ei" or "matern32+each+noise-free". */
import type { z } from 'zod';
import { InputError } from '../io/errors.ts';
import { parseWith } from './fields.ts';
import { searchChoices, surrogateChoices } from './study.ts';

export type SearchChoices = z.output<typeof searchChoices>;

const NAMED = ['strategy', 'acquisition', 'kernel', 'lengthScales', 'mean'] as const;
const WORDS = new Map<string, SearchChoices>([
  ...NAMED.flatMap((field) =>
    searchChoices.shape[field].unwrap().options.map((word): [string, SearchChoices] => [word, { [field]: word }]),
  ),
  ['noisy', { noise: 'fitted' }],
  ['noise-free', { noise: 'none' }],
  ['warp', { warp: true }],
  ['no-warp', { warp: false }],
  ['no-prior', { prior: 'none' }],
]);

export function choicesFromWords(words: string): SearchChoices {
  const choices = words.split('+').map((word) => {
    const [, field, value] = /^(noise|batch)=(.+)$/.exec(word.trim()) ?? [];
    const found = field
      ? { [field === 'batch' ? 'batchSize' : field]: Number(value) }
      : WORDS.get(word.trim().toLowerCase());
    if (found) return found;
    throw new InputError(`"${word}" is not one of ${[...WORDS.keys()].join(', ')}, noise=METRES or batch=RUNS.`);
  });
  return parseWith(searchChoices, Object.assign({}, ...choices), words);
}

/** Only those that concern the surrogate, and are given. */
export function surrogateChoicesOf(choices: SearchChoices): z.output<typeof surrogateChoices> {
  return Object.fromEntries(
    Object.entries(choices).filter(([field, value]) => field in surrogateChoices.shape && value !== undefined),
  );
}
