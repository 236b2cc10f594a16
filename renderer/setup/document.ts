/** From what was typed to a study's document, and the faults that the schema finds in it. */

import type { z } from 'zod';
import type { Fault, StudyDraft } from '../../core/api/contract.ts';
import { climateSourceSchema } from '../../core/schema/climate.ts';
import { whole } from '../../core/schema/fields.ts';
import type { Lengths } from '../../core/schema/lengths.ts';
import { formatLonLat } from '../../core/schema/results.ts';
import { studySchema } from '../../core/schema/study.ts';
import type { TrackInput } from '../../core/schema/track-inputs.ts';
import { capitalised } from '../../core/schema/words.ts';
import { MOST_SEEDS } from '../app/limits.ts';
import { type Form, STEPS, type Step, valueAt } from './form.ts';

export function documentOf({ study, usualRanges, stormKind }: Form, unit: Lengths['unit']): StudyDraft {
  const tracks = Object.entries(study.tracks ?? {}).flatMap(([input, given]): [string, unknown][] => {
    if (input === 'aim' && Object.keys(Object(given)).length === 0) return [];
    if (!Array.isArray(given)) return [[input, given]];
    const usual = usualRanges && (usualRanges[input as TrackInput] ?? [0, 0]);
    return given.every((end) => end === undefined) ? [] : [[input, given.map((end, side) => end ?? usual?.[side])]];
  });
  const site = studySchema.shape.site.safeParse(study.site).data;
  return {
    ...study,
    ...(stormKind !== 'named' && { climates: undefined, climate: undefined }),
    name: study.name?.trim() || (site && formatLonLat(site)),
    tracks: Object.fromEntries(tracks),
    water: { ...study.water, unit },
  } as StudyDraft;
}

/** The names of the climates that a campaign runs, if it runs more than the one chosen. */
export function climatesOf({ campaign, study, stormKind }: Form): string[] | undefined {
  return campaign.isEveryClimate && stormKind === 'named' ? Object.keys(study.climates ?? {}) : undefined;
}

function faultsBy(schema: z.ZodType, value: unknown, ...prefix: string[]): Fault[] {
  return (schema.safeParse(value).error?.issues ?? []).map(({ path, message }) => ({
    field: [...prefix, ...path].join('.'),
    message,
  }));
}

const allButStorm = studySchema.omit({ storm: true }).loose();
const climateFile = studySchema.shape.mesh.unwrap().options[1].pick({ file: true });

export function faultsIn(document: StudyDraft, { campaign }: Form): Fault[] {
  const climate = valueAt<object>(document, 'storm.climate');
  return [
    ...faultsBy(allButStorm, document),
    ...(climate
      ? faultsBy('file' in climate ? climateFile : climateSourceSchema, climate, 'storm', 'climate')
      : faultsBy(studySchema.shape.storm, document.storm, 'storm')),
    ...faultsBy(whole(1, MOST_SEEDS).optional(), campaign.seeds, 'seeds'),
  ];
}

/** A field that is only still empty is asked for, and is no fault. */
export function isBlank(document: StudyDraft, { field }: Fault): boolean {
  return field !== 'seeds' && [valueAt(document, field)].flat().every((value) => value == null);
}

const ELSEWHERE: Record<string, Step> = { name: 'site', coast: 'site', climate: 'storm', climates: 'storm' };

export function stepOf({ field }: Fault): Step {
  const [head] = field.split('.');
  return head in STEPS ? (head as Step) : (ELSEWHERE[head] ?? 'search');
}

const WORDS: [RegExp, string][] = [
  [/--max-move or site\.maxMoveKm/, '“Furthest move”'],
  [/ with --msl-above-datum or mesh\.mslAboveDatumM/, ''],
  [/ with --unit or mesh\.unit/, ''],
  [/with --datum or mesh\.datum/, 'under Mesh'],
  [/with --tide or water\.tide/, 'under Water'],
  [/with "highwater settings [^"]*"/, 'in Settings'],
  [/^Too small: expected (array|string) to have >=1 \w+$/, 'This is needed.'],
  [/ \((--sst|longitude first)\)/, ''],
  [/a number or \[least, greatest\], from/, 'from'],
  [/none, mhhw, high10, or metres from/, 'a number from'],
];

/** The core's messages name options and fields of a file. This makes one a sentence about the form. */
export function inFormWords(message: string): string {
  const words = WORDS.reduce((text, [theirs, ours]) => text.replace(theirs, ours), message);
  return /^(must|give) /.test(words) ? `${capitalised(words)}.` : words;
}
