/** Tables of numbers, as people and spreadsheets save them. */
import Papa from 'papaparse';
import { errorAtLine, InputError } from './errors.ts';
import { type InputFile, textOf } from './files.ts';

export interface TableRow<Column extends string> {
  line: number;
  values: Record<Column, number>;
}

const DELIMITERS = [',', ';', '\t', '|', ' '];
export const MAX_TABLE_ROWS = 100_000;

/** "Bearing (deg)", "BEARING_DEG" and "bearing deg" are one name. */
const plain = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

function parse(text: string, delimiter: string, preview = 0): { line: number; cells: string[] }[] {
  let line = 1;
  return Papa.parse<string[]>(text, { delimiter, newline: '\n', preview }).data.map((cells) => {
    const row = { line, cells: cells.map((cell) => cell.trim()).filter((cell) => cell || delimiter !== ' ') };
    line += cells.join('').split('\n').length;
    return row;
  });
}

/** A comma is a decimal mark: no number in these tables reaches the thousands that it could otherwise group. */
function toNumber(cell: string): number {
  const text = cell.replace('−', '-').replace(',', '.');
  return /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text) ? Number(text) : Number.NaN;
}

/** The header is the first row that names every wanted column. Rows above it, blank rows, units, a total and other columns are ignored. */
export function readTable<Column extends string>(file: InputFile, columns: readonly Column[]): TableRow<Column>[] {
  const text = textOf(file).replace(/\r\n?/g, '\n');
  const isHeader = ({ cells }: { cells: string[] }): boolean =>
    columns.every((column) => cells.some((cell) => plain(cell) === plain(column)));
  const delimiter = DELIMITERS.find((candidate) => parse(text, candidate, 50).some(isHeader));
  if (!delimiter)
    throw new InputError(
      `${file.name}: no header row names the columns ${columns.join(', ')}. It must be a table in UTF-8 text.`,
    );

  const rows = parse(text, delimiter, MAX_TABLE_ROWS + 52);
  const header = rows.find(isHeader) as (typeof rows)[number];
  const names = header.cells.map(plain);
  const twice = columns.find((column) => names.indexOf(plain(column)) !== names.lastIndexOf(plain(column)));
  if (twice) throw errorAtLine(file.name, header.line, `two columns are named ${twice}.`);
  const body = rows.filter(
    (row) => row.line > header.line && row.cells.some(Boolean) && !row.cells[0].startsWith('#') && !isHeader(row),
  );
  const cellsOf = (row: (typeof rows)[number]): string[] =>
    columns.map((column) => row.cells[names.indexOf(plain(column))] ?? '');
  if (body.length > 1 && cellsOf(body[0]).every((cell) => /^\D+(-1)?\D*$/.test(cell))) body.shift(); // A row of units.
  if (body.length > 1 && /^(grand )?(totals?|sum|mean|average):?$/i.test(body[body.length - 1].cells[0])) body.pop();
  if (body.length === 0) throw errorAtLine(file.name, header.line, 'there are no rows under the header.');
  if (rows.length > MAX_TABLE_ROWS + 51)
    throw new InputError(`${file.name} has more than the limit of ${MAX_TABLE_ROWS} rows.`);

  return body.map(({ line, cells }) => {
    if (cells.slice(names.length).some(Boolean)) {
      throw errorAtLine(
        file.name,
        line,
        `${cells.length} values under ${names.length} headings. Is a decimal comma splitting a number?`,
      );
    }
    const entries = columns.map((column) => {
      const cell = cells[names.indexOf(plain(column))] ?? '';
      if (!Number.isFinite(toNumber(cell)))
        throw errorAtLine(
          file.name,
          line,
          `${column} ${cell ? `must be a number, not "${cell.slice(0, 30)}"` : 'is empty'}.`,
        );
      return [column, toNumber(cell)];
    });
    return { line, values: Object.fromEntries(entries) as Record<Column, number> };
  });
}

/** NaN, which is dry, becomes an empty cell. Text that a spreadsheet would take for a formula is escaped. */
export function formatTable(columns: string[], rows: (number | string)[][]): string {
  const data = rows.map((row) => row.map((cell) => (Number.isNaN(cell) ? '' : cell)));
  return `${Papa.unparse({ fields: columns, data }, { newline: '\n', escapeFormulae: true })}\n`;
}
