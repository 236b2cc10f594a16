/** Reads tide gauges: a row for each gauge's peak, or a row for each of its readings. */
import { formatLonLat, type LonLat } from '../geo/sphere.ts';
import { errorAtLine, InputError } from '../io/errors.ts';
import type { InputFile } from '../io/files.ts';
import { LIMITS, overLimit } from '../io/limits.ts';
import { type Row, Table } from '../io/table.ts';
import { type DateOrder, dateOrderIn, timesMeant } from '../io/written-time.ts';
import { METRES_PER_RECORD_UNIT } from '../schema/extremes.ts';
import type { Reading } from '../schema/hindcast.ts';
import type { BestTrack } from '../winds/best-track.ts';
import { UNIT_WORDS, UNITS, unitsIn } from './level-unit.ts';

export interface Gauge extends LonLat {
  name: string;
  observedPeakM?: number;
  /** In order of time. */
  observed?: Reading[];
}

const inDegrees = (names: string[], side: string): string[] =>
  names.flatMap((name) => ['', 'deg', side, `deg${side}`].map((unit) => name + unit));
const [EAST, NORTH] = [inDegrees(['lon', 'longitude', 'long', 'lng'], 'e'), inDegrees(['lat', 'latitude'], 'n')];
const PEAK = ['observed_peak', 'obs_peak', 'peak'];
const LEVEL = ['observed', 'observed_level', 'level', 'water_level', 'surge', 'residual'];
const inUtc = (...names: string[]): string[] => names.flatMap((name) => [name, `${name} UTC`, `${name} GMT`]);
const [TIME, DATE] = [inUtc('time', 'date time', 'timestamp'), inUtc('date')];
const MISSING_CODE = /^[−-]?9{2,}([.,][09]*)?$/;
const LOCAL_TIME = /\b(local|lt|[a-z]{1,2}[sd]t|cet|(utc|gmt) ?[+−-] ?0?[1-9]\d*)\b/i;
const LEVELS_M = [-10, 20];

export const titleOf = ({ name, season, id }: BestTrack): string =>
  name === id ? id : `${name.toLowerCase().replace(/(^|[ -])\p{L}/gu, (first) => first.toUpperCase())} ${season}`;

/** "Ike", "Hurricane IKE (2008)" and "AL092008" all name one storm, and "Ike 1981" another. */
function isNamed(track: BestTrack, label: string): boolean {
  const wordsOf = (text: string): string[] => text.toLowerCase().match(/\p{L}+|\d+/gu) ?? [];
  const words = wordsOf(label);
  const years = [track.season, ...track.fixes.map(({ timeMs }) => new Date(timeMs).getUTCFullYear())];
  return (
    words.join('') === wordsOf(track.id).join('') ||
    (track.name !== '' &&
      wordsOf(track.name).every((word) => words.includes(word)) &&
      words.every((word) => !/^\d{4}$/.test(word) || years.includes(Number(word))))
  );
}

function stormsIn(table: Table): { labels: string[]; labelOf(row: Row): string } {
  const column = table.column('storm', 'storm name');
  const labelOf = ({ cells }: Row): string => cells[column] ?? '';
  return { labels: [...new Set(table.rows.map(labelOf))].filter(Boolean), labelOf };
}

function rowsOfStorm(
  file: InputFile,
  table: Table,
  track: BestTrack,
  called?: string,
): { rows: Row[]; notes: string[] } {
  const { labels, labelOf } = stormsIn(table);
  const own = labels.filter((label) => (called ? label.toLowerCase() === called.toLowerCase() : isNamed(track, label)));
  const doubts = (used: string[]): string[] =>
    used
      .filter((label) => !isNamed(track, label))
      .map((label) => `The gauges are for ${label}. Check that ${titleOf(track)} is that storm.`);
  if (labels.length < 2) return { rows: table.rows, notes: doubts(labels) };
  if (own.length === 0) {
    throw new InputError(
      `${file.name} has no rows for ${called ?? titleOf(track)}. Its storms are ${labels.slice(0, 20).join(', ')}. If it is one of those, say which with --gauge-storm.`,
    );
  }
  const blank = table.rows.find((row) => !labelOf(row));
  if (blank) throw errorAtLine(file.name, blank.line, 'the storm is empty, and the file holds several.');
  const wanted = new Set(own);
  const rows = table.rows.filter((row) => wanted.has(labelOf(row)));
  return {
    rows,
    notes: [
      `${rows.length} of the ${table.rows.length} rows of gauges are for ${own[0]}, and only they are used.`,
      ...doubts(own),
    ],
  };
}

