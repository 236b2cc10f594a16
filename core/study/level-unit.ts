/** The unit of a table's water levels, from the words around them. */
import type { RecordUnit } from '../schema/extremes.ts';

export const UNIT_WORDS: Record<RecordUnit, string[]> = {
  m: ['m', 'metre', 'metres', 'meter', 'meters'],
  cm: ['cm', 'centimetre', 'centimetres', 'centimeter', 'centimeters'],
  mm: ['mm', 'millimetre', 'millimetres', 'millimeter', 'millimeters'],
  ft: ['ft', 'feet', 'foot'],
};
export const UNITS = Object.keys(UNIT_WORDS) as RecordUnit[];

export const wordsOf = (text: string): string[] =>
  text
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .toLowerCase()
    .match(/\p{L}+/gu) ?? [];

export function unitsIn(text: string): RecordUnit[] {
  const words = new Set(wordsOf(text));
  return UNITS.filter((unit) => UNIT_WORDS[unit].some((word) => words.has(word)));
}
