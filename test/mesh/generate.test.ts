import { writeArrayBuffer } from 'geotiff';
import h5 from 'h5wasm/node';
import { describe, expect, test } from 'vitest';
import { isLand } from '../../core/geo/land.ts';
import { distanceM, travel, wrapDeg } from '../../core/geo/sphere.ts';
import { checkMesh } from '../../core/mesh/check.ts';
import { writeFort14 } from '../../core/mesh/fort14.ts';
import { generateMesh } from '../../core/mesh/generate/generate.ts';
import { nearestNode, nodeAt } from '../../core/mesh/mesh.ts';
import { readRelief } from '../../core/mesh/relief/read.ts';
import { locateSite, onshoreDirection } from '../../core/mesh/site.ts';
import { shelf } from '../support/basins.ts';
import { dataPath } from '../support/data.ts';
import { scratch, testWithData } from '../support/harness.ts';

const USUAL = { radiusKm: 1500, elementScale: 1 };
const METRES = { unit: 'm', mslAboveDatumM: 0 };

test.each([
  ['Corpus Christi', -97.05, 27.83, -55],
  ['Port Hedland', 118.58, -20.3, 160],
  ['Taveuni, on 180°', -179.99, -16.79],
  ['Visakhapatnam', 83.32, 17.7, -50],
  ['Veracruz, from 0 to 360', 263.87, 19.2, -125],
])('a sound mesh, following the shore, at %s', (_, lon, lat, onshoreDeg) => {
  const { mesh } = generateMesh({ lon, lat }, 10_000, USUAL);
  const check = checkMesh(mesh);
  expect(check.faults).toEqual([]);
  expect(check.smallestAngleDeg.min).toBeGreaterThan(18);
  expect(check.smallestAngleDeg.median).toBeGreaterThan(48);
  expect(check.depthM.min).toBeGreaterThanOrEqual(1);
  expect(mesh.open.length).toBeGreaterThan(0);
  for (const node of mesh.open.flatMap((chain) => [...chain]))
    expect(distanceM({ lon, lat }, nodeAt(mesh, node))).toBeGreaterThan(1.45e6);

  const near = mesh.boundaries
    .flatMap(({ nodes }) => [...nodes])
    .map((node) => nodeAt(mesh, node))
    .filter((point) => distanceM(point, { lon, lat }) < 20_000);
  const isByShore = (point) =>
    new Set(Array.from({ length: 48 }, (_, at) => isLand(travel(point, 15 * at, at < 24 ? 500 : 1200)))).size === 2;
  expect(near.filter(isByShore).length / near.length).toBeGreaterThan(0.95);

  const { index, site } = locateSite(mesh, { lon, lat }, 10_000);
  expect(site.movedKm).toBeLessThan(5);
  if (onshoreDeg)
    expect(Math.abs(wrapDeg(onshoreDirection(mesh, index).onshoreDeg - onshoreDeg))).toBeLessThanOrEqual(25);
});

test('a site is moved at most as far as allowed, and the refusal says where the water is', () => {
  const houston = { lon: -95.37, lat: 29.76 };
  const { mesh } = generateMesh(houston, 10_000, USUAL);
  expect(() => locateSite(mesh, houston, 10_000)).toThrow(
    /too far from the water: .* km away, at 29\.\d+°N 9[45]\.\d+°W/,
  );
  expect(locateSite(mesh, houston, 60_000).site.movedKm).toBeGreaterThan(10);
  expect(() => generateMesh({ lon: 85, lat: 45 }, 10_000, USUAL)).toThrow(/no sea within 1500 km/);
  expect(() => generateMesh({ lon: 5, lat: 62 }, 10_000, USUAL)).toThrow(/60°S to 60°N/);
});

