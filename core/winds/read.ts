/** Reads a file of best tracks, whose format is told from its content, and picks a storm from it. */
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { errorAtLine, InputError, messageOf } from '../io/errors.ts';
import { type InputFile, readInput } from '../io/files.ts';
import { LIMITS, overLimit, requireAtMostMb } from '../io/limits.ts';
import { HEAD_ROWS, linesOf } from '../io/lines.ts';
import { isNetcdf, startsAsNetcdf, withNetcdf } from '../io/netcdf.ts';
import { readAtcf } from './atcf.ts';
import { type BestTrack, type TrackFile, trackLabel } from './best-track.ts';
import { readExtendedBestTrack } from './extended-best-track.ts';
import { FIXES_CSV } from './fixes-csv.ts';
import { readHurdat } from './hurdat.ts';
import { IBTRACS_CSV, readIbtracsNetcdf } from './ibtracs.ts';
import { cellsOf, TrackRows } from './track-rows.ts';
import { tableReader } from './track-table.ts';

/** The signs are sought in the first rows, with their cells trimmed and parted by commas. */
const LINE_FORMATS = [
  { format: 'ATCF b-deck', sign: /^[A-Z]{2},\d+,\d{10},\d*,BEST,/im, read: readAtcf },
  { format: 'HURDAT2', sign: /^[A-Z]{2}\d{6},.*\n[,\n]*\d{8},/im, read: readHurdat },
  { format: 'Extended Best Track', sign: /^[A-Z]{2}\d{4,6} .* \d{6} \d{4} /im, read: readExtendedBestTrack },
];

export function readUnpacked(path: string): InputFile {
  const advice = 'Use one basin, or fewer years.';
  requireAtMostMb(path, LIMITS.trackMb, advice);
  const { name, bytes } = readInput(path);
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return { name, bytes };
  try {
    const maxOutputLength = Math.min(1e6 * LIMITS.trackMb, LIMITS.timesGzipped * bytes.length);
    return { name, bytes: gunzipSync(bytes, { maxOutputLength }) };
  } catch (error) {
    throw error instanceof RangeError
      ? overLimit(path, LIMITS.trackMb, `MB unpacked, or ${LIMITS.timesGzipped} times its packed size`, advice)
      : new InputError(`${path} is damaged or cut short: ${messageOf(error)}.`);
  }
}

export const trackText = (file: InputFile): string => linesOf(file, LIMITS.trackMb, LIMITS.trackRows);

/** The NetCDF reader needs a path, so a gzipped file is unpacked to one. */
async function readNetcdf({ name, bytes }: InputFile, rows: TrackRows): Promise<string> {
  const read = (path: string) => withNetcdf(path, (variables) => readIbtracsNetcdf(name, variables, rows));
  if (isNetcdf(name)) await read(name);
  else {
    const folder = mkdtempSync(join(tmpdir(), 'highwater-'));
    try {
      writeFileSync(join(folder, basename(name)), bytes);
      await read(join(folder, basename(name)));
    } finally {
      rmSync(folder, { recursive: true });
    }
  }
  return 'IBTrACS NetCDF';
}

function readText(file: InputFile, rows: TrackRows): string {
  const text = trackText(file);
  const head = text
    .split('\n', HEAD_ROWS)
    .map((line) => cellsOf(line).join())
    .join('\n');
  const lines = LINE_FORMATS.find(({ sign }) => sign.test(head));
  if (lines) {
    lines.read(text, rows);
    return lines.format;
  }
  for (const table of [FIXES_CSV, IBTRACS_CSV]) {
    const read = tableReader(file.name, text, table);
    if (!read) continue;
    read(rows);
    return table.format;
  }
  throw new InputError(
    `${file.name} is not a track file. It must be IBTrACS (CSV or NetCDF), HURDAT2, an ATCF b-deck, the Extended Best Track, ` +
      'or a table of fixes with the columns storm_id, time_utc, lon and lat, in UTF-8 text.',
  );
}

export const readTrackFile = async (path: string): Promise<TrackFile> => tracksIn(readUnpacked(path));

export async function tracksIn(file: InputFile): Promise<TrackFile> {
  const [path, rows] = [file.name, new TrackRows(file.name)];
  const format = startsAsNetcdf(file.bytes) ? await readNetcdf(file, rows) : readText(file, rows);
  const [tracks, [bad]] = [rows.tracks(), rows.badRows];
  if (tracks.length === 0)
    throw bad
      ? errorAtLine(path, bad.line, `${bad.cause}. No row of the file can be read.`)
      : new InputError(`${path} holds no fixes.`);
  return { name: basename(path), format, tracks, badRows: rows.badRows };
}

function listed(tracks: BestTrack[]): string {
  const labels = tracks.slice(-8).map(trackLabel).join(', ');
  return tracks.length > 8 ? `${labels} and ${tracks.length - 8} more` : labels;
}

/** `wanted` is an id, or a name with or without a year: "AL122005", "Katrina" or "Katrina 2005". */
export function chooseTrack({ name: file, tracks }: Pick<TrackFile, 'name' | 'tracks'>, wanted?: string): BestTrack {
  const words = wanted?.trim().toUpperCase();
  if (!words) {
    if (tracks.length === 1) return tracks[0];
    throw new InputError(
      `${file} holds ${tracks.length} storms. Choose one by its id, or by its name and year: ${listed(tracks)}.`,
    );
  }
  const byId = tracks.find(({ id }) => id.toUpperCase() === words);
  if (byId) return byId;
  const [, name, year] = /^(.*?)(?:[\s,_-]*(\d{4}))?$/s.exec(words) as string[];
  const named = tracks.filter((track) => track.name.toUpperCase() === name);
  const found = named.filter(({ season }) => !year || season === Number(year));
  if (found.length === 1) return found[0];
  throw new InputError(
    found.length > 1
      ? `${file} holds ${found.length} storms called "${wanted}". Add the year, or give the id: ${listed(found)}.`
      : `${file} holds no storm "${wanted}". It has ${listed(named.length > 0 ? named : tracks)}.`,
  );
}
