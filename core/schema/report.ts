/** What a user says about a report. See docs/reports.md. */
import { z } from 'zod';

export const LONGEST = { title: 200, author: 200, notes: 10_000 };

const text = (most: number) => z.string().trim().max(most, `must be at most ${most} characters`).default('');

/** An empty title stands for the usual one. */
export const coverSchema = z.strictObject({
  title: text(LONGEST.title),
  author: text(LONGEST.author),
  notes: text(LONGEST.notes),
});
export type Cover = z.output<typeof coverSchema>;

export const subjectSchema = z.strictObject({ kind: z.enum(['study', 'campaign']), id: z.int().positive() });
export type Subject = z.output<typeof subjectSchema>;

export const usualTitle = (name: string): string => `Potential storm surge: ${name}`;
