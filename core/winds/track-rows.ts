/** What the readers of track files share: checked values, and rows gathered into storms. */
import { type LonLat, lonNear, wrapDeg } from '../geo/sphere.ts';
import { isMissing, toNumber } from '../io/cells.ts';
import { LIMITS, overLimit } from '../io/limits.ts';
import {
  type BestTrack,
  type Fix,
  HOUR_MS,
  KM_PER_NMI,
  MPS_PER_KNOT,
  type Quadrants,
  type TrackFile,
} from './best-track.ts';

/** Leaves one row out. It is no Error, since a file may have very many and a stack trace is slow. */
export class BadRow {
  readonly cause: string;
  constructor(cause: string) {
    this.cause = cause;
  }
}

/** `missing` holds the column's own codes for no value. `scale` leads from the file's unit to ours. */
export interface Quantity {
  name: string;
  range: [number, number];
  missing: number[];
  scale: number;
}

export const NO_VALUE = [-99, -999, -9999];
const quantity = (name: string, range: [number, number], missing: number[], scale = 1): Quantity => ({
  name,
  range,
  missing,
  scale,
});

export const LAT = quantity('the latitude', [-90, 90], []);
export const LON = quantity('the longitude', [-360, 360], []);
export const SEASON = quantity('the season', [1000, 9999], []);
export const WIND_KNOTS = quantity('the wind in knots', [1, 250], [0, ...NO_VALUE], MPS_PER_KNOT);
export const CENTRAL_HPA = quantity('the central pressure in hPa', [800, 1050], [0, 9999, ...NO_VALUE]);
export const OUTER_HPA = quantity('the outer isobar in hPa', [900, 1050], [0, 9999, ...NO_VALUE]);
export const OUTER_NMI = quantity("the outer isobar's radius in nmi", [1, 2000], [0, ...NO_VALUE], KM_PER_NMI);
export const RMAX_NMI = quantity('the radius of maximum wind in nmi', [1, 998], [0, 999, ...NO_VALUE], KM_PER_NMI);
const REACH_NMI = quantity('a wind radius in nmi', [0, 1500], NO_VALUE, KM_PER_NMI);
export const THRESHOLDS_KNOTS = [34, 50, 64] as const;

export function optional(
  cell: string | undefined,
  { name, range: [min, max], missing, scale }: Quantity,
): number | undefined {
  if (!cell || isMissing(cell)) return undefined;
  const value = toNumber(cell);
  if (!Number.isFinite(value)) throw new BadRow(`${name} must be a number, not "${cell.slice(0, 30)}"`);
  if (missing.includes(value)) return undefined;
  if (value < min || value > max) throw new BadRow(`${name} must be from ${min} to ${max}, not ${value}`);
  return value * scale;
}

export function needed(cell: string | undefined, wanted: Quantity): number {
  const value = optional(cell, wanted);
  if (value === undefined) throw new BadRow(`${wanted.name} is missing`);
  return value;
}

/** From "28.0N" and "94.8W", or from ATCF's "280N" and "948W" with 10 to the degree. */
export function lettered(latCell = '', lonCell = '', perDeg = 1): LonLat {
  const angle = (cell: string, letters: string, { name, range }: Quantity): number => {
    const [, digits, letter] =
      (perDeg === 1 ? /^(\d+(?:\.\d*)?)([A-Z])$/ : /^(\d+)([A-Z])$/).exec(cell.toUpperCase().replace(',', '.')) ?? [];
    if (!letters.includes(letter) || Number(digits) / perDeg > range[1])
      throw new BadRow(`${name} cannot be read from "${cell.slice(0, 30)}"`);
    return (letter === letters[0] ? Number(digits) : 0 - Number(digits)) / perDeg;
  };
  return { lat: angle(latCell, 'NS', LAT), lon: angle(lonCell, 'EW', LON) };
}

/** From "2005082818", "200508281830" or "2005-08-28 18:30:00", which is in UTC unless an offset follows. */
export function utcMs(text = ''): number {
  const [
    ,
    year,
    month,
    day,
    hour = '00',
    minute = '00',
    second = '00',
    sign = '+',
    offsetHours = '0',
    offsetMinutes = '0',
  ] =
    /^(\d{4})(\d\d)(\d\d)(\d\d)(\d\d)?$/.exec(text) ??
    /^(\d{4})[-/](\d\d?)[-/](\d\d?)(?:[ T_](\d\d?):(\d\d)(?::(\d\d)(?:\.0+)?)?)? ?(?:Z|UTC|([+-])([01]\d):?([0-5]\d))?$/.exec(
      text,
    ) ??
    [];
  const date = new Date(Date.UTC(+year, +month - 1, +day, +hour, +minute, +second));
  if (date.getUTCMonth() !== +month - 1 || date.getUTCDate() !== +day || date.getUTCMinutes() !== +minute)
    throw new BadRow(`"${text.slice(0, 30)}" is not a time in UTC, with the year first`);
  return date.getTime() - Number(`${sign}1`) * (60 * +offsetHours + +offsetMinutes) * 60_000;
}

/** A threshold counts only with all four of its quadrants. */
export function quadrantsKm(cells: (string | undefined)[]): Quadrants | undefined {
  const radii = [0, 1, 2, 3].map((quadrant) => optional(cells[quadrant], REACH_NMI));
  return radii.includes(undefined) ? undefined : (radii as Quadrants);
}

