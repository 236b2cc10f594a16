/** Tracks as a table with a header, whose columns are found by name. */
import Papa from 'papaparse';
import { errorAtLine } from '../io/errors.ts';
import { HEAD_ROWS } from '../io/lines.ts';
import { UNCLOSED_QUOTE } from '../io/table.ts';
import { dateOrderIn, timesMeant } from '../io/written-time.ts';
import { BadRow, optional, SEASON, type StormHeading, type TrackRows, utcMs } from './track-rows.ts';

/** Gives a row's text in the first of these columns that the file has. */
export type Cell = (...names: string[]) => string | undefined;

export interface TableFormat {
  format: string;
  /** The header must have one name from each list. */
  columns: string[][];
  readRow(cell: Cell, rows: TrackRows, timeOf: typeof utcMs): void;
}

const plain = (heading: string): string => heading.trim().toLowerCase().replace(/[ -]/g, '_');
const unquoted = (cell: string): string => cell.trim().replace(/^'(.*)'$/, '$1');

/** A spreadsheet writes dates its own way. They are read where the file shows which number is the day. */
function timeReader(text: string): typeof utcMs {
  let dates: { order: ReturnType<typeof dateOrderIn> } | undefined;
  return (written = '') => {
    if (/^\d{4}/.test(written)) return utcMs(written);
    dates ??= { order: dateOrderIn(text) };
    const timesMs = timesMeant(written, dates.order);
    if (timesMs.length === 1) return timesMs[0];
    const fault = timesMs.length > 1 ? 'could be more than one date' : 'is not a time in UTC';
    throw new BadRow(`"${written.slice(0, 30)}" ${fault}. Write it with the year first`);
  };
}

/** Gives a reader of the table, where one of its first rows is this format's header. */
export function tableReader(
  name: string,
  text: string,
  { columns, readRow }: TableFormat,
): ((rows: TrackRows) => void) | undefined {
  const isHeader = (cells: string[]): boolean =>
    columns.every((names) => cells.some((cell) => names.includes(plain(unquoted(cell)))));
  const delimiter = [',', ';', '\t', '|'].find((delimiter) =>
    Papa.parse<string[]>(text.slice(0, 1e5), { delimiter, newline: '\n', preview: HEAD_ROWS }).data.some(isHeader),
  );
  if (!delimiter) return undefined;
  return (rows) => {
    const timeOf = timeReader(text);
    let header: Map<string, number> | undefined;
    let [line, width, headerLine] = [0, 0, 0];
    const step = ({ data, errors }: Papa.ParseStepResult<string[]>): void => {
      line++;
      if (errors.length > 0) throw errorAtLine(name, line, UNCLOSED_QUOTE);
      const [at, first] = [line, data[0].trim()];
      for (const cell of data) if (cell.includes('\n')) line += cell.split('\n').length - 1;
      if (first.startsWith('#') || data.every((cell) => !cell.trim())) return;
      if ((!header || header.has(plain(first))) && isHeader(data)) {
        const headings = data.map((cell) => plain(unquoted(cell)));
        header = new Map(headings.map((heading, column) => [heading, column]));
        const twice = headings.find((heading, column) => heading && header?.get(heading) !== column);
        if (twice) throw errorAtLine(name, at, `two columns are named ${twice}.`);
        [width, headerLine] = [headings.findLastIndex(Boolean) + 1, at];
        return;
      }
      const isUnits = at === headerLine + 1 && !data.some((cell) => /\d\d/.test(cell));
      if (!header || isUnits) return;
      const columnOf = header;
      rows.attempt(at, () => {
        if (data.length < width || data.slice(width).some((cell) => cell.trim()))
          throw new BadRow(`it has ${data.length} values under ${width} headings`);
        readRow(
          (...names) => {
            const column = columnOf.get(names.find((name) => columnOf.has(name)) ?? names[0]);
            return column === undefined ? undefined : unquoted(data[column]);
          },
          rows,
          timeOf,
        );
      });
    };
    Papa.parse<string[]>(text, { delimiter, newline: '\n', step });
  };
}

/** A storm with no id is known by its name and season. The basin NA is the North Atlantic, and no missing value. */
export function headingOf(id: string | undefined, cell: Cell): StormHeading {
  const [name, season, basin = ''] = [cell('name'), optional(cell('season'), SEASON), cell('basin')?.toUpperCase()];
  if (!id && !(id === undefined && name && season)) throw new BadRow('it names no storm');
  return {
    id: id ?? `${name}-${season}`,
    name,
    season,
    basin: /^(NA|SA|EP|WP|NI|SI|SP)$/.test(basin) ? basin : undefined,
  };
}
