/** Tables with a track in each row. */
import { InputError } from '../io/errors.ts';
import type { InputFile } from '../io/files.ts';
import { formatTable, type Row, Table } from '../io/table.ts';
import type { Track } from '../schema/results.ts';
import { INPUT_NAMES, inputsOf, TRACK_INPUTS } from '../schema/track-inputs.ts';

const NEEDED = INPUT_NAMES.filter((input) => !TRACK_INPUTS[input].optional).map((input) => TRACK_INPUTS[input].column);
const HEIGHT_COLUMNS = ['peak_m', 'height_m', 'surge_m'];

/** An input that a track need not have may be left empty. */
export function tracksOf(table: Table): Track[] {
  const columns = INPUT_NAMES.map((input) => ({
    input,
    ...TRACK_INPUTS[input],
    at: table[TRACK_INPUTS[input].optional ? 'column' : 'neededColumn'](TRACK_INPUTS[input].column),
  }));
  return table.rows.map((row) => {
    const given = columns.filter(({ at, optional }) => !optional || row.cells[at]);
    return Object.fromEntries(
      given.map(({ input, at, limits }) => [input, table.number(row, at, limits)]),
    ) as unknown as Track;
  });
}

export function readTracks(file: InputFile): Track[] {
  return tracksOf(Table.naming(file, NEEDED));
}

/** Undefined for no value, or for a model's code for dry, such as -99999. */
export function heightIn(table: Table, row: Row, column: number): number | undefined {
  const height = table.optionalNumber(row, column);
  return height !== undefined && /^-9{3,}(\.9*)?$/.test(String(height)) ? undefined : height;
}

/** Rows with no height, as of runs that were dry or failed, are left out. */
export function readHeights(file: InputFile): { track: Track; heightM: number }[] {
  const table = Table.naming(file, [...NEEDED, HEIGHT_COLUMNS]);
  const [tracks, column] = [tracksOf(table), table.column(...HEIGHT_COLUMNS)];
  const heights = table.rows.flatMap((row, at) => {
    const heightM = heightIn(table, row, column);
    return heightM === undefined ? [] : [{ track: tracks[at], heightM }];
  });
  if (heights.length < 5)
    throw new InputError(`${file.name} has ${heights.length} heights, and a prior needs at least 5.`);
  return heights;
}

export function formatHeights(rows: { track: Track; peakM: number | null }[]): string {
  const inputs = inputsOf(Object.assign({}, ...rows.map(({ track }) => track)));
  return formatTable(
    [...inputs.map((input) => TRACK_INPUTS[input].column), HEIGHT_COLUMNS[0]],
    rows.map(({ track, peakM }) => [...inputs.map((input) => track[input] ?? ''), peakM ?? '']),
  );
}
