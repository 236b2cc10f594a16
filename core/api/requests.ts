/** The window is not trusted, so everything that it sends goes through one of these. */
import { z } from 'zod';
import type { LonLat } from '../geo/sphere.ts';
import { lonLat, parseWith } from '../schema/fields.ts';

export function checked<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  return parseWith(schema, value, 'The request');
}

export const idOf = (value: unknown): number => checked(z.int().positive(), value);
export const pathOf = (value: unknown): string => checked(z.string().min(1).max(4096), value);
export const pointOf = (value: unknown): LonLat => checked(z.object(lonLat), value);
