/** Finding the years, the levels and their unit in a table of annual maxima, whatever its headings. */
import { isNumber } from '../io/cells.ts';
import { errorAtLine } from '../io/errors.ts';
import type { InputFile } from '../io/files.ts';
import { LIMITS } from '../io/limits.ts';
import { isRemark, type Row, Table } from '../io/table.ts';
import { unitsIn, wordsOf } from './level-unit.ts';

/** "about 0.6" at the top of a column is a bad level, not a heading. */
const SPOILT_NUMBER = /\p{Nd}[.,．]\p{Nd}/u;

/** Of a year, a date with a four-figure year, or a season such as 1998/99. */
function calendarYear(cell = ''): number | undefined {
  const match = /^(?:\d\d?[-/.]\w{1,3}[-/.])?(1[6-9]\d\d|2[0-2]\d\d)(?:\.0+|[-/–]\d.*|[ T]\d\d?:.*)?$/.exec(cell);
  return match ? Number(match[1]) : undefined;
}

const isValue = (cell: string): boolean => isNumber(cell) || calendarYear(cell) !== undefined;
const hasValue = ({ cells }: Row): boolean => cells.some(isValue);
const filled = ({ cells }: Row): number => cells.filter(Boolean).length;

/** The header of the rows that have at least `width` values, or else the first of them, or -1. */
function topOf(rows: Row[], width: 1 | 2): number {
  const first = rows.findIndex((row) => !isRemark(row) && row.cells.filter(isValue).length >= width);
  if (first < 0) return -1;
  const body = rows.slice(first).filter((row) => !isRemark(row) && hasValue(row));
  if (width === 1 && body.some((row) => filled(row) > 1)) return -1;
  const last = rows[first].cells.findLastIndex(isValue);
  const [nearest, next] = rows
    .slice(0, first)
    .filter((row) => !hasValue(row) && filled(row) >= Math.min(width, unitsIn(row.cells.join()).length ? 1 : 2))
    .filter(({ cells }) => cells[last] && !SPOILT_NUMBER.test(cells[last]))
    .reverse();
  const isUnits = nearest?.cells.some((cell) => wordsOf(cell).length === 1 && unitsIn(cell).length > 0);
  if (nearest) return rows.indexOf(isUnits && next && width === 2 ? next : nearest);
  return width === 1 || rows[first].cells.some(calendarYear) ? first : -1;
}

export interface MaximaTable {
  table: Table;
  levelColumn: number;
  yearOf?: (row: Row) => number;
}

export function maximaTable(file: InputFile): MaximaTable {
  const headerAmong = (rows: Row[]): number => (topOf(rows, 2) >= 0 ? topOf(rows, 2) : topOf(rows, 1));
  const table = new Table(file, {
    headerAmong,
    wanted: 'has years and levels, or one column of levels, under it',
    isData: hasValue,
    mostRows: LIMITS.annualMaxima,
  });
  const { headings, rows } = table;
  const refuse = (cause: string): Error => errorAtLine(file.name, table.headerLine, cause);
  const mostly = (column: number, holds: (cell: string, at: number) => unknown): boolean =>
    rows.filter(({ cells }, at) => holds(cells[column] ?? '', at)).length > rows.length / 2;
  const counts = (column: number): boolean =>
    mostly(column, (cell, at) => Math.abs(Number(cell) - Number(rows[at + 1]?.cells[column])) === 1);
  const named = (columns: number[], name: RegExp): number[] => columns.filter((column) => name.test(headings[column]));

  const all = [...headings.keys()].filter((column) => rows.some(({ cells }) => isValue(cells[column] ?? '')));
  const dated = all.filter((column) => mostly(column, calendarYear));
  const yearColumn =
    all.length < 2
      ? undefined
      : [named(all, /^(years?|yr|yyyy)$/i), dated.filter(counts), dated, all.filter(counts)].find(
          (columns) => columns.length === 1,
        )?.[0];
  if (all.length > 1 && yearColumn === undefined)
    throw refuse('the years cannot be told apart. Name their column "year".');

  const others = all.filter((column) => column !== yearColumn && table.hasNumbers(column) && !counts(column));
  if (others.length === 0) throw refuse('there is no column of levels.');
  const levelColumn = [others, named(others, /^level/i), named(others, /level|max|height|peak|surge|elev/i)].find(
    (columns) => columns.length === 1,
  )?.[0];
  if (levelColumn === undefined) {
    const names = others.map((column) => `"${headings[column]}"`).join(', ');
    throw refuse(`the levels could be any of ${names}. Keep only one of these columns.`);
  }
  if (yearColumn === undefined) return { table, levelColumn };

  const yearOf = (row: Row): number => {
    const year = calendarYear(row.cells[yearColumn]) ?? table.number(row, yearColumn, [0, 100_000]);
    if (!Number.isInteger(year)) throw errorAtLine(file.name, row.line, `${year} is not a whole year.`);
    return year;
  };
  return { table, levelColumn, yearOf };
}