describe('relief', () => {
  // In the open Atlantic: a plane that rises northward through sea level at 25°N, by 1 m in 0.01°.
  const [columns, rows, step] = [150, 200, 0.004];
  const lon = Float64Array.from({ length: columns }, (_, column) => -60.3 + (column + 0.5) * step);
  const lat = Float64Array.from({ length: rows }, (_, row) => 25.4 - (row + 0.5) * step);
  const heights = Float32Array.from(
    { length: columns * rows },
    (_, at) => 100 * (lat[Math.floor(at / columns)] - 25) + (lon[at % columns] + 60),
  );
  const ascii = (cell = String) =>
    `NCOLS ${columns}\r\nnrows ${rows}\r\nxllcorner -60.3\r\nyllcorner 24.6\r\ncellsize ${step}\r\nNODATA_value -9999\r\n${Array.from(lat, (_, row) => Array.from(heights.subarray(row * columns, (row + 1) * columns), cell).join(' ')).join('\r\n')}\r\n`;

  async function netcdf(path, attributes, sign = 1) {
    await h5.ready;
    const file = new h5.File(path, 'w');
    const field = file.create_dataset({
      name: 'depth',
      data: Int16Array.from(heights, (height) => Math.round(sign * 500 * height)),
      shape: [rows, columns],
    });
    for (const [name, value] of Object.entries({ scale_factor: 0.002, ...attributes }))
      field.create_attribute(name, value);
    [
      ['latitude', lat],
      ['longitude', lon.map((value) => value + 360)],
    ].forEach(([name, data], axis) => {
      file.create_dataset({ name, data }).make_scale(name);
      field.attach_scale(axis, name);
    });
    file.close();
    return path;
  }

  test('ESRI ASCII, GeoTIFF and NetCDF give the same heights', async () => {
    const { put, path } = scratch();
    const tiff = writeArrayBuffer(heights, {
      width: columns,
      height: rows,
      ModelPixelScale: [step, step, 0],
      ModelTiepoint: [0, 0, 0, -60.3, 25.4, 0],
      GTModelTypeGeoKey: 2,
      GeographicTypeGeoKey: 4326,
    });
    const reliefs = [
      await readRelief(put('grid.txt', ascii()), METRES),
      await readRelief(
        put(
          'feet.asc',
          ascii((height) => (height + 0.25) / 0.3048),
        ),
        { unit: 'ft', mslAboveDatumM: 0.25 },
      ),
      await readRelief(put('grid.tif', Buffer.from(tiff)), METRES),
      await readRelief(await netcdf(path('grid.nc'), { positive: 'down', units: 'm' }, -1), METRES),
    ];
    for (const relief of reliefs) {
      expect(relief.elevationM({ lon: -60.1234, lat: 24.9123 })).toBeCloseTo(-8.77 - 0.1234, 2);
      expect(relief.elevationM({ lon: -61, lat: 25 })).toBeNaN();
    }
  });

  test('a doubtful grid is refused', async () => {
    const { put, path } = scratch();
    const refused = (file, vertical = METRES) => expect(readRelief(file, vertical)).rejects;
    await refused(put('utm.asc', ascii().replace('-60.3', '500000'))).toThrow(/not in degrees/);
    await refused(put('short.asc', ascii().slice(0, 100_000))).toThrow(/the file ends/);
    await refused(put('down.asc', ascii(Math.abs))).toThrow(/nothing below sea level/);
    await refused(await netcdf(path('sign.nc'), {})).toThrow(/positive up or down/);
    await refused(await netcdf(path('unit.nc'), { positive: 'up', units: 'm' }), { ...METRES, unit: 'ft' }).toThrow(
      /is in m, not ft/,
    );
  });

  test('a fine relief gives the shoreline and a flood plain, on which a site may stand', async () => {
    const relief = await readRelief(scratch().put('grid.asc', ascii()), METRES);
    const asked = { lon: -60, lat: 25.03 };
    const { mesh } = generateMesh(asked, 10_000, { radiusKm: 400, elementScale: 1, relief });
    expect(locateSite(mesh, asked, 10_000).site).toMatchObject({
      movedKm: expect.closeTo(0, 3),
      depthM: expect.closeTo(-3, 1),
    });
    const shore = nearestNode(mesh, { lon: -60, lat: 25 }, (node) => Math.abs(mesh.depthM[node]) < 0.1);
    expect(distanceM(nodeAt(mesh, shore), { lon: -60, lat: 25 })).toBeLessThan(700);
    expect(checkMesh(mesh)).toMatchObject({ faults: [], depthM: { max: expect.toSatisfy((depthM) => depthM > 4000) } });
  });

  test("a user's mesh gives a stand-in its depths and its coast", async () => {
    const relief = await readRelief(scratch().put('fort.14', writeFort14(shelf(undefined, 5000))), METRES);
    const { mesh } = generateMesh({ lon: -60, lat: 25.02 }, 10_000, { radiusKm: 400, elementScale: 1, relief });
    const { site } = locateSite(mesh, { lon: -60, lat: 25.02 }, 10_000);
    expect([site.lat, site.depthM]).toEqual([expect.closeTo(25, 2), expect.closeTo(3, 0)]);
    const offshore = nearestNode(mesh, { lon: -60, lat: 24.5 }, () => true);
    expect(mesh.depthM[offshore] / (3 * 1.02 ** (111.32 * (25 - mesh.lat[offshore])))).toBeCloseTo(1, 1);
  });

  testWithData('real GEBCO, SRTM15+ and ESRI ASCII files are read', async () => {
    const gebco = await readRelief(dataPath('relief', 'gebco_2020_oresund.nc'), METRES);
    expect([
      gebco.elevationM({ lon: 12.57, lat: 55.68 }) > 0,
      gebco.elevationM({ lon: 12.75, lat: 55.75 }) < -5,
    ]).toEqual([true, true]);
    expect((await readRelief(dataPath('relief', 'srtm15plus_sample.tiff'), METRES)).spacingM()).toBeCloseTo(
      0.015 * 111_320,
      -1,
    );
    expect(
      (await readRelief(dataPath('relief', 'mobile_bay.asc'), METRES)).elevationM({ lon: -87.97, lat: 30.45 }),
    ).toBeCloseTo(-3, -0.5);
  });
});
