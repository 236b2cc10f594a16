/** A field given at a mesh's nodes, sampled on a regular grid of longitude and latitude. */
import { lonNear } from '../geo/sphere.ts';
import type { Mesh } from './mesh.ts';

/** The outer edges of the cells, in degrees. Across 180°, `east` is above 180 or `west` below -180. */
export interface Grid {
  west: number;
  south: number;
  east: number;
  north: number;
  columns: number;
  rows: number;
}

type Triangulation = Pick<Mesh, 'lon' | 'lat' | 'triangles'>;

/** In cells. It keeps a centre that lies on a side from falling between two triangles. */
const SLACK = 1e-7;

/**
 * The value at the centre of each cell, in rows from north to south, linear within each triangle.
 * NaN outside the mesh and in triangles that touch a node whose value is NaN.
 */
export function rasterise({ lon, lat, triangles }: Triangulation, values: ArrayLike<number>, grid: Grid): Float32Array {
  const { west, south, east, north, columns, rows } = grid;
  const [perLon, perLat] = [columns / (east - west), rows / (north - south)];
  const cells = new Float32Array(columns * rows).fill(Number.NaN);
  const [x, y, value] = [new Float64Array(3), new Float64Array(3), new Float64Array(3)];

  const fill = (shift: number): void => {
    const [x1, y1, x2, y2] = [x[1] - x[0], y[1] - y[0], x[2] - x[0], y[2] - y[0]];
    const area = x1 * y2 - x2 * y1;
    if (area === 0) return;
    const perColumn = ((value[1] - value[0]) * y2 - (value[2] - value[0]) * y1) / area;
    const perRow = ((value[2] - value[0]) * x1 - (value[1] - value[0]) * x2) / area;
    const lastRow = Math.min(rows - 1, Math.max(y[0], y[1], y[2]) + SLACK);
    for (let row = Math.max(0, Math.ceil(Math.min(y[0], y[1], y[2]) - SLACK)); row <= lastRow; row++) {
      let [left, right] = [Infinity, -Infinity];
      for (let a = 0, b = 2; a < 3; b = a++) {
        if (y[a] === y[b] || row < Math.min(y[a], y[b]) - SLACK || row > Math.max(y[a], y[b]) + SLACK) continue;
        const crossing = x[a] + Math.min(1, Math.max(0, (row - y[a]) / (y[b] - y[a]))) * (x[b] - x[a]) + shift;
        left = Math.min(left, crossing);
        right = Math.max(right, crossing);
      }
      const lastColumn = Math.min(columns - 1, right + SLACK);
      for (let column = Math.max(0, Math.ceil(left - SLACK)); column <= lastColumn; column++)
        cells[row * columns + column] = value[0] + perColumn * (column - shift - x[0]) + perRow * (row - y[0]);
    }
  };

  for (let first = 0; first < triangles.length; first += 3) {
    for (let corner = 0; corner < 3; corner++) {
      const node = triangles[first + corner];
      x[corner] = (lonNear(lon[node], lon[triangles[first]]) - west) * perLon - 0.5;
      y[corner] = (north - lat[node]) * perLat - 0.5;
      value[corner] = values[node];
    }
    if (Number.isNaN(value[0] + value[1] + value[2])) continue;
    // Once for each whole turn that brings the triangle into the grid: twice at the seam of a global one.
    const turn = 360 * perLon;
    const lastTurn = (columns - Math.min(x[0], x[1], x[2])) / turn;
    for (let turns = Math.ceil((-1 - Math.max(x[0], x[1], x[2])) / turn); turns <= lastTurn; turns++)
      fill(turns * turn);
  }
  return cells;
}
