import { lonNear, METRES_PER_DEG } from '../../geo/sphere.ts';
import { clamp, extent } from '../../geo/units.ts';
import { InputError } from '../../io/errors.ts';
import type { Relief } from './relief.ts';

/** Heights on a grid of longitude and latitude, row by row. Either axis may run either way. */
export interface Grid {
  /** The centres of the cells. */
  lon: Float64Array;
  lat: Float64Array;
  /** Positive up, in the file's own unit. NaN is no data. */
  heights: Float32Array | Float64Array;
}

export function evenAxis(first: number, step: number, count: number): Float64Array {
  return new Float64Array(count).map((_, index) => first + index * step);
}

/** A value's fractional index along an axis, or NaN more than half a cell outside it. */
function placeOn(axis: Float64Array, value: number): number {
  const rising = axis[1] > axis[0];
  let [low, high] = [0, axis.length - 1];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (axis[middle] <= value === rising) low = middle;
    else high = middle;
  }
  const place = low + (value - axis[low]) / (axis[high] - axis[low]);
  return place >= -0.5001 && place <= axis.length - 0.4999 ? clamp(place, 0, axis.length - 1) : Number.NaN;
}

export function gridRelief(name: string, { lon, lat, heights }: Grid, toMetres: (height: number) => number): Relief {
  if (lon.length < 2 || lat.length < 2)
    throw new InputError(`${name}: a grid needs at least two rows and two columns.`);
  if (lon.some((value) => !(Math.abs(value) <= 361)) || lat.some((value) => !(Math.abs(value) <= 90.5))) {
    throw new InputError(
      `${name} is not in degrees of longitude and latitude. Reproject it, for instance with "gdalwarp -t_srs EPSG:4326".`,
    );
  }
  // A grid across 180° may jump there from 180 to -180.
  const east = lon.slice();
  for (let column = 1; column < east.length; column++) east[column] = lonNear(east[column], east[column - 1]);
  const isMonotonic = (axis: Float64Array): boolean =>
    axis.every((value, at) => at === 0 || (value - axis[at - 1]) * (axis[1] - axis[0]) > 0);
  if (!isMonotonic(east) || !isMonotonic(lat)) throw new InputError(`${name}: its coordinates are not in order.`);
  const { min, max } = extent(heights);
  if (!(toMetres(min) < 0)) {
    throw new InputError(
      `${name} has nothing below sea level. Heights must be positive up, so that the sea floor is negative.`,
    );
  }
  if (toMetres(min) < -11_500 || toMetres(max) > 9500) {
    throw new InputError(
      `${name} has heights from ${min} to ${max}, beyond any on Earth. Check its unit and its no-data value.`,
    );
  }

  const middleLon = (east[0] + east[east.length - 1]) / 2;
  const spacingM = (Math.abs(lat[lat.length - 1] - lat[0]) / (lat.length - 1)) * METRES_PER_DEG;
  return {
    spacingM: () => spacingM,
    hasLand: toMetres(max) > 1,
    notes: [],
    elevationM(point) {
      const [x, y] = [placeOn(east, lonNear(point.lon, middleLon)), placeOn(lat, point.lat)];
      if (Number.isNaN(x + y)) return Number.NaN;
      const [column, row] = [Math.min(Math.floor(x), east.length - 2), Math.min(Math.floor(y), lat.length - 2)];
      let [sum, weights] = [0, 0];
      for (let corner = 0; corner < 4; corner++) {
        const [right, up] = [corner & 1, corner >> 1];
        const height = heights[(row + up) * east.length + column + right];
        const weight = Number.isNaN(height) ? 0 : Math.abs((column + 1 - right - x) * (row + 1 - up - y));
        if (weight > 0) [sum, weights] = [sum + weight * height, weights + weight];
      }
      return weights >= 0.5 ? toMetres(sum / weights) : Number.NaN;
    },
  };
}