/** From twelve cells, for 34, 50 and 64 knots. */
export function radiiKm(cells: (string | undefined)[]): Fix['radiiKm'] {
  const radii = THRESHOLDS_KNOTS.map((knots, at) => [knots, quadrantsKm(cells.slice(4 * at))] as const).filter(
    ([, found]) => found,
  );
  return radii.length > 0 ? Object.fromEntries(radii) : undefined;
}

/** From the stage codes of ATCF, HURDAT2 and IBTrACS. */
export function isTropicalStage(code = ''): boolean | undefined {
  if (/^(TD|TS|HU|HR|TY|ST|TC)$/i.test(code)) return true;
  return /^(DB|DS|ET|EX|LO|MD|PT|SD|SS|WV)$/i.test(code) ? false : undefined;
}

/** IBTrACS's basins. Central America, which parts the Atlantic from the Pacific, is taken as a straight line. */
export function basinAt({ lon, lat }: LonLat): string {
  const east = wrapDeg(lon);
  if (lat < 0) return east >= 135 || east < -70 ? 'SP' : east < 10 ? 'SA' : 'SI';
  if (east >= 30) return east < 100 ? 'NI' : 'WP';
  return east < -100 || (east < -77 && lat < 8 - 0.5 * (east + 79)) ? 'EP' : 'NA';
}

function withoutGaps(fix: Fix): Fix {
  const kept: Record<string, unknown> = {};
  for (const key in fix) if (fix[key as keyof Fix] !== undefined) kept[key] = fix[key as keyof Fix];
  return kept as unknown as Fix;
}

export type StormHeading = Pick<BestTrack, 'id'> & Partial<Pick<BestTrack, 'name' | 'season' | 'basin'>>;

export class TrackRows {
  readonly badRows: TrackFile['badRows'] = [];
  private readonly storms = new Map<string, { heading: StormHeading; firstMs: number; fixes: Map<number, Fix> }>();
  private readonly name: string;

  /** `name` is what messages call the file. */
  constructor(name: string) {
    this.name = name;
  }

  /** Lists the row if `read` finds it bad. */
  attempt(line: number, read: () => void): void {
    try {
      read();
    } catch (error) {
      if (!(error instanceof BadRow)) throw error;
      this.badRows.push({ line, cause: error.cause });
    }
  }

  /** The same for every line that is not blank or a remark. */
  eachLine(text: string, read: (line: string, number: number) => void): void {
    text.split('\n').forEach((line, at) => {
      if (/^[\s,;"]*[^\s,;"#]/.test(line)) this.attempt(at + 1, () => read(line, at + 1));
    });
  }

  /** A second row for one time may add to the first, but not contradict it. A storm keeps the last name that it is given. */
  add(heading: StormHeading, row: Fix): void {
    const storm = this.storms.get(heading.id) ?? {
      heading: { ...heading },
      firstMs: row.timeMs,
      fixes: new Map<number, Fix>(),
    };
    if (Math.abs(row.timeMs - storm.firstMs) > LIMITS.stormDays * 24 * HOUR_MS)
      throw new BadRow(`it is further from this storm's first row than the limit of ${LIMITS.stormDays} days`);
    const [fix, before] = [withoutGaps(row), storm.fixes.get(row.timeMs)];
    if (before) {
      const { radiiKm: radii, ...values } = fix;
      const differs = ([key, value]: [string, unknown]): boolean => (before[key as keyof Fix] ?? value) !== value;
      if (Object.entries(values).some(differs))
        throw new BadRow('an earlier row gives other values for this storm and time');
      Object.assign(before, values, radii && { radiiKm: { ...radii, ...before.radiiKm } });
    } else storm.fixes.set(fix.timeMs, fix);
    if (storm.fixes.size > LIMITS.stormFixes)
      throw overLimit(this.name, LIMITS.stormFixes, `fixes for one storm, ${heading.id.slice(0, 30)}`);
    if (heading.name && !/^(UNNAMED|NOT[_ ]NAMED|NONAME|INVEST)$/i.test(heading.name))
      storm.heading.name = heading.name;
    else if (storm.heading.name === heading.name) storm.heading.name = undefined;
    this.storms.set(heading.id, storm);
  }

  tracks(): BestTrack[] {
    return [...this.storms.values()].map(({ heading: { id, name, season, basin }, fixes: byTime }) => {
      const fixes = [...byTime.values()].sort((a, b) => a.timeMs - b.timeMs);
      fixes.forEach((fix, at) => {
        fix.lon = lonNear(fix.lon, fixes[at - 1]?.lon ?? 0);
      });
      return {
        id,
        name: name ?? id,
        season: season ?? new Date(fixes[0].timeMs).getUTCFullYear(),
        basin: basin ?? basinAt(fixes[0]),
        fixes,
      };
    });
  }
}

/** A spreadsheet may have saved them in quotes, or with semicolons or tabs between. */
export const cellsOf = (line: string): string[] =>
  line
    .replaceAll('"', '')
    .split(/[,;\t]/.exec(line.trim())?.[0] ?? ',')
    .map((cell) => cell.trim());

/** The basin of an ATCF code. SH leaves it to the storm's position. */
export const ATCF_BASINS: Record<string, string | undefined> = {
  AL: 'NA',
  EP: 'EP',
  CP: 'EP',
  WP: 'WP',
  IO: 'NI',
  SL: 'SA',
};
