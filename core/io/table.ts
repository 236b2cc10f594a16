/** Tables of numbers, as people and spreadsheets save them. */

import Papa from 'papaparse';
import { doubtfulMark, isMissing, isNumber, toNumber } from './cells.ts';
import { errorAtLine, InputError } from './errors.ts';
import type { InputFile } from './files.ts';
import { readInput } from './files.ts';
import { LIMITS, overLimit, requireAtMostMb } from './limits.ts';
import { HEAD_ROWS, linesOf } from './lines.ts';

export interface Row {
  line: number;
  cells: string[];
}

interface Layout {
  /** The index of the header in the first rows of a file, or -1. */
  headerAmong(rows: Row[]): number;
  /** What that looks for, in words. */
  wanted: string;
  /** Where this holds for the header, the table has none and starts there. */
  isData?(row: Row): boolean;
  mostRows?: number;
}

const DELIMITERS = [',', ';', '\t', '|', ' '];
const HEAD_CHARACTERS = HEAD_ROWS * 20_000;
export const UNCLOSED_QUOTE = 'a quotation mark is not closed at the end of its cell.';

/** "Bearing (deg)", "BEARING_DEG" and "bearing deg" are one name. */
const plain = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

/** A row that is `unclosed` has swallowed those after it. */
function parse(text: string, delimiter: string, preview = 0): { rows: Row[]; unclosed?: Row } {
  const { data, errors } = Papa.parse<string[]>(text, { delimiter, newline: '\n', preview });
  let line = 1;
  const rows = data.map((cells) => {
    const row = { line: line++, cells: cells.map((cell) => cell.trim()).filter((cell) => cell || delimiter !== ' ') };
    for (const cell of cells) if (cell.includes('\n')) line += cell.split('\n').length - 1;
    return row;
  });
  return { rows, unclosed: rows[errors[0]?.row ?? -1] };
}

/** A spreadsheet's #DIV/0! or #N/A is no remark, but a value that went wrong. */
export const isRemark = ({ cells }: Row): boolean => !cells.some(Boolean) || /^#(?![A-Z/0]+[!?]$|N\/A$)/.test(cells[0]);

/** Leaves out remarks and repeats of the header. "#3" in a column of names is a name. */
function bodyOf(header: Row, below: Row[]): Row[] {
  const startsWithNames = !below.some(({ cells }) => /^[+−-]?\.?\d/.test(cells[0] ?? ''));
  const isNumbered = ({ cells }: Row): boolean =>
    startsWithNames && cells.length === header.cells.length && /^#\d/.test(cells[0]);
  const isHeader = ({ cells }: Row): boolean =>
    cells.length === header.cells.length && cells.every((cell, column) => cell === header.cells[column]);
  return below.filter((row) => (!isRemark(row) || isNumbered(row)) && !isHeader(row));
}

/** Over numbers, it has no figure but for a power, as in "m s-1". */
function isUnits({ cells }: Row, next: Row): boolean {
  const hasFigure = (cell: string): boolean => /\p{Nd}/u.test(cell.replace(/-[1-3]|(navd|ngvd) ?\d\d/gi, ''));
  return cells.every((cell, column) => !isNumber(cell) && !(hasFigure(cell) && isNumber(next.cells[column])));
}

/** A file too large for a table is refused before it is read. */
export function readTableFile(path: string): InputFile {
  requireAtMostMb(path, LIMITS.tableMb);
  return readInput(path);
}

/** The rows under a header. Rows above it, blank rows, a row of units and a total are left out. */
export class Table {
  /** What is written above the header. */
  readonly title: string;
  readonly headings: string[];
  /** The row of units, where there is one. */
  readonly units: string[] = [];
  rows: Row[];
  readonly headerLine: number;
  private readonly name: string;
  private readonly delimiter: string;
  private decimalMarks?: Set<string>;

