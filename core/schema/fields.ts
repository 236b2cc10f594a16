/** Fields that several documents share, and the way that any document is refused. */

import { z } from 'zod';
import { InputError } from '../io/errors.ts';

export const between = (min: number, max: number): z.ZodNumber => {
  const error = `must be a number from ${min} to ${max}`;
  return z.number({ error }).min(min, { error }).max(max, { error });
};
export const whole = (min: number, max: number): z.ZodNumber =>
  between(min, max).int({ error: 'must be a whole number' });

export const label = z.string().trim().min(1).max(200);
export const lonLat = { lon: between(-360, 360), lat: between(-90, 90) };
export const seed = whole(0, 2 ** 31 - 1);

/** A fixed value, or the least and greatest that the search may try. */
export const range = (min: number, max: number) =>
  z
    .union([between(min, max), z.tuple([between(min, max), between(min, max)])], {
      error: `must be a number or [least, greatest], from ${min} to ${max}`,
    })
    .refine((value) => typeof value === 'number' || value[0] <= value[1], { error: 'must give its least value first' });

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
