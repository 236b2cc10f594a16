/** A file as lines of text. */
import { errorAtLine } from './errors.ts';
import { type InputFile, textOf } from './files.ts';
import { inFigures, LIMITS, overLimit } from './limits.ts';

/** Titles, a header and remarks are not counted against a limit of rows. */
export const HEAD_ROWS = 50;

/** Lines end in LF. The empty rows that a spreadsheet leaves at the end are cut off. */
export function linesOf(file: InputFile, mostMb: number, mostRows: number): string {
  const { name, bytes } = file;
  if (bytes.length > 1e6 * mostMb) throw overLimit(name, mostMb, 'MB');
  const whole = textOf(file);
  let last = whole.length;
  while (last > 0 && ',;\t \r\n'.includes(whole[last - 1])) last--;

  // Lines are counted before their ends are rewritten, so that the work stops at the limit.
  const ends = /\r\n?|\n|$/g;
  let to = 0;
  for (let from = 0, line = 1; from < last; from = ends.lastIndex, line++) {
    to = (ends.exec(whole) as RegExpExecArray).index;
    if (line > mostRows + HEAD_ROWS) throw overLimit(name, mostRows, 'rows');
    if (to - from > LIMITS.lineCharacters)
      throw errorAtLine(name, line, `it is longer than the limit of ${inFigures(LIMITS.lineCharacters)} characters.`);
  }
  return whole.slice(0, to).replace(/\r\n?/g, '\n');
}
