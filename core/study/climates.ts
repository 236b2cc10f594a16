/** Climates as storms of a study: read from a file, or derived on the spot. */
import { z } from 'zod';
import { deriveClimate } from '../climate/derive.ts';
import { formatLonLat, type LonLat } from '../geo/sphere.ts';
import { InputError } from '../io/errors.ts';
import { readJsonObject } from '../io/json.ts';
import { type Climate, climateSchema, climateSourceSchema } from '../schema/climate.ts';
import { lonLat, parseWith } from '../schema/fields.ts';
import { stormOfClimate } from './storms.ts';

/** Potential size goes as 1 / f, so a climate from further away in latitude than this is another place's. */
const FURTHEST_DEG = 5;

/** `given` names a climate file, is such a file's content, or says what to derive a climate from. */
export async function climateFrom(given: object, site: LonLat | undefined, source = 'The climate'): Promise<Climate> {
  if (!('file' in given || 'potentialIntensityMps' in given))
    return deriveClimate(parseWith(climateSourceSchema, given, source), site);
  const path = 'file' in given ? parseWith(z.strictObject({ file: z.string() }), given, source).file : undefined;
  const climate = parseWith(climateSchema, path ? readJsonObject(path) : given, path ?? source);
  if (site && Math.abs(Math.abs(climate.latitude) - Math.abs(site.lat)) > FURTHEST_DEG) {
    throw new InputError(
      `${path ?? source} is for latitude ${climate.latitude}°, too far from the site at ${formatLonLat(site)} for its storm's size to hold. Derive one for the site.`,
    );
  }
  return climate;
}

/** A study's document, with each storm that is given as `{ "climate": … }` worked out. What is not sound is left for the schema. */
export async function withStormsDerived(document: unknown, source: string): Promise<unknown> {
  const loose = z.looseObject({
    site: z.looseObject(lonLat),
    storm: z.unknown(),
    climates: z.record(z.string(), z.unknown()).optional(),
  });
  const { data: study } = loose.safeParse(document);
  if (!study) return document;
  const derived = async (storm: unknown): Promise<unknown> => {
    const { data } = z.looseObject({ climate: z.looseObject({}) }).safeParse(storm);
    if (!data) return storm;
    const { climate, ...rest } = data;
    return { ...stormOfClimate(await climateFrom(climate, study.site, `${source}: climate`)), ...rest };
  };
  const climates = await Promise.all(
    Object.entries(study.climates ?? {}).map(async ([name, storm]) => [name, await derived(storm)]),
  );
  return {
    ...study,
    storm: await derived(study.storm),
    ...(study.climates && { climates: Object.fromEntries(climates) }),
  };
}
