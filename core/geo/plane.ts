import { EARTH_RADIUS_M, type LonLat, RAD_PER_DEG } from './sphere.ts';

export interface Point {
  x: number;
  y: number;
}

/** The stereographic plane that touches the Earth at a point, in metres. It keeps angles, so triangles keep their shape. */
export interface Plane {
  project(point: LonLat): Point;
  /** The longitude is within half a turn of the centre's. */
  unproject(x: number, y: number): LonLat;
}

export function planeAt(centre: LonLat): Plane {
  const [sin, cos] = [Math.sin(centre.lat * RAD_PER_DEG), Math.cos(centre.lat * RAD_PER_DEG)];
  return {
    project({ lon, lat }) {
      const [turn, up, out] = [
        (lon - centre.lon) * RAD_PER_DEG,
        Math.sin(lat * RAD_PER_DEG),
        Math.cos(lat * RAD_PER_DEG),
      ];
      const scaleM = (2 * EARTH_RADIUS_M) / (1 + sin * up + cos * out * Math.cos(turn));
      return { x: scaleM * out * Math.sin(turn), y: scaleM * (cos * up - sin * out * Math.cos(turn)) };
    },
    unproject(x, y) {
      const toUnit = 1 / (1 + (x * x + y * y) / (4 * EARTH_RADIUS_M ** 2));
      const [east, north, toward] = [(x * toUnit) / EARTH_RADIUS_M, (y * toUnit) / EARTH_RADIUS_M, 2 * toUnit - 1];
      return {
        lon: centre.lon + Math.atan2(east, cos * toward - sin * north) / RAD_PER_DEG,
        lat: Math.asin(sin * toward + cos * north) / RAD_PER_DEG,
      };
    },
  };
}
