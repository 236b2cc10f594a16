/** ATCF b-decks: a row for each time and wind threshold, and any number of storms in one file. */
import { type Fix, HOUR_MS } from './best-track.ts';
import {
  ATCF_BASINS,
  BadRow,
  CENTRAL_HPA,
  cellsOf,
  isTropicalStage,
  lettered,
  OUTER_HPA,
  OUTER_NMI,
  optional,
  quadrantsKm,
  RMAX_NMI,
  type StormHeading,
  THRESHOLDS_KNOTS,
  type TrackRows,
  utcMs,
  WIND_KNOTS,
} from './track-rows.ts';

/** Numbers come round again each season, so rows this far apart are of different storms. */
const SAME_STORM_MS = 90 * 24 * HOUR_MS;

/** The southern season starts in July. A northern storm with a low number in December is the next year's. */
function seasonOf(code: string, number: number, timeMs: number): number {
  const date = new Date(timeMs);
  const isNext = code === 'SH' ? date.getUTCMonth() >= 6 : number === 1 && date.getUTCMonth() === 11 && code === 'WP';
  return date.getUTCFullYear() + Number(isNext);
}

function radiiOf([threshold, shape, ...radii]: string[]): Fix['radiiKm'] {
  // Until 2002 JTWC wrote the gale threshold as 35 knots.
  const knots = THRESHOLDS_KNOTS.find((known) => known === (threshold === '35' ? 34 : Number(threshold)));
  if (!knots || !shape) return undefined;
  if (shape !== 'NEQ' && shape !== 'AAA')
    throw new BadRow(`wind radii must be given as NEQ or AAA, not "${shape.slice(0, 30)}"`);
  const quadrants = quadrantsKm(shape === 'AAA' ? Array(4).fill(radii[0]) : radii);
  return quadrants && { [knots]: quadrants };
}

export function readAtcf(text: string, rows: TrackRows): void {
  // By basin, number and the period in which the storm began.
  const seen = new Map<string, StormHeading & { timeMs: number }>();
  rows.eachLine(text, (line) => {
    const cells = cellsOf(line.toUpperCase());
    const [code, number, hour, minute, technique, , lat, lon, wind, pressure, stage] = cells;
    if (cells.length < 9 || !/^[A-Z]{2},\d\d?$/.test(`${code},${number}`))
      throw new BadRow('a row must start with a basin and a number, as in "AL, 09", and have at least 9 fields');
    if (technique !== 'BEST') throw new BadRow(`it is of the kind "${technique.slice(0, 30)}", and not BEST`);
    const fix: Fix = {
      timeMs: utcMs(hour + minute.padStart(2, '0')),
      ...lettered(lat, lon, 10),
      isTropical: isTropicalStage(stage),
      vmaxMps: optional(wind, WIND_KNOTS),
      centralHpa: optional(pressure, CENTRAL_HPA),
      outerHpa: optional(cells[17], OUTER_HPA),
      outerIsobarKm: optional(cells[18], OUTER_NMI),
      rMaxKm: optional(cells[19], RMAX_NMI),
      radiiKm: radiiOf(cells.slice(11, 17)),
    };
    const key = code + number.padStart(2, '0');
    const period = Math.floor(fix.timeMs / SAME_STORM_MS);
    let storm = [period - 1, period, period + 1]
      .map((near) => seen.get(`${key} ${near}`))
      .find((each) => each && Math.abs(each.timeMs - fix.timeMs) < SAME_STORM_MS);
    if (!storm) {
      const season = seasonOf(code, Number(number), fix.timeMs);
      storm = { id: key + season, season, basin: ATCF_BASINS[code], timeMs: fix.timeMs };
      seen.set(`${key} ${period}`, storm);
    }
    rows.add({ ...storm, name: cells[27] }, fix);
  });
}
