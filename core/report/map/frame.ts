/** Which part of the world a map shows, in the Mercator projection. Longitudes run on across 180°. */
import { mercatorY, type View } from '../../geo/land-mask.ts';
import { type LonLat, lonNear, METRES_PER_DEG, RAD_PER_DEG } from '../../geo/sphere.ts';
import { clamp, extent } from '../../geo/units.ts';

export interface Frame extends View {
  /** In pixels from the top left. */
  place(point: LonLat): [x: number, y: number];
  pointAt(x: number, y: number): LonLat;
  /** At the middle. */
  kmPerPixel: number;
}

/** Northing, in degrees of longitude. */
export const northingOf = (lat: number): number => mercatorY(clamp(lat, -85, 85)) / RAD_PER_DEG;
const latOf = (northing: number): number => Math.atan(Math.sinh(northing * RAD_PER_DEG)) / RAD_PER_DEG;

/** The least frame of that size that has `marginKm` around each of the points. */
export function frameAround(points: LonLat[], marginKm: number, width: number, height: number): Frame {
  const across = extent(points.map(({ lon }) => lonNear(lon, points[0].lon)));
  const up = extent(points.map(({ lat }) => northingOf(lat)));
  const [lon, northing] = [(across.min + across.max) / 2, (up.min + up.max) / 2];
  const kmPerDeg = (METRES_PER_DEG / 1000) * Math.cos(latOf(northing) * RAD_PER_DEG);
  const marginsDeg = (2 * marginKm) / kmPerDeg;
  const pixelDeg = Math.max((across.max - across.min + marginsDeg) / width, (up.max - up.min + marginsDeg) / height);
  const pointAt = (x: number, y: number): LonLat => ({
    lon: lon + (x - width / 2) * pixelDeg,
    lat: latOf(northing - (y - height / 2) * pixelDeg),
  });
  const [{ lon: west, lat: north }, { lon: east, lat: south }] = [pointAt(0, 0), pointAt(width, height)];
  return {
    west,
    east,
    south,
    north,
    width,
    height,
    kmPerPixel: kmPerDeg * pixelDeg,
    pointAt,
    place: (point) => [
      width / 2 + (lonNear(point.lon, lon) - lon) / pixelDeg,
      height / 2 - (northingOf(point.lat) - northing) / pixelDeg,
    ],
  };
}

/** The multiples of `step` from `least` to `most`. */
export function multiples(step: number, least: number, most: number): number[] {
  const first = Math.ceil(least / step);
  return Array.from({ length: Math.floor(most / step) - first + 1 }, (_, at) =>
    Number(((first + at) * step).toPrecision(10)),
  );
}
