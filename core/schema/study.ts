/** The study document. The window edits it, the command line runs it, and the project keeps it. See docs/study-file.md. */
import { z } from 'zod';
import { InputError } from '../io/errors.ts';

const between = (min: number, max: number): z.ZodNumber => {
  const error = `must be a number from ${min} to ${max}`;
  return z.number({ error }).min(min, { error }).max(max, { error });
};
const whole = (min: number, max: number): z.ZodNumber => between(min, max).int({ error: 'must be a whole number' });

/** A fixed value, or the least and greatest that the search may try. */
const range = (min: number, max: number) =>
  z
    .union([between(min, max), z.tuple([between(min, max), between(min, max)])], {
      error: `must be a number or [least, greatest], from ${min} to ${max}`,
    })
    .refine((value) => typeof value === 'number' || value[0] <= value[1], { error: 'must give its least value first' });

const lonLat = { lon: between(-360, 360), lat: between(-90, 90) };
const path = z.string().min(1);
const datum = z.string().trim().min(1).max(60);
const unit = z.enum(['m', 'ft']);

export const TRACK_LIMITS = { bearingDeg: [-360, 360], offsetDeg: [-20, 20], speedMps: [0, 40] } as const;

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

const tracks = z
  .strictObject({
    aim: z.strictObject(lonLat).optional(),
    onshoreDeg: between(-360, 360).optional(),
    bearingDeg: range(...TRACK_LIMITS.bearingDeg).optional(),
    offsetDeg: range(...TRACK_LIMITS.offsetDeg).optional(),
    speedMps: range(...TRACK_LIMITS.speedMps).optional(),
    impactHour: between(1, 720).default(102),
    durationHours: between(2, 720).default(168),
  })
  .refine(({ impactHour, durationHours }) => impactHour < durationHours, {
    path: ['impactHour'],
    error: 'must come before the end of the run',
  });

export const studySchema = z.strictObject({
  name: z.string().trim().min(1).max(200).default('Study'),
  site: z.strictObject({ ...lonLat, maxMoveKm: between(0, 500).default(10) }),
  mesh: z.discriminatedUnion('source', [generatedMesh, importedMesh]).prefault({ source: 'generated' }),
  storm: z.strictObject({
    profile: z.literal('cle15').default('cle15'),
    gradientWindMps: between(15, 140),
    outerRadiusKm: between(100, 5000),
    /** Where the profile is worked out. It defaults to the site's. */
    latitude: between(-70, 70).optional(),
    ambientHpa: between(980, 1040).default(1013),
  }),
  physics: physics.prefault({}),
  tracks: tracks.prefault({}),
  solver: z.enum(['builtin', 'adcirc']).default('builtin'),
  search: z
    .strictObject({
      strategy: z.enum(['default', 'paper']).default('default'),
      seed: whole(0, 2 ** 31 - 1).default(1),
      initialRuns: whole(2, 1000).optional(),
      batchSize: whole(1, 256).optional(),
      runs: whole(2, 2000).optional(),
      adcircRuns: whole(1, 500).optional(),
      adcircBatchSize: whole(1, 100).default(2),
    })
    .prefault({}),
});

export type Study = z.output<typeof studySchema>;
export type StudyInput = z.input<typeof studySchema>;

/** `source` is what messages call the document. */
export function parseWith<Schema extends z.ZodType>(
  schema: Schema,
  document: unknown,
  source: string,
): z.output<Schema> {
  const parsed = schema.safeParse(document, { reportInput: true });
  if (parsed.success) return parsed.data;
  const causes = parsed.error.issues.map(({ path, message, input }) => {
    const field = path.join('.') || 'the study';
    if (input === undefined) return `${field} is missing`;
    return message.startsWith('must')
      ? `${field} ${message}, not ${typeof input === 'number' ? input : JSON.stringify(input).slice(0, 40)}`
      : `${field}: ${message}`;
  });
  throw new InputError(`${source}: ${causes.join('; ')}.`);
}

export function parseStudy(document: unknown, source: string): Study {
  return parseWith(studySchema, document, source);
}
