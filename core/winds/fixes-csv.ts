/** Highwater's own table of fixes, which extraction writes. An empty cell is a missing value. */
import { RAD_PER_DEG, wrapDeg } from '../geo/sphere.ts';
import { formatTable, rounded } from '../io/table.ts';
import { type BestTrack, isoTime } from './best-track.ts';
import { BadRow, CENTRAL_HPA, LAT, LON, needed, OUTER_HPA, optional, type Quantity } from './track-rows.ts';
import { headingOf, type TableFormat } from './track-table.ts';

const column = (name: string, range: [number, number], scale = 1): Quantity => ({ name, range, scale, missing: [] });
const VALUES = {
  vmaxMps: column('wind_1min_mps', [0, 130]),
  centralHpa: column('central_hpa', CENTRAL_HPA.range),
  outerHpa: column('outer_hpa', OUTER_HPA.range),
  outerIsobarKm: column('outer_isobar_km', [1, 4000]),
  rMaxKm: column('rmax_km', [1, 2000]),
  amRad: column('am_deg', [-180, 180], RAD_PER_DEG),
};
const KEYS = Object.keys(VALUES) as (keyof typeof VALUES)[];

export const FIXES_CSV: TableFormat = {
  format: 'Highwater fixes CSV',
  columns: [['storm_id'], ['time_utc'], ['lon'], ['lat']],
  readRow(cell, rows, timeOf) {
    const tropical = cell('tropical')?.toLowerCase();
    if (tropical && !/^(yes|no)$/.test(tropical))
      throw new BadRow(`tropical must be yes or no, not "${tropical.slice(0, 30)}"`);
    rows.add(headingOf(cell('storm_id'), cell), {
      timeMs: timeOf(cell('time_utc')),
      lon: needed(cell('lon'), LON),
      lat: needed(cell('lat'), LAT),
      isTropical: tropical ? tropical === 'yes' : undefined,
      ...Object.fromEntries(KEYS.map((key) => [key, optional(cell(VALUES[key].name), VALUES[key])])),
    });
  },
};

export function formatFixes(tracks: BestTrack[]): string {
  return formatTable(
    [
      'storm_id',
      'name',
      'season',
      'basin',
      'time_utc',
      'lon',
      'lat',
      'tropical',
      ...KEYS.map((key) => VALUES[key].name),
    ],
    tracks.flatMap(({ id, name, season, basin, fixes }) =>
      fixes.map((fix) => [
        id,
        name,
        season,
        basin,
        isoTime(fix.timeMs),
        rounded(wrapDeg(fix.lon)),
        rounded(fix.lat),
        fix.isTropical === undefined ? '' : fix.isTropical ? 'yes' : 'no',
        ...KEYS.map((key) => rounded((fix[key] ?? Number.NaN) / VALUES[key].scale)),
      ]),
    ),
  );
}
