/** A campaign: places × climates × searches × seeds, each a study of its own. See docs/campaigns.md. */
import { z } from 'zod';
import { InputError } from '../io/errors.ts';
import { label, parseWith, seed, whole } from './fields.ts';
import { PRESET_NAMES, type PresetName, presetStudy } from './presets.ts';
import type { Height, Setting, StudyResult, Track } from './results.ts';
import { choicesFromWords } from './search-words.ts';
import { placeOf, type Study, searchChoices, studySchema, underClimate } from './study.ts';

export const MAX_STUDIES = 2000;

const presetOrStudy = z.preprocess(
  (given: PresetName | z.input<typeof studySchema>) =>
    typeof given === 'string' && PRESET_NAMES.includes(given) ? presetStudy(given) : given,
  studySchema,
);
const namedSearch = searchChoices.extend({ name: label });
const wordsOrSearch = z.preprocess(
  (given: string | z.input<typeof namedSearch>) =>
    typeof given === 'string' ? { name: given, ...choicesFromWords(given) } : given,
  namedSearch,
);

const campaignSchema = z.strictObject({
  name: label.default('Campaign'),
  studies: z.array(presetOrStudy).min(1).max(MAX_STUDIES),
  /** Names among each study's `climates`. The first is the one that changes are measured from. */
  climates: z
    .array(z.union([label, z.number().transform(String)]))
    .min(1)
    .max(MAX_STUDIES)
    .optional(),
  searches: z.array(wordsOrSearch).min(1).max(MAX_STUDIES).optional(),
  /** The seeds, or how many there are from each study's own. */
  seeds: z.union([whole(1, MAX_STUDIES), z.array(seed).min(1).max(MAX_STUDIES)]).default(1),
  /** Only the first climate is searched, and the others get its worst track. */
  shortcut: z.boolean().default(false),
});

export type Campaign = z.output<typeof campaignSchema>;
export type CampaignInput = z.input<typeof campaignSchema>;

/** A study's place in its campaign. A shortcut runs only the first climate's worst track. */
export interface Member {
  campaign: number;
  place: string;
  climate: string;
  search: string;
  isShortcut: boolean;
}

export function parseCampaign(document: unknown, source: string): Campaign {
  const campaign = parseWith(campaignSchema, document, source);
  const { studies, climates = [], searches = [], seeds, shortcut } = campaign;
  const lists = {
    studies: studies.map(placeOf),
    climates,
    searches: searches.map(({ name }) => name),
    seeds: typeof seeds === 'number' ? Array.from({ length: seeds }, (_, index) => index) : seeds,
  };
  for (const [field, names] of Object.entries<(string | number)[]>(lists)) {
    const twice = names.find((name, index) => names.indexOf(name) !== index);
    if (twice !== undefined)
      throw new InputError(`${source}: ${field} has "${twice}" twice. Each needs a name of its own.`);
  }
  const count = Object.values(lists).reduce((product, list) => product * Math.max(1, list.length), 1);
  if (count > MAX_STUDIES)
    throw new InputError(`${source} comes to ${count} studies, over the limit of ${MAX_STUDIES}.`);
  if (shortcut && climates.length < 2) throw new InputError(`${source}: the shortcut needs two or more climates.`);
  return campaign;
}

/** The studies that search, in the order of the campaign's table. */
export function searchesOf(campaign: Campaign): (Omit<Member, 'campaign' | 'isShortcut'> & { study: Study })[] {
  const { studies, climates, searches = [{ name: '' }], seeds, shortcut } = campaign;
  // Searches are compared on one mesh, by their own runs alone.
  const forComparing = searches.length > 1 ? { sweeps: false, cutDown: false } : {};
  return studies.flatMap((place) => {
    const ownSeeds =
      typeof seeds === 'number' ? Array.from({ length: seeds }, (_, step) => place.search.seed + step) : seeds;
    const cases = climates?.map((climate) => underClimate(place, climate)) ?? [place];
    return cases.slice(0, shortcut ? 1 : undefined).flatMap((study) =>
      searches.flatMap(({ name: search, ...choices }) =>
        ownSeeds.map((seed) => ({
          place: placeOf(study),
          climate: study.climate ?? '',
          search,
          study: {
            ...study,
            name: [study.name.slice(0, 120), search.slice(0, 60), `seed ${seed}`].filter(Boolean).join(', '),
            search: { ...forComparing, ...study.search, ...choices, seed },
          },
        })),
      ),
    );
  });
}

/** After each run of a search. Null until one has given a height. */
export interface Curves {
  bestSoFarM: (number | null)[];
  /** Below the highest that any search of the campaign found at that place in that climate. */
  regretM: (number | null)[];
}

export interface Repeat extends Height, Curves {
  study: number;
  seed: number;
  simulations: number;
  converged: boolean;
}

/** One place, climate and search, over its seeds. The height is the highest seed's, and the curves are their means. */
export interface CampaignRow extends Omit<Member, 'campaign'>, Height, Curves, Pick<Setting, 'datum' | 'mesh'> {
  study: number;
  solver: StudyResult['solver'];
  meanM: number | null;
  /** The standard deviation between seeds. Null with fewer than two. */
  spreadM: number | null;
  meanRegretM: number | null;
  regretErrorM: number | null;
  seeds: Repeat[];
}

export interface CampaignResult {
  name: string;
  rows: CampaignRow[];
  /** From the first climate to each later one. By the shortcut, the later height is a lower bound. */
  changes: {
    place: string;
    search: string;
    from: string;
    to: string;
    isShortcut: boolean;
    fromM: number;
    toM: number;
    changeM: number;
    changePercent: number;
    track: Track;
  }[];
  notes: string[];
}
