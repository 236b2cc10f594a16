/** Tables of numbers, as people and spreadsheets save them. */
import Papa from 'papaparse';
import { errorAtLine, InputError } from './errors.ts';
import { type InputFile, textOf } from './files.ts';

export interface Row {
  line: number;
  cells: string[];
}

const DELIMITERS = [',', ';', '\t', '|', ' '];
export const MAX_TABLE_ROWS = 100_000;

/** "Bearing (deg)", "BEARING_DEG" and "bearing deg" are one name. */
const plain = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

function parse(text: string, delimiter: string, preview = 0): Row[] {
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

export const isNumber = (cell: string): boolean => Number.isFinite(toNumber(cell));
export /** A spreadsheet's #DIV/0! or #N/A is no remark, but a value that went wrong. */
const isRemark = ({ cells }: Row): boolean => !cells.some(Boolean) || /^#(?![A-Z/0]+[!?]$|N\/A$)/.test(cells[0]);

/** The rows under a header. Rows above it, blank rows, a row of units and a total are left out. */
export class Table {
  readonly headings: string[];
  /** The row of units, where there is one. */
  readonly units: string[] = [];
  rows: Row[];
  private readonly name: string;
  readonly headerLine: number;

  /**
   * `headerAmong` gives the index of the header in the first rows of a file, or -1. `wanted` says what it looks for.
   * Where `isData` holds for that row, the table has no header and starts there.
   */
  constructor(file: InputFile, headerAmong: (rows: Row[]) => number, wanted: string, isData = (_: Row) => false) {
    const text = textOf(file).replace(/\r\n?/g, '\n');
    const headerWith = (delimiter: string): number => headerAmong(parse(text, delimiter, 50));
    const delimiter = DELIMITERS.find((candidate) => headerWith(candidate) >= 0);
    if (!delimiter) throw new InputError(`${file.name}: no header row ${wanted}. It must be a table in UTF-8 text.`);
    const all = parse(text, delimiter, MAX_TABLE_ROWS + 52);
    if (all.length > MAX_TABLE_ROWS + 51)
      throw new InputError(`${file.name} has more than the limit of ${MAX_TABLE_ROWS} rows.`);

    const [top, ...below] = all.slice(headerWith(delimiter));
    const header = isData(top) ? { ...top, cells: top.cells.map((_, column) => `column ${column + 1}`) } : top;
    if (header !== top) below.unshift(top);
    const rows = below.filter((row) => !isRemark(row) && row.cells.join() !== header.cells.join());
    const isUnit = (cell: string, column: number): boolean =>
      !isNumber(rows[1].cells[column] ?? '') || /^(\P{Nd}+(-[1-3])?\P{Nd}*)?$/u.test(cell);
    if (rows.length > 1 && rows[0].cells.every(isUnit)) this.units = rows.splice(0, 1)[0].cells;
    if (rows.length > 1 && /^(grand )?(totals?|sum|mean|average):?$/i.test(rows[rows.length - 1].cells[0])) rows.pop();
    if (rows.length === 0) throw errorAtLine(file.name, header.line, 'there are no rows under the header.');
    const long = rows.find(({ cells }) => cells.slice(header.cells.length).some(Boolean));
    if (long) {
      const cause = `${long.cells.length} values under ${header.cells.length} headings. Is a decimal comma splitting a number?`;
      throw errorAtLine(file.name, long.line, cause);
    }
    this.name = file.name;
    this.headerLine = header.line;
    this.headings = header.cells;
    this.rows = rows;
  }

  /** The header is the first row that names every one of these columns. A column may be a list of names for it. */
  static naming(file: InputFile, columns: readonly (string | string[])[]): Table {
    const names = columns.map((column) => [column].flat());
    const isHeader = ({ cells }: Row): boolean =>
      names.every((spellings) => cells.some((cell) => spellings.some((name) => plain(cell) === plain(name))));
    return new Table(
      file,
      (rows) => rows.findIndex(isHeader),
      `names the columns ${names.map(([name]) => name).join(', ')}`,
    );
  }

  /** The header is the last row, before the first of numbers, that names at least two columns and is not one of units. */
  static ofAnyColumns(file: InputFile): Table {
    const headerAmong = (rows: Row[]): number => {
      const first = rows.findIndex((row) => !isRemark(row) && row.cells.filter(isNumber).length > 1);
      const width = rows[first]?.cells.findLastIndex(Boolean);
      const isHeading = ({ cells }: Row): boolean =>
        cells.findLastIndex(Boolean) >= (width as number) && cells.filter(Boolean).length > 1;
      const last = rows.slice(0, Math.max(first, 0)).findLastIndex(isHeading);
      return last > 0 && isHeading(rows[last - 1]) && rows[last].cells.every((cell) => cell.length < 9)
        ? last - 1
        : last;
    };
    return new Table(file, headerAmong, 'names two or more columns of numbers');
  }

  /** The index of the column with one of these names, or -1. */
  column(...names: string[]): number {
    const matches = this.headings.map((heading) => names.some((name) => plain(name) === plain(heading)));
    if (matches.indexOf(true) !== matches.lastIndexOf(true))
      throw errorAtLine(this.name, this.headerLine, `two columns are named ${names[0]}.`);
    return matches.indexOf(true);
  }

  /** The same, for a column that must be there. */
  neededColumn(...names: string[]): number {
    const column = this.column(...names);
    if (column < 0) throw errorAtLine(this.name, this.headerLine, `no column is named ${names[0]}.`);
    return column;
  }

  hasNumbers(column: number): boolean {
    return this.rows.some(({ cells }) => isNumber(cells[column] ?? ''));
  }

  number({ line, cells }: Row, column: number, [min, max]: readonly number[] = [-Infinity, Infinity]): number {
    const [cell = '', heading] = [cells[column], this.headings[column]];
    const value = toNumber(cell);
    if (!Number.isFinite(value))
      throw errorAtLine(
        this.name,
        line,
        `${heading} ${cell ? `must be a number, not "${cell.slice(0, 30)}"` : 'is empty'}.`,
      );
    if (value < min || value > max)
      throw errorAtLine(this.name, line, `${heading} must be from ${min} to ${max}, not ${value}.`);
    return value;
  }
}

/** To a tenth of a millimetre, for a level. */
export function rounded(value: number): number {
  return Math.round(value * 1e4) / 1e4;
}

/** NaN, which is dry, becomes an empty cell. Text that a spreadsheet would take for a formula is escaped. */
export function formatTable(columns: string[], rows: (number | string)[][]): string {
  const data = rows.map((row) => row.map((cell) => (Number.isNaN(cell) ? '' : cell)));
  return `${Papa.unparse({ fields: columns, data }, { newline: '\n', escapeFormulae: /^[=+\-@\t\r]/ })}\n`;
}
