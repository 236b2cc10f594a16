/** Where, when and at what pressure each value of a NetCDF variable lies. */
import { distanceM, type LonLat, METRES_PER_DEG } from '../geo/sphere.ts';
import { extent } from '../geo/units.ts';
import { InputError } from '../io/errors.ts';
import type { NetcdfVariable } from '../io/netcdf.ts';
import { type CalendarDate, dateDecoder } from './calendar.ts';
import { converter } from './units.ts';

/** A variable, with the file that it is in. */
export interface Field {
  path: string;
  variable: NetcdfVariable;
  variables: NetcdfVariable[];
}

export interface GridPoint extends LonLat {
  awayM: number;
  /** By the name of each horizontal dimension. */
  indices: Record<string, number>;
}

const coordinatesOf = ({ variable, variables }: Field): NetcdfVariable[] =>
  variables.filter((each) => each !== variable && each.dimensions.every((name) => variable.dimensions.includes(name)));

function horizontal(field: Field, name: 'latitude' | 'longitude', units: RegExp): NetcdfVariable {
  const listed = field.variable.text('coordinates')?.split(/\s+/) ?? [];
  const all = coordinatesOf(field);
  const labelled = all.filter((each) => units.test(each.text('units') ?? '') || each.text('standard_name') === name);
  const found =
    labelled.find((each) => listed.includes(each.name)) ??
    labelled[0] ??
    all.find((each) => [name, name.slice(0, 3)].includes(each.name.toLowerCase()));
  if (!found) throw new InputError(`${field.path}: "${field.variable.name}" has no ${name}.`);
  return found;
}

/** Nearest first. The grid may be regular, curvilinear, a list of cells or one point. */
export function pointsWithin(field: Field, centre: LonLat, reachM: number): GridPoint[] {
  const [north, east] = [
    horizontal(field, 'latitude', /^degrees?_?n/i),
    horizontal(field, 'longitude', /^degrees?_?e/i),
  ];
  const [lats, lons] = [north.read(), east.read()];
  const indicesAt = ({ dimensions, shape }: NetcdfVariable, at: number): Record<string, number> =>
    Object.fromEntries(
      dimensions.map((name, axis) => [
        name,
        Math.floor(at / shape.slice(axis + 1).reduce((a, b) => a * b, 1)) % shape[axis],
      ]),
    );
  const isPaired = north.dimensions.join() === east.dimensions.join();
  if (!isPaired && north.dimensions.some((name) => east.dimensions.includes(name)))
    throw new InputError(`${field.path}: "${north.name}" and "${east.name}" are not on one grid.`);
  const points: GridPoint[] = [];
  lats.forEach((lat, row) => {
    if (!(Math.abs(lat - centre.lat) * METRES_PER_DEG <= reachM)) return;
    for (const column of isPaired ? [row] : lons.keys()) {
      const awayM = distanceM(centre, { lon: lons[column], lat });
      if (awayM <= reachM)
        points.push({
          lon: lons[column],
          lat,
          awayM,
          indices: { ...indicesAt(north, row), ...indicesAt(east, column) },
        });
    }
  });
  return points.sort((a, b) => a.awayM - b.awayM);
}

/** Undefined for a variable that is not on pressure levels. */
export function pressureAxis(field: Field): { dimension: string; levelsHpa: number[] } | undefined {
  for (const axis of coordinatesOf(field)) {
    if (axis.dimensions.length !== 1 || axis.name !== axis.dimensions[0]) continue;
    // Levels with no unit could be a model's own, but those are never numbered as high as 1000.
    const isEvidentlyHpa = (): boolean => /lev|pres/i.test(axis.name) && extent(axis.read()).max === 1000;
    const convert = converter('pressure', axis.text('units') ?? (isEvidentlyHpa() ? 'hPa' : ''));
    if (convert)
      return { dimension: axis.name, levelsHpa: Array.from(axis.read(), (level) => +convert(level).toFixed(3)) };
  }
  return undefined;
}

/** A file of one time may have no dimension for it. */
export function timeAxis(field: Field): { dimension?: string; dates: CalendarDate[] } {
  const all = coordinatesOf(field).filter(({ dimensions }) => dimensions.length <= 1);
  const timed = all
    .filter((each) => /\ssince\s/i.test(each.text('units') ?? ''))
    .sort((a, b) => b.dimensions.length - a.dimensions.length);
  const time =
    timed.find(({ name }) => name === 'valid_time') ??
    timed.find(({ name }) => name === 'time') ??
    timed[0] ??
    all.find(({ name }) => name === 'date');
  if (!time)
    throw new InputError(
      `${field.path}: "${field.variable.name}" has no times with units such as "days since 1850-01-01".`,
    );

  const [units, calendar] = [time.text('units') ?? '', time.text('calendar')];
  // Some of ERA5's monthly means are dated as in 20200901.
  const decode = timed.includes(time)
    ? dateDecoder(units, calendar)
    : (date: number) => ({ year: Math.floor(date / 1e4), month: Math.floor(date / 100) % 100, day: date % 100 });
  if (!decode)
    throw new InputError(
      `${field.path}: times in "${units}" on the calendar "${calendar ?? 'standard'}" are not understood.`,
    );
  // Some models stamp a mean with the end of its period, which is in the next month.
  const bounds = field.variables.find(({ name }) => name === time.text('bounds'))?.read();
  const values = time
    .read()
    .map((value, at) => (value === bounds?.[2 * at + 1] ? (bounds[2 * at] + value) / 2 : value));
  const dates = Array.from(values, (value) => {
    const date = decode(value);
    if (!(Math.abs(date.year) < 1e4 && date.day < 32))
      throw new InputError(`${field.path}: "${time.name}" has a missing or impossible time.`);
    return date;
  });
  return { dimension: time.dimensions[0], dates };
}
