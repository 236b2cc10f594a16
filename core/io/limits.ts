/** The most that a file may hold. docs/files.md lists these. */
import { statSync } from 'node:fs';
import { InputError } from './errors.ts';
import { onFile } from './files.ts';

export const LIMITS = {
  nodes: 8_000_000,
  elements: 16_000_000,
  /** Of a grid, or of one read from a NetCDF variable. */
  cells: 150_000_000,
  /** Packed values for each byte of their file. Deflate packs about half as many at its best. */
  cellsPerByte: 2000,
  tableMb: 100,
  rows: 100_000,
  columns: 500,
  lineCharacters: 50_000,
  annualMaxima: 10_000,
  gauges: 5000,
  gaugeRows: 1_000_000,
  /** The whole of IBTrACS as CSV is about 330 MB, and no string can be much longer than this. */
  trackMb: 500,
  trackRows: 2_000_000,
  timesGzipped: 200,
  stormFixes: 5000,
  stormDays: 366,
  deckMb: 50,
  spinUpDays: 366,
  stations: 100_000,
  stationValues: 50_000_000,
  documentMb: 10,
  documentDepth: 20,
} as const;

export const inFigures = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ',');

export function overLimit(name: string, limit: number, things: string, advice = ''): InputError {
  return new InputError(`${name} has more than the limit of ${inFigures(limit)} ${things}.${advice && ` ${advice}`}`);
}

export function requireAtMostMb(path: string, limit: number, advice = ''): void {
  if (onFile(path, 'read', () => statSync(path).size) > 1e6 * limit) throw overLimit(path, limit, 'MB', advice);
}

/** Refuses a packed grid whose header claims too much, before anything is allocated for it. */
export function requireCellsFit(name: string, cells: number, fileBytes: number): void {
  if (cells > LIMITS.cells) throw overLimit(name, LIMITS.cells, 'values', 'Cut out a region.');
  if (!(cells <= LIMITS.cellsPerByte * fileBytes))
    throw new InputError(`${name} claims ${inFigures(cells)} values, far more than the file can hold.`);
}
