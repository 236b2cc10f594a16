import { execFileSync, spawnSync } from 'node:child_process';
import { copyFileSync, readdirSync, readFileSync, renameSync, symlinkSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { fromFile } from 'geotiff';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { withNetcdf } from '../../core/io/netcdf.ts';
import { writeAllExports, writeExport } from '../../core/report/export/write.ts';
import { envelopeOf } from '../../core/study/fields.ts';
import { exportedStudy, NAME, REASON } from '../support/exports.ts';
import { highwater, scratch } from '../support/harness.ts';

const made = exportedStudy();
const { file, path } = made;
const text = (name) => readFileSync(name, 'utf8');
const json = (name) => JSON.parse(text(name));
const rowsOf = (name) => Papa.parse(text(name).trimEnd(), { header: true }).data;
const siteIndex = () => made.mesh.ids.indexOf(made.result.site.node);
const dryIndex = () => made.peakFieldM.findIndex(Number.isNaN);
const attempt = async (...request) => writeExport(made.source, ...request);

async function cellAt(name, { lon, lat }) {
  const tiff = await fromFile(name);
  const image = await tiff.getImage();
  const [[west, north], [across, down], [cells]] = [
    image.getOrigin(),
    image.getResolution(),
    await image.readRasters(),
  ];
  await tiff.close();
  return cells[Math.floor((lat - north) / down) * image.getWidth() + Math.floor(((lon - west + 360) % 360) / across)];
}

test('the table of runs has every run, and a failed one has its reason and no number', () => {
  const { result, failed, source } = made;
  const rows = rowsOf(file('runs.csv'));
  expect([text(file('runs.csv'))[0], rows.length]).toEqual(['\uFEFF', source.runs.length]);
  const [worst, ...others] = rows.filter((row) => row.worst === 'yes');
  expect([Number(worst.run), others, worst.datum, worst.still_water_m]).toEqual([result.run, [], 'MSL', '0.75']);
  expect(Number(worst.surge_m)).toBeCloseTo(result.potentialHeightM, 3);
  expect(Number(worst.level_m)).toBeCloseTo(result.potentialHeightM + 0.75, 3);
  expect(rows[failed.number - 1]).toMatchObject({ state: 'failed', surge_m: '', level_m: '', reason: `'${REASON}` });
});

test('hydrographs are of every run that has one, or of one run', async () => {
  expect(Object.keys(rowsOf(file('hydrographs.csv'))[0])).toHaveLength(made.source.runs.length);
  await attempt('hydrographs', path('one.CSV'), { run: made.result.run });
  const rows = rowsOf(path('one.CSV'));
  expect(Object.keys(rows[0])[1]).toMatch(/^run \d+, the worst: level \(m above MSL; built-in solver; fort.14/);
  expect(rows.map((row) => Number(Object.values(row)[1]))).toEqual(
    Array.from(made.hydrograph.levelM, (levelM) => expect.closeTo(levelM, 3)),
  );
  expect(rows.at(-1).hour).toBe('36');
});

test('the raster holds the surge or the level as asked, and nothing where it is dry', async () => {
  const { result, mesh, project, source } = made;
  await attempt('peak', path('level.tif'), { quantity: 'level' });
  await attempt('peak', path('envelope.tif'), { envelope: true, bounds: [179, -18.5, -179, -17], cell: 100 });
  expect(await cellAt(file('peak-surge.tif'), result.site)).toBeCloseTo(result.potentialHeightM, 4);
  expect(await cellAt(path('level.tif'), result.site)).toBeCloseTo(result.levelM, 4);
  expect(await cellAt(path('level.tif'), { lon: mesh.lon[dryIndex()], lat: mesh.lat[dryIndex()] })).toBe(-99999);
  const node = mesh.lon.findIndex((lon, at) => lon < -179.3 && Math.abs(mesh.lat[at] + 17.5) < 0.2);
  expect(await cellAt(path('envelope.tif'), { lon: mesh.lon[node], lat: mesh.lat[node] })).toBeCloseTo(
    envelopeOf(project, source.id).peakM[node] - 0.75,
    2,
  );
});

test('GeoJSON is cut at 180°, and its rings wind as RFC 7946 says', async () => {
  await attempt('contours', path('close.geojson'), { envelope: true, interval: 0.1 });
  const polygons = json(path('close.geojson')).features.flatMap(({ geometry }) => geometry.coordinates);
  const area = (ring) => ring.slice(1).reduce((sum, [x, y], at) => sum + (ring[at][0] - x) * (ring[at][1] + y), 0);
  expect(polygons.some((rings) => rings.length > 1)).toBe(true);
  for (const rings of polygons) expect(rings.map((ring) => area(ring) > 0)).toEqual(rings.map((_, at) => at === 0));
  const tracks = json(file('tracks.geojson')).features;
  const lines = tracks.flatMap(({ geometry }) => (geometry.type === 'Point' ? [] : geometry.coordinates));
  for (const parts of [polygons.flat(), lines]) {
    const lons = parts.flat().map(([lon]) => lon);
    expect([Math.min(...lons), Math.max(...lons)]).toEqual([-180, 180]);
    expect(parts.some((part) => part.some(([lon], at) => at > 0 && Math.abs(lon - part[at - 1][0]) > 5))).toBe(false);
  }
  expect(tracks.at(-1).properties).toMatchObject({ run: made.result.run, worst: 'yes' });
  expect(tracks.at(-2)).toMatchObject({ geometry: { type: 'Point' }, properties: { state: 'failed', surge_m: null } });
});

test('sites carry their own heights', () => {
  const [site, coast] = json(file('sites.geojson')).features;
  expect(site.properties).toMatchObject({ name: NAME, surge_m: expect.closeTo(made.result.potentialHeightM, 3) });
  expect(coast.properties).toMatchObject({ role: 'coast', level_m: expect.closeTo(made.result.coast[0].levelM, 3) });
  expect(coast.geometry.coordinates[0]).toBeCloseTo(-179.5, 0);
});

test("the fields have the user's ids, and fill values where it is dry", async () => {
  await withNetcdf(file('fields.nc'), (variables, attribute) => {
    const read = (name) => [...variables.find((variable) => variable.name === name).read()];
    expect([attribute('title'), read('node_id'), read('peak_level')]).toEqual([
      NAME,
      [...made.mesh.ids],
      [...made.peakFieldM],
    ]);
    expect(read('peak_surge')[siteIndex()]).toBeCloseTo(made.result.potentialHeightM, 5);
    // The snapshot is of the sample nearest the peak, which the hydrograph replaces with the peak itself.
    const [peakM, nextM] = made.hydrograph.levelM.toSorted().reverse();
    expect(read('snapshot_level')[siteIndex()]).toBeLessThanOrEqual(peakM);
    expect(read('snapshot_level')[siteIndex()]).toBeGreaterThan(nextM);
    expect(read('envelope_run')[dryIndex()]).toBeNaN();
  });
});

test("the mesh is the user's own bytes, and the study runs again after its mesh has gone", async () => {
  expect(text(file('mesh.14'))).toBe(text(path('fort.14')));
  const away = scratch();
  away.put('fort.14', 'another mesh');
  renameSync(path('fort.14'), path('moved.14'));
  try {
    for (const _ of [1, 2]) await attempt('study', away.path('again.json'));
    expect([readdirSync(away.folder), text(away.path('fort.14'))]).toEqual([
      ['again.json', 'fort-2.14', 'fort.14'],
      'another mesh',
    ]);
    const again = (await highwater(away.folder, ['run', 'again.json', '--json'])).json();
    expect(again.potentialHeightM).toBe(made.result.potentialHeightM);
  } finally {
    renameSync(path('moved.14'), path('fort.14'));
  }
});

test('each figure is an SVG, and a PNG three times its size', async () => {
  const names = readdirSync(path('all')).filter((name) => name.includes('-figures-'));
  const stems = (extension) => names.filter((name) => name.endsWith(extension)).map((name) => name.slice(0, -4));
  expect(stems('.png')).toEqual(stems('.svg'));
  const width = Number(/<svg[^>]* width="([\d.]+)/.exec(text(file('figures-hydrograph.svg')))[1]);
  expect(readFileSync(file('figures-hydrograph.png')).readUInt32BE(16)).toBe(3 * width);
  expect((await attempt('figures', path('one.SVG'), { figure: 'hydrograph' })).files).toEqual([path('one.SVG')]);
  await expect(attempt('figures', path('one.png'), { figure: 'none' })).rejects.toThrow(/It has .*hydrograph/);
});

test('bad requests are refused with their cause, and write nothing', async () => {
  symlinkSync(path('p.highwater'), path('link.csv'));
  const refused = [
    ['runs', 'x.tif', {}, /must end in .csv or .xlsx/],
    ['runs', 'link.csv', {}, /it is the project itself/],
    ['mesh', 'fort.14', {}, /one of the project's inputs/],
    ['fields', 'absent/x.nc', {}, /no such file or directory/],
    ['runs', 'x.csv', { run: 1 }, /"run" does not apply to the runs/],
    ['peak', 'x.tif', { run: 999 }, /no run 999/],
    ['peak', 'x.tif', { run: made.failed.number }, /failed, and has no results/],
    ['peak', 'x.tif', { run: 1, envelope: true }, /either a run or the envelope/],
    ['peak', 'x.tif', { cell: 1 }, /Give a larger cell/],
    ['peak', 'x.tif', { bounds: [0, 0, 1, 1] }, /No water lies within/],
    ['peak', 'x.tif', { bounds: [0, 1, 1, 0] }, /west, south, east, north/],
    ['contours', 'x.kml', { interval: 0.001 }, /the limit is 100/],
  ];
  for (const [what, name, options, cause] of refused)
    await expect(attempt(what, path(name), options)).rejects.toThrow(cause);
  await expect(writeAllExports(made.source, path('x'), { run: 999 })).rejects.toThrow(/no run 999/);
  expect(readdirSync(made.folder).filter((name) => name.startsWith('x'))).toEqual([]);
});

test("a deck's own tide is never passed off as surge", async () => {
  const runs = made.source.runs.map((run) => ({ ...run, tideM: 1 }));
  const tidal = (options) => writeExport({ ...made.source, runs }, 'peak', path('tidal.tif'), options);
  await expect(tidal({ quantity: 'surge' })).rejects.toThrow(/Export the level/);
  expect((await tidal({})).notes[0]).toMatch(/^Peak water level in m above MSL/);
});

test('the command exports, leaves out what a study lacks, and spares the project', async () => {
  const space = scratch();
  const { study, setting, project, id } = made.source;
  const empty = project.addStudy(study, setting, project.inputs(id));
  project.saveCopy(space.path('p.highwater'));
  project.remove('study', empty);
  const run = (line) => highwater(space.folder, `${line} --project p.highwater`.split(' '));
  expect((await run('export runs --study 1 --out r.CSV')).stdout).toBe('Wrote r.CSV\n');
  expect(text(space.path('r.CSV'))).toBe(text(file('runs.csv')));
  const { files, notes } = (await run('export all --out new/all --json')).json();
  expect(files.map((name) => name.split('.').at(-1))).toEqual(['geojson', 'kml', '14', '14', 'json']);
  expect(notes).toContain('Left out: peak. No run of the study has results.');
  expect(json(space.path(files[0])).features[0].properties).toMatchObject({ state: 'unfinished', surge_m: null });
  expect((await run('envelope --out p.highwater')).stderr).toMatch(/it is the project itself/);
});

describe('read by other programs', () => {
  const PYTHON = '/usr/bin/python3';
  const env = { ...process.env, QT_QPA_PLATFORM: 'offscreen' };
  const output = (program, ...args) =>
    execFileSync(program, args.map(String), { encoding: 'utf8', stdio: 'pipe', env });
  const testWith = (debian, [program, ...args], name, body) =>
    test(name, ({ skip }) => (spawnSync(program, args).status === 0 ? body() : skip(`it needs Debian's ${debian}`)));
  const having = (module) => [PYTHON, '-c', `import importlib.util as u; assert u.find_spec('${module}')`];
  const GDAL = ['gdalinfo', '--version'];

  testWith('gdal-bin', GDAL, 'GDAL places and describes the GeoTIFF', () => {
    const { site, potentialHeightM } = made.result;
    const info = JSON.parse(output('gdalinfo', '-json', file('peak-surge.tif')));
    expect(info.bands).toMatchObject([{ type: 'Float32', noDataValue: -99999 }]);
    expect(info.coordinateSystem.wkt).toContain('ID["EPSG",4326]');
    expect(info.metadata[''].TIFFTAG_IMAGEDESCRIPTION).toMatch(/^Peak surge .* 0.750 m above MSL; .*Été <b>&"東$/);
    const value = output('gdallocationinfo', '-valonly', '-wgs84', file('peak-surge.tif'), site.lon, site.lat);
    expect(Number(value)).toBeCloseTo(potentialHeightM, 4);
  });

  testWith(
    'gdal-bin',
    GDAL,
    'OGR finds the same layers in KML as in GeoJSON, and valid contours that hold the site',
    () => {
      const read = (name) =>
        JSON.parse(output('ogr2ogr', '-f', 'GeoJSON', '-dim', 'XY', '/vsistdout/', file(name))).features;
      for (const layer of ['sites', 'tracks', 'contours-surge']) {
        const [kml, geojson] = [read(`${layer}.kml`), read(`${layer}.geojson`)];
        const essence = ({ properties, geometry }) => [
          properties.Name ?? properties.name,
          properties.surge_m ?? null,
          geometry,
        ];
        expect(kml.map(essence)).toEqual(geojson.map(essence));
      }
      const { site, potentialHeightM } = made.result;
      const { name, features } = json(file('contours-surge.geojson'));
      const sql = `SELECT ST_IsValid(geometry), ST_Intersects(geometry, MakePoint(${site.lon}, ${site.lat})) FROM "${name.replaceAll('"', '""')}"`;
      const found = output('ogrinfo', '-q', '-dialect', 'sqlite', '-sql', sql, file('contours-surge.geojson'));
      expect(found.match(/(?<== )\d$/gm).map(Number)).toEqual(
        features.flatMap(({ properties }) => [1, Number(properties.surge_m <= potentialHeightM)]),
      );
    },
  );

  testWith('netcdf-bin', ['which', 'ncdump'], 'ncdump reads the fields', () => {
    const dump = output('ncdump', '-v', 'peak_level', file('fields.nc'));
    expect(dump).toContain(`node = ${made.mesh.ids.length} ;`);
    expect(dump.split('data:')[1].match(/ _/g)).toHaveLength(made.peakFieldM.filter(Number.isNaN).length);
  });

  testWith('python3-xarray and python3-netcdf4', having('xarray'), 'xarray reads the fields', () => {
    const script = `import sys, xarray
d = xarray.open_dataset(sys.argv[1])
print([float(d.peak_surge[d.node_id == ${made.result.site.node}][0]), int(d.peak_level.isnull().sum())])`;
    expect(JSON.parse(output(PYTHON, '-c', script, file('fields.nc')))).toEqual([
      expect.closeTo(made.result.potentialHeightM, 5),
      made.peakFieldM.filter(Number.isNaN).length,
    ]);
  });

  testWith('python3-qgis', having('qgis'), 'QGIS opens the fields as a mesh, with the wind as a vector', async () => {
    const script = `import json, sys
from qgis.core import *
app = QgsApplication([], False); app.initQgis()
layer = QgsMeshLayer(sys.argv[1], 'fields', 'mdal'); data = layer.dataProvider()
def at(group, node):
    value = data.datasetValue(QgsMeshDatasetIndex(group, 0), node)
    return [part for part in (value.x(), value.y()) if part == part]
groups = {data.datasetGroupMetadata(g).name(): [at(g, ${siteIndex()}), at(g, ${dryIndex()})] for g in range(data.datasetGroupCount())}
print(json.dumps(dict(groups, crs=layer.crs().authid(), faces=data.faceCount(), width=layer.extent().width())))`;
    const wind = await withNetcdf(file('fields.nc'), (variables) =>
      ['east', 'north'].map(
        (part) => variables.find(({ name }) => name === `snapshot_wind_${part}`).read()[siteIndex()],
      ),
    );
    expect(JSON.parse(output(PYTHON, '-c', script, file('fields.nc')))).toMatchObject({
      crs: 'EPSG:4326',
      faces: made.mesh.triangles.length / 3,
      width: expect.closeTo(5.7, 0),
      'Peak level in m above MSL': [[made.result.levelM], []],
      'Snapshot wind in m s-1': [wind, expect.anything()],
    });
  });

  testWith(
    'libreoffice-calc-nogui',
    ['which', 'soffice'],
    'LibreOffice takes numbers as numbers, and text as text',
    () => {
      const space = scratch();
      const profile = `-env:UserInstallation=${pathToFileURL(space.path('profile'))}`;
      copyFileSync(file('runs.xlsx'), space.path('runs.xlsx'));
      // Every sheet, in UTF-8, with text in quotes and numbers bare.
      const filter = 'csv:Text - txt - csv (StarCalc):44,34,76,1,,0,true,true,false,false,false,-1';
      output(
        'soffice',
        profile,
        '--headless',
        '--convert-to',
        filter,
        '--outdir',
        space.folder,
        space.path('runs.xlsx'),
      );
      const runs = text(space.path('runs-Runs.csv'));
      expect(runs).toContain(`,${rowsOf(file('runs.csv'))[made.result.run - 1].level_m},0.75,`);
      expect(runs).toContain('"=1+1\nnon réussi');
      expect(Papa.parse(text(space.path('runs-About.csv'))).data[0]).toEqual(['Study', NAME]);
    },
  );
});
