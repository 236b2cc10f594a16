/** Positions and directions on a spherical Earth. The constants are ADCIRC's, so both solvers share one planet. */

export const EARTH_RADIUS_M = 6378206.4;
export const GRAVITY_MPS2 = 9.81;
export const RAD_PER_DEG = Math.PI / 180;
export const METRES_PER_DEG = EARTH_RADIUS_M * RAD_PER_DEG;
const ROTATION_PER_S = 7.29212e-5;

/** Degrees east and north. */
export interface LonLat {
  lon: number;
  lat: number;
}

/** An angle or a longitude brought into [-180, 180). */
export function wrapDeg(deg: number): number {
  return deg - 360 * Math.floor((deg + 180) / 360);
}

/** The spelling of `lon` that lies within half a turn of `referenceLon`. */
export function lonNear(lon: number, referenceLon: number): number {
  return lon - 360 * Math.round((lon - referenceLon) / 360);
}

/** f = 2 Ω sin φ, negative south of the equator. */
export function coriolisPerS(lat: number): number {
  return 2 * ROTATION_PER_S * Math.sin(lat * RAD_PER_DEG);
}

/** Great-circle distance, by the haversine formula. */
export function distanceM(a: LonLat, b: LonLat): number {
  const north = Math.sin(((b.lat - a.lat) * RAD_PER_DEG) / 2);
  const east = Math.sin(((b.lon - a.lon) * RAD_PER_DEG) / 2);
  const h = north * north + Math.cos(a.lat * RAD_PER_DEG) * Math.cos(b.lat * RAD_PER_DEG) * east * east;
  return 2 * EARTH_RADIUS_M * Math.asin(Math.min(1, Math.sqrt(h)));
}

/** The direction in which the great circle from `a` to `b` leaves `a`, clockwise from north. */
export function bearingDeg(a: LonLat, b: LonLat): number {
  const [latA, latB, turn] = [a.lat * RAD_PER_DEG, b.lat * RAD_PER_DEG, (b.lon - a.lon) * RAD_PER_DEG];
  const east = Math.sin(turn) * Math.cos(latB);
  const north = Math.cos(latA) * Math.sin(latB) - Math.sin(latA) * Math.cos(latB) * Math.cos(turn);
  return Math.atan2(east, north) / RAD_PER_DEG;
}

/**
 * Where a great circle leads, and its heading there. A negative distance goes backward.
 * The longitude is within half a turn of the start's, so a path across 180° has no jump.
 */
export function travel(start: LonLat, headingDeg: number, alongM: number): LonLat & { headingDeg: number } {
  const [sinLat, cosLat] = [Math.sin(start.lat * RAD_PER_DEG), Math.cos(start.lat * RAD_PER_DEG)];
  const [east, north] = [Math.sin(headingDeg * RAD_PER_DEG), Math.cos(headingDeg * RAD_PER_DEG)];
  const [sinArc, cosArc] = [Math.sin(alongM / EARTH_RADIUS_M), Math.cos(alongM / EARTH_RADIUS_M)];
  return {
    lon: start.lon + Math.atan2(east * sinArc, cosLat * cosArc - sinLat * north * sinArc) / RAD_PER_DEG,
    lat: Math.asin(Math.max(-1, Math.min(1, sinLat * cosArc + cosLat * north * sinArc))) / RAD_PER_DEG,
    headingDeg: Math.atan2(east * cosLat, cosLat * north * cosArc - sinLat * sinArc) / RAD_PER_DEG,
  };
}

/** "29.951°N 90.072°W" */
export function formatLonLat({ lon, lat }: LonLat): string {
  const east = wrapDeg(lon);
  return `${Math.abs(lat).toFixed(3)}°${lat < 0 ? 'S' : 'N'} ${Math.abs(east).toFixed(3)}°${east < 0 ? 'W' : 'E'}`;
}
