/** One variable of one file, through time, at the nearest point of open sea. */
import { isLand } from '../geo/land.ts';
import { formatLonLat, type LonLat } from '../geo/sphere.ts';
import { InputError } from '../io/errors.ts';
import type { IndexRange } from '../io/netcdf-formats.ts';
import type { CalendarDate } from './calendar.ts';
import { type Field, type GridPoint, pointsWithin, pressureAxis, timeAxis } from './netcdf-axes.ts';

export interface Column {
  point: GridPoint;
  /** A variable at the surface has the one level SURFACE. */
  levelsHpa: number[];
  /** A value for each level, in the file's unit, and NaN where missing. */
  records: { date: CalendarDate; values: number[] }[];
}

export const SURFACE = 0;
/** An ensemble's members are averaged. So are ERA5's final and early releases, of which each time has only one. */
const AVERAGED = /^(expver|number|member(_id)?|realization|ens(emble)?)$/i;

function valuesAt({ path, variable }: Field, indices: Record<string, number>, levelDimension?: string): number[] {
  const { dimensions, shape } = variable;
  const ranges = dimensions.map((name, axis): IndexRange => {
    if (name in indices) return [indices[name], indices[name] + 1];
    if (name === levelDimension || shape[axis] === 1 || AVERAGED.test(name)) return [0, shape[axis]];
    throw new InputError(
      `${path}: "${variable.name}" has ${shape[axis]} values along "${name}". Cut the file down to one.`,
    );
  });
  const levelAxis = dimensions.indexOf(levelDimension ?? '');
  const stride = ranges.slice(levelAxis + 1).reduce((product, [from, to]) => product * (to - from), 1);
  const levels = Array.from({ length: shape[levelAxis] ?? 1 }, () => ({ sum: 0, count: 0 }));
  variable.slab(ranges).forEach((value, at) => {
    if (Number.isNaN(value)) return;
    const level = levels[Math.floor(at / stride) % levels.length];
    level.sum += value;
    level.count++;
  });
  return levels.map(({ sum, count }) => sum / count);
}

/** Undefined if the file has none of the dates wanted. */
export function readColumn(
  field: Field,
  near: LonLat,
  reachKm: number,
  isWanted: (date: CalendarDate) => boolean,
): Column | undefined {
  const [time, pressure] = [timeAxis(field), pressureAxis(field)];
  const steps = [...time.dates.keys()].filter((step) => isWanted(time.dates[step]));
  if (steps.length === 0) return undefined;
  const levelsHpa = pressure?.levelsHpa ?? [SURFACE];
  const read = ({ indices }: GridPoint, step: number): number[] =>
    valuesAt(field, time.dimension ? { ...indices, [time.dimension]: step } : indices, pressure?.dimension);

  // Models leave out land, and levels that are under their own ground, which can reach some way out to sea.
  const lowest = levelsHpa.indexOf(Math.max(...levelsHpa.filter((level) => level <= 1000)));
  const point = pointsWithin(field, near, 1000 * reachKm).find(
    (each) => !isLand(each) && Number.isFinite(read(each, steps[0])[lowest]),
  );
  if (!point)
    throw new InputError(
      `${field.path}: "${field.variable.name}" has no value at sea within ${reachKm} km of ${formatLonLat(near)}. ` +
        'Check the site and the region of the file, or raise --max-distance.',
    );
  return { point, levelsHpa, records: steps.map((step) => ({ date: time.dates[step], values: read(point, step) })) };
}