  constructor(file: InputFile, { headerAmong, wanted, isData, mostRows = LIMITS.rows }: Layout) {
    const text = linesOf(file, LIMITS.tableMb, mostRows);
    const headerWith = (delimiter: string): number =>
      headerAmong(parse(text.slice(0, HEAD_CHARACTERS), delimiter, HEAD_ROWS).rows);
    const delimiter = DELIMITERS.find((candidate) => headerWith(candidate) >= 0);
    if (!delimiter) throw new InputError(`${file.name}: no header row ${wanted}. It must be a table in UTF-8 text.`);
    const { rows: all, unclosed } = parse(text, delimiter);
    if (unclosed) throw errorAtLine(file.name, unclosed.line, UNCLOSED_QUOTE);

    const at = headerWith(delimiter);
    const hasHeader = !isData?.(all[at]);
    const header = {
      ...all[at],
      cells: all[at].cells.map((cell, column) => (hasHeader ? cell : `column ${column + 1}`)),
    };
    const rows = bodyOf(header, all.slice(hasHeader ? at + 1 : at));
    if (rows.length > 1 && isUnits(rows[0], rows[1])) this.units = rows.splice(0, 1)[0].cells;
    if (rows.length > 1 && /^(grand )?(totals?|sum|mean|average):?$/i.test(rows[rows.length - 1].cells[0])) rows.pop();
    if (rows.length === 0) throw errorAtLine(file.name, header.line, 'there are no rows under the header.');
    if (rows.length > mostRows) throw overLimit(file.name, mostRows, 'rows');
    const reaches = (row: Row, column: number): boolean => row.cells.findLastIndex(Boolean) >= column;
    const long = rows.find((row) => reaches(row, header.cells.length));
    if (long) {
      const cause = `${long.cells.length} values under ${header.cells.length} headings. Is a decimal comma splitting a number?`;
      throw errorAtLine(file.name, long.line, cause);
    }
    if ([all[at], ...rows].some((row) => reaches(row, LIMITS.columns)))
      throw overLimit(file.name, LIMITS.columns, 'columns');
    this.name = file.name;
    this.delimiter = delimiter;
    this.title = all
      .slice(0, at)
      .flatMap(({ cells }) => cells)
      .join(' ');
    this.headerLine = header.line;
    this.headings = header.cells.slice(0, LIMITS.columns);
    this.rows = rows;
  }

  /** The header is the first row that names every one of these columns. A column may be a list of names for it. */
  static naming(file: InputFile, columns: readonly (string | string[])[], mostRows?: number): Table {
    const names = columns.map((column) => [column].flat());
    const isHeader = ({ cells }: Row): boolean => {
      const headings = new Set(cells.map(plain));
      return names.every((spellings) => spellings.some((name) => headings.has(plain(name))));
    };
    const wanted = `names the columns ${names.map(([name]) => name).join(', ')}`;
    return new Table(file, { headerAmong: (rows) => rows.findIndex(isHeader), wanted, mostRows });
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
    return new Table(file, { headerAmong, wanted: 'names two or more columns of numbers' });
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
    return this.rows.some(({ cells }) => isNumber(cells[column]));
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
    if (this.mayBeGrouped(cell))
      throw errorAtLine(this.name, line, `${cell} is ambiguous. Save ${heading} with no thousands separator.`);
    if (value < min || value > max)
      throw errorAtLine(this.name, line, `${heading} must be from ${min} to ${max}, not ${value}.`);
    return value;
  }

  /** The same, or undefined where the cell is empty or says that there is no value. */
  optionalNumber(row: Row, column: number, range?: readonly number[]): number | undefined {
    return isMissing(row.cells[column]) ? undefined : this.number(row, column, range);
  }

  /** 1,250 is 1.25, unless the table shows only the other mark to be its decimal one. */
  private mayBeGrouped(cell: string): boolean {
    const mark = doubtfulMark(cell);
    if (!mark) return false;
    if (!this.decimalMarks) {
      this.decimalMarks = new Set(this.delimiter === ',' ? '.' : '');
      for (const { cells } of this.rows)
        for (const each of cells)
          for (const own of '.,')
            if (each.includes(own) && isNumber(each) && !doubtfulMark(each)) this.decimalMarks.add(own);
    }
    return this.decimalMarks.size > 0 && !this.decimalMarks.has(mark);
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
