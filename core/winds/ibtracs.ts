/** IBTrACS (Knapp et al. 2010). Only the US agencies' values are read, since the others average winds over other times. */
import { InputError } from '../io/errors.ts';
import { LIMITS, overLimit } from '../io/limits.ts';
import type { NetcdfVariable } from '../io/netcdf.ts';
import {
  CENTRAL_HPA,
  isTropicalStage,
  LAT,
  LON,
  needed,
  OUTER_HPA,
  OUTER_NMI,
  optional,
  RMAX_NMI,
  radiiKm,
  THRESHOLDS_KNOTS,
  type TrackRows,
  utcMs,
  WIND_KNOTS,
} from './track-rows.ts';
import { type Cell, headingOf, type TableFormat } from './track-table.ts';

const [ID, TIME, WIND] = [
  ['sid', 'track_id'],
  ['iso_time', 'time'],
  ['usa_wind', 'wind'],
];
const QUADRANTS = ['ne', 'se', 'sw', 'nw'];
const RADII = THRESHOLDS_KNOTS.flatMap((knots) => QUADRANTS.map((quadrant) => `usa_r${knots}_${quadrant}`));

function readRow(cell: Cell, rows: TrackRows, timeOf = utcMs): void {
  // The merged position stands where the US agencies give none.
  const from = cell('usa_lat') && cell('usa_lon') ? 'usa_' : '';
  rows.add(headingOf(cell(...ID), cell), {
    timeMs: timeOf(cell(...TIME)),
    lat: needed(cell(`${from}lat`), LAT),
    lon: needed(cell(`${from}lon`), LON),
    isTropical: isTropicalStage(cell('usa_status', 'status')) ?? isTropicalStage(cell('nature')),
    vmaxMps: optional(cell(...WIND), WIND_KNOTS),
    centralHpa: optional(cell('usa_pres', 'slp'), CENTRAL_HPA),
    outerHpa: optional(cell('usa_poci'), OUTER_HPA),
    outerIsobarKm: optional(cell('usa_roci'), OUTER_NMI),
    rMaxKm: optional(cell('usa_rmw'), RMAX_NMI),
    radiiKm: cell(RADII[0]) === undefined ? undefined : radiiKm(RADII.map((name) => cell(name))),
  });
}

export const IBTRACS_CSV: TableFormat = {
  format: 'IBTrACS CSV',
  columns: [[...ID, 'name'], TIME, ['usa_lat', 'lat'], ['usa_lon', 'lon'], ['usa_wind', 'usa_pres', 'sid', 'track_id']],
  readRow,
};

/** A bad row's line is its number among the file's records. */
export function readIbtracsNetcdf(path: string, variables: NetcdfVariable[], rows: TrackRows): void {
  const named = new Map(variables.map((variable) => [variable.name, variable]));
  const [ids, time] = [named.get('sid'), named.get('time')];
  const epoch = /^days since (\d{4}-\d\d-\d\d)( 00:00:00)?$/.exec(time?.text('units') ?? '')?.[1];
  if (!ids || time?.shape.length !== 2 || !epoch)
    throw new InputError(
      named.has('U10')
        ? `${path} is WRF output. Extract its storm first, with "highwater tracks extract" or on the Past storms screen.`
        : `${path} is not an IBTrACS file: it needs "sid", and "time" in days for each storm.`,
    );
  const asText = (value: number): string => (Number.isNaN(value) ? '' : String(Number(value.toPrecision(7))));
  if (time.shape[1] > LIMITS.stormFixes) throw overLimit(path, LIMITS.stormFixes, 'fixes for one storm');
  let record = 0;
  ids.words().forEach((_, storm) => {
    const columns = new Map<string, string[] | undefined>();
    const column = (name: string): string[] | undefined => {
      if (!columns.has(name)) {
        const variable = named.get(name);
        const isText = /^(sid|name|basin|nature|usa_status)$/.test(name);
        columns.set(name, variable && (isText ? variable.words(storm) : Array.from(variable.read(storm), asText)));
      }
      return columns.get(name);
    };
    time.read(storm).forEach((days, at) => {
      if (Number.isNaN(days)) return;
      if (record === LIMITS.trackRows) throw overLimit(path, LIMITS.trackRows, 'rows');
      const cell: Cell = (name) => {
        if (name === TIME[0]) return new Date(utcMs(epoch) + Math.round(days * 1440) * 60_000).toJSON() ?? '';
        const radius = RADII.indexOf(name);
        if (radius >= 0) return column(name.slice(0, -3))?.[4 * at + (radius % 4)];
        return column(name)?.[/^(sid|name|season)$/.test(name) ? 0 : at];
      };
      rows.attempt(++record, () => readRow(cell, rows));
    });
  });
}
