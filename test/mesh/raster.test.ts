import { expect, test } from 'vitest';
import { wrapDeg } from '../../core/geo/sphere.ts';
import { rasterise } from '../../core/mesh/raster.ts';
import { cutLine } from '../../core/report/export/vector.ts';

const square = (lon) => ({ lon, lat: [0, 0, 2, 2], triangles: [0, 1, 2, 0, 3, 2] });
const PLANE = [0, 2, 22, 20];
const NONE = Number.NaN;

test.each([
  ['-180 to 180', [179, -179, -179, 179], 178],
  ['0 to 360', [179, 181, 181, 179], -182],
  ['0 to 360, across Greenwich', [359, 1, 1, 359], -2],
])('a plane is sampled exactly, on a mesh from %s', (_, lon, west) => {
  const cells = rasterise(square(lon), PLANE, { west, east: west + 4, south: 0, north: 2, columns: 4, rows: 2 });
  expect([...cells]).toEqual([NONE, 15.5, 16.5, NONE, NONE, 5.5, 6.5, NONE]);
});

test('a global grid has the mesh at both ends', () => {
  const grid = { west: -180, east: 180, south: 0, north: 1, columns: 360, rows: 1 };
  const cells = rasterise(square([179, 181, 181, 179].map(wrapDeg)), PLANE, grid);
  expect([cells[0], cells[359], cells.filter((value) => value >= 0).length]).toEqual([6.5, 5.5, 2]);
});

test('a triangle that touches a dry node has no values', () => {
  const grid = { west: 0, east: 2, south: 0, north: 2, columns: 2, rows: 2 };
  expect([...rasterise(square([0, 2, 2, 0]), PLANE.with(3, NONE), grid)]).toEqual([NONE, 16.5, 5.5, 6.5]);
});

test('a line is cut where it crosses 180°, either way', () => {
  const points = [179, 183, 179].map((lon, at) => ({ lon, lat: 4 * at }));
  expect(cutLine(points).map((part) => part.join(' '))).toEqual(['179,0 180,1', '-180,1 -177,4 -180,7', '180,7 179,8']);
});
