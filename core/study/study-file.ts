/** Study and campaign files. Paths in them are relative to the file. */
import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { InputError } from '../io/errors.ts';
import { readJsonObject } from '../io/json.ts';
import { overLimit } from '../io/limits.ts';
import { type Campaign, MAX_STUDIES, parseCampaign } from '../schema/campaign.ts';
import { presetNamed } from '../schema/presets.ts';
import { parseStudy, type Study } from '../schema/study.ts';
import { withStormsDerived } from './climates.ts';

export const PATH_FIELDS = ['file', 'fort15', 'fort13'];

/** A document with each of its paths made absolute, so that it means the same from any folder. */
export function withPathsFrom(folder: string, value: unknown, field = ''): unknown {
  if (typeof value === 'string' && value && PATH_FIELDS.includes(field)) {
    // In JSON, the \f of meshes\fort.14 is a form feed.
    if (/\p{Cc}/u.test(value))
      throw new InputError(
        `The path ${JSON.stringify(value.slice(0, 200))} must be written with / or \\\\ between its folders.`,
      );
    return resolve(folder, value);
  }
  if (Array.isArray(value)) return value.map((each) => withPathsFrom(folder, each));
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([name, each]) => [name, withPathsFrom(folder, each, name)]));
}

/** `campaign` is split off a study, and `studies` marks a campaign of several. */
function readDocument(path: string): { campaign?: object; studies?: unknown } {
  return Object(withPathsFrom(dirname(path), readJsonObject(path)));
}

export async function readStudyFile(path: string): Promise<Study> {
  const { campaign: _, ...study } = readDocument(path);
  return parseStudy(await withStormsDerived(study, path), path);
}

/** Undefined for a preset, or a file that asks for no campaign. */
export async function campaignIn(name: string): Promise<Campaign | undefined> {
  if (presetNamed(name) || !existsSync(name)) return undefined;
  const { campaign, ...rest } = readDocument(name);
  if (Array.isArray(rest.studies)) {
    if (rest.studies.length > MAX_STUDIES) throw overLimit(name, MAX_STUDIES, 'studies');
    const studies = await Promise.all(rest.studies.map((study) => withStormsDerived(study, name)));
    return parseCampaign({ ...rest, studies }, name);
  }
  const study = campaign && (await readStudyFile(name));
  return study && parseCampaign({ name: study.name, studies: [study], ...campaign }, `${name}: campaign`);
}
