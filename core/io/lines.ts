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
  const text = textOf(file);
  let last = text.length;
  while (last > 0 && ',;\t \r\n'.includes(text[last - 1])) last--;

  // One at a time, so that the work stops at the limit.
  const [ends, lines] = [/\r\n?|\n|$/g, [] as string[]];
  for (let from = 0; from < last; from = ends.lastIndex) {
    const { index: to } = ends.exec(text) as RegExpExecArray;
    if (lines.length === mostRows + HEAD_ROWS) throw overLimit(name, mostRows, 'rows');
    if (to - from > LIMITS.lineCharacters) {
      const cause = `it is longer than the limit of ${inFigures(LIMITS.lineCharacters)} characters.`;
      throw errorAtLine(name, lines.length + 1, cause);
    }
    lines.push(text.slice(from, to));
  }
  return lines.join('\n');
}
