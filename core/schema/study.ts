/** The study document. The window edits it, the command line runs it, and the project keeps it. See docs/study-file.md. */
import { z } from 'zod';
import { InputError } from '../io/errors.ts';
import { between, label, lonLat, parseWith, range, seed, whole } from './fields.ts';
import { stormSchema } from './storm.ts';
import { TRACK_INPUTS, type TrackInput } from './track-inputs.ts';

export const MOST_ALLOWANCES = 20;

const path = z.string().min(1);
const datum = z.string().trim().min(1).max(60);
const unit = z.enum(['m', 'ft']);

const MAX_COAST_SITES = 200;

const generatedMesh = z.strictObject({
  source: z.literal('generated'),
  radiusKm: between(200, 3000).default(1500),
  elementScale: between(0.2, 3).default(1),
  relief: z.strictObject({ file: path, datum, unit, mslAboveDatumM: between(-100, 100) }).optional(),
});

const importedMesh = z.strictObject({
  source: z.literal('file'),
  file: path,
  /** A fort.14 stores none. Heights are reported on it, whatever it is. */
  datum: datum.optional(),
  unit: unit.default('m'),
  /** By default, from a tide station. */
  mslAboveDatumM: between(-100, 100).optional(),
  fort15: path.optional(),
  fort13: path.optional(),
});

/** Each of these overrides the set's own value, and the deck's. */
const physics = z.strictObject({
  set: z.enum(['design', 'paper']).default('design'),
  drag: z.enum(['garratt', 'powell']).optional(),
  dragLimit: between(0.0005, 0.01).optional(),
  frictionCoefficient: between(0.0005, 0.1).optional(),
  windReduction: between(0.5, 1).optional(),
  forwardMotion: z.boolean().optional(),
  inflow: z.boolean().optional(),
  decayOverLand: z.boolean().optional(),
  pressure: z.enum(['isothermal', 'constant-density']).optional(),
  inverseBarometer: z.boolean().optional(),
});

/** The inputs of a track that are not its storm's. */
export type PathInput = Exclude<TrackInput, 'gradientWindMps' | 'centralHpa' | 'rMaxKm' | 'hollandB'>;

const trackRanges = Object.fromEntries(
  Object.entries(TRACK_INPUTS)
    .filter(([, { ofStorm }]) => !ofStorm)
    .map(([input, { limits }]) => [input, range(...limits).optional()]),
) as Record<PathInput, z.ZodOptional<ReturnType<typeof range>>>;

const tracks = z
  .strictObject({
    aim: z.strictObject(lonLat).optional(),
    onshoreDeg: between(-360, 360).optional(),
    ...trackRanges,
    impactHour: between(1, 720).default(102),
    durationHours: between(2, 720).default(168),
  })
  .refine(({ impactHour, durationHours }) => impactHour < durationHours, {
    path: ['impactHour'],
    error: 'must come before the end of the run',
  });

export const levelsWanted = z.strictObject({
  /** What the table of levels is given on, and in. The datum defaults to the mesh's. */
  datum: datum.optional(),
  unit: unit.default('m'),
  allowances: z
    .array(z.strictObject({ name: label, heightM: between(0, 20) }))
    .max(MOST_ALLOWANCES)
    .default([]),
});

const water = levelsWanted.extend({
  /** A number is metres above mean sea level. */
  tide: z
    .union([z.enum(['none', 'mhhw', 'high10']), between(-10, 10)], {
      error: 'must be none, mhhw, high10, or metres from -10 to 10',
    })
    .optional(),
  station: label.optional(),
  seaLevelRiseM: between(-2, 10).default(0),
});

/** Further sites: those listed, or so many spread along the shore between two points. */
const coast = z
  .strictObject({
    sites: z
      .array(z.strictObject({ name: label.optional(), ...lonLat }))
      .min(1)
      .max(MAX_COAST_SITES)
      .optional(),
    from: z.strictObject(lonLat).optional(),
    to: z.strictObject(lonLat).optional(),
    count: whole(2, MAX_COAST_SITES).default(20),
  })
  .refine(({ sites, from, to }) => (sites ? !from && !to : from && to), { error: 'give either sites, or from and to' });

/** Each of these overrides the strategy's own choice. */
export const surrogateChoices = z.strictObject({
  kernel: z.enum(['matern12', 'matern32', 'matern52', 'se', 'rq', 'polynomial']).optional(),
  lengthScales: z.enum(['shared', 'each']).optional(),
  mean: z.enum(['zero', 'constant', 'linear']).optional(),
  noise: z
    .union([z.enum(['fitted', 'none']), between(0, 1000)], { error: 'must be fitted, none, or a standard deviation' })
    .optional(),
  warp: z.boolean().optional(),
});

export const searchChoices = surrogateChoices.extend({
  strategy: z.enum(['default', 'paper', 'lhs']).optional(),
  acquisition: z.enum(['mes', 'ei', 'ucb', 'es']).optional(),
  /** A table of any cheap model's heights. With `none`, ADCIRC is not guided by the built-in solver. */
  prior: z.union([z.literal('none'), z.strictObject({ file: path })]).optional(),
  initialRuns: whole(2, 1000).optional(),
  batchSize: whole(1, 256).optional(),
  runs: whole(2, 2000).optional(),
  sweeps: z.boolean().optional(),
  cutDown: z.boolean().optional(),
});

export const studySchema = z.strictObject({
  name: label.default('Study'),
  site: z.strictObject({ ...lonLat, maxMoveKm: between(0, 500).default(10) }),
  coast: coast.optional(),
  mesh: z.discriminatedUnion('source', [generatedMesh, importedMesh]).prefault({ source: 'generated' }),
  storm: stormSchema,
  /** Storms by name, any of which can take the place of `storm`, and the name of the one that has. */
  climates: z.record(label, stormSchema).optional(),
  climate: label.optional(),
  physics: physics.prefault({}),
  water: water.prefault({}),
  tracks: tracks.prefault({}),
  solver: z.enum(['builtin', 'adcirc']).default('builtin'),
  search: searchChoices
    .extend({
      strategy: searchChoices.shape.strategy.unwrap().default('default'),
      seed: seed.default(1),
      adcircRuns: whole(1, 500).optional(),
      adcircBatchSize: whole(1, 100).default(2),
    })
    .prefault({}),
});

export type Study = z.output<typeof studySchema>;
export type StudyInput = z.input<typeof studySchema>;

/** A study's name without its climate's. */
export function placeOf({ name, climate }: Study): string {
  return climate && name.endsWith(` ${climate}`) ? name.slice(0, -climate.length - 1) : name;
}

export function underClimate(study: Study, climate: string): Study {
  const { climates = {} } = study;
  if (!Object.hasOwn(climates, climate)) {
    const known = Object.keys(climates).join(', ') || 'none';
    throw new InputError(`${placeOf(study)} has no climate named "${climate}". It has ${known}.`);
  }
  return { ...study, name: `${placeOf(study)} ${climate}`.slice(0, 200), storm: climates[climate], climate };
}

export function parseStudy(document: unknown, source: string): Study {
  return parseWith(studySchema, document, source);
}