/** Reads a column that has one of these names, in the unit that its heading or the row of units gives, or else metres. */
function levelReader(file: InputFile, table: Table, names: string[]): ((row: Row) => number | undefined) | undefined {
  const [found] = [...UNITS, undefined]
    .map((unit) => {
      const spellings = names.flatMap((name) => (unit ? UNIT_WORDS[unit].map((word) => name + word) : name));
      return { unit, column: table.column(...spellings) };
    })
    .filter(({ column }) => column >= 0);
  if (!found) return undefined;
  const { column } = found;
  const [heading, under] = [table.headings[column], table.units[column] ?? ''];
  const refuse = (cause: string): InputError => errorAtLine(file.name, table.headerLine, cause);
  const stated = new Set([...unitsIn(under), ...(found.unit ? [found.unit] : [])]);
  if (stated.size > 1) throw refuse(`${heading} has the unit ${under} under it.`);
  // Feet pass for metres, so any sign of them is enough to ask.
  if (stated.size === 0 && (/\p{L}/u.test(under) || unitsIn(table.title).some((unit) => unit !== 'm')))
    throw refuse(`the unit of ${heading} is in doubt. End that heading with _m, _cm, _mm or _ft.`);
  const [unit = 'm'] = stated;
  const metres = METRES_PER_RECORD_UNIT[unit];
  const range = LEVELS_M.map((limitM) => Math.round(limitM / metres));
  return (row) => {
    const cell = row.cells[column] ?? '';
    const isCode = MISSING_CODE.test(cell) && Math.abs(metres * table.number(row, column)) > 9;
    const level = isCode ? undefined : table.optionalNumber(row, column, range);
    return level === undefined ? undefined : metres * level;
  };
}

/** Where day and month could be either way round, the reading nearer to the storm is meant. */
export function timeNear({ fixes }: BestTrack, written: string, order?: DateOrder): number | undefined {
  const middleMs = (fixes[0].timeMs + fixes[fixes.length - 1].timeMs) / 2;
  return timesMeant(written, order).sort((a, b) => Math.abs(a - middleMs) - Math.abs(b - middleMs))[0];
}

export const TIME_FORM = 'a date and time in UTC, such as 2008-09-13 06:00';

function placeReader(table: Table): (row: Row) => LonLat {
  const [lon, lat] = [table.column(...EAST), table.column(...NORTH)];
  return (row) => ({ lon: table.number(row, lon, [-360, 360]), lat: table.number(row, lat, [-90, 90]) });
}

const gaugeTable = (file: InputFile): Table => Table.naming(file, [EAST, NORTH], LIMITS.gaugeRows);
const keyOf = ({ lon, lat }: LonLat): string => `${lon} ${lat}`;

function requireFew(file: InputFile, gauges: number): void {
  if (gauges > LIMITS.gauges) throw overLimit(file.name, LIMITS.gauges, 'gauges');
}

/** Where a file's gauges are, and the storms that it names, before any track is chosen. */
export function surveyGauges(file: InputFile): { places: LonLat[]; storms: string[] } {
  const table = gaugeTable(file);
  const places = new Map(table.rows.map(placeReader(table)).map((place) => [keyOf(place), place]));
  requireFew(file, places.size);
  return { places: [...places.values()], storms: stormsIn(table).labels };
}

export function readGauges(file: InputFile, track: BestTrack, called?: string): { gauges: Gauge[]; notes: string[] } {
  const table = gaugeTable(file);
  const { rows, notes } = rowsOfStorm(file, table, track, called);
  const placeOf = placeReader(table);
  const labels = ['name', 'station name', 'gauge', 'station', 'station id', 'id'].map((name) => table.column(name));
  const gaugeOf = (row: Row): Gauge => {
    const place = placeOf(row);
    return { name: labels.map((column) => row.cells[column]).find(Boolean) ?? formatLonLat(place), ...place };
  };
  const peakOf = levelReader(file, table, PEAK);
  if (peakOf) {
    requireFew(file, rows.length);
    return { gauges: rows.map((row) => ({ ...gaugeOf(row), observedPeakM: peakOf(row) })), notes };
  }

  const levelOf = levelReader(file, table, LEVEL);
  const clock = [table.column(...DATE), table.column(...TIME)].filter((column) => column >= 0);
  if (!levelOf || clock.length === 0) {
    const cause =
      'no column is named observed_peak_m. For series, give the columns time (in UTC) and observed_m instead.';
    throw errorAtLine(file.name, table.headerLine, cause);
  }
  const writtenIn = (cells: string[]): string => clock.map((column) => cells[column] ?? '').join(' ');
  const zone = LOCAL_TIME.exec(writtenIn(table.units));
  if (zone) throw errorAtLine(file.name, table.headerLine, `the times must be in UTC, not "${zone[0]}".`);
  const times = [...new Set(table.rows.map(({ cells }) => writtenIn(cells)))];
  const order = dateOrderIn(times.join('\n'));
  const timesMs = new Map(times.map((time) => [time, timeNear(track, time, order)]));
  const gauges = new Map<string, Gauge & { levelsM: Map<number, number> }>();
  for (const row of rows) {
    const [place, levelM] = [gaugeOf(row), levelOf(row)];
    const key = keyOf(place);
    const gauge = gauges.get(key) ?? { ...place, levelsM: new Map() };
    requireFew(file, gauges.set(key, gauge).size);
    const written = writtenIn(row.cells);
    const timeMs = timesMs.get(written);
    if (timeMs === undefined)
      throw errorAtLine(file.name, row.line, `the time must be ${TIME_FORM}, not "${written.slice(0, 40)}".`);
    if (levelM === undefined) continue;
    if ((gauge.levelsM.get(timeMs) ?? levelM) !== levelM)
      throw errorAtLine(file.name, row.line, `${gauge.name} already has another level at ${written}.`);
    gauge.levelsM.set(timeMs, levelM);
  }
  const withSeries = [...gauges.values()].map(({ levelsM, ...gauge }) => ({
    ...gauge,
    observed: [...levelsM].map(([timeMs, levelM]) => ({ timeMs, levelM })).sort((a, b) => a.timeMs - b.timeMs),
  }));
  return { gauges: withSeries, notes };
}
