/** The mesh and the fields on it, as NetCDF by the CF and UGRID conventions. */

import { readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import type { Group } from 'h5wasm/node';
import { formatLonLat, lonNear, wrapDeg } from '../../geo/sphere.ts';
import { HOUR_S } from '../../geo/units.ts';
import { InputError } from '../../io/errors.ts';
import { type Attributes, addAxis, addDimension, addVariable, describe, writeNetcdf } from '../../io/netcdf-writer.ts';
import { newPartIn } from '../../io/parts.ts';
import { sidesOf, signedAreaM2 } from '../../mesh/geometry.ts';
import type { Mesh } from '../../mesh/mesh.ts';
import { describeSite, type Run } from '../../schema/results.ts';
import type { Study } from '../../schema/study.ts';
import { describeTrack } from '../../schema/track-inputs.ts';
import { ENVELOPE_NOTE, envelopeOf, type Snapshot, snapshotOf } from '../../study/fields.ts';
import { reopenStudy } from '../../study/runner.ts';
import { COLD_START } from '../../surge/adcirc/forcing.ts';
import { NO_DATA } from './geotiff.ts';
import { peakOf, usualQuantity } from './peak.ts';
import { describeModel, endedRun, type Maker, type Source } from './source.ts';

type Field = Attributes & { long_name: string };
type Fields = Record<string, [values: ArrayLike<number>, about: Field]>;

export function pressureHpaOf({ storm }: Study, { deficitPa }: Snapshot): Snapshot['deficitPa'] {
  return deficitPa.map((eachPa) => storm.ambientHpa - eachPa / 100);
}

/** Longitudes are within half a turn of the site's, so a mesh across 180° is drawn in one piece. */
function addMesh(file: Group, mesh: Mesh, siteLon: number): void {
  const faces = mesh.triangles.slice();
  for (let face = 0; face < faces.length / 3; face++)
    if (signedAreaM2(sidesOf(mesh, face)) < 0) faces.subarray(3 * face, 3 * face + 3).reverse();
  for (const [name, size] of Object.entries({ node: mesh.ids.length, face: faces.length / 3, corner: 3 }))
    addDimension(file, name, size);
  describe(addVariable(file, 'mesh', new Int32Array(1), []), {
    cf_role: 'mesh_topology',
    long_name: 'Triangular mesh',
    topology_dimension: Int32Array.of(2),
    node_coordinates: 'lon lat',
    face_node_connectivity: 'face_nodes',
    face_dimension: 'face',
  });
  describe(addVariable(file, 'wgs84', new Int32Array(1), []), {
    grid_mapping_name: 'latitude_longitude',
    epsg: Int32Array.of(4326),
    semi_major_axis: Float64Array.of(6378137),
    inverse_flattening: Float64Array.of(298.257223563),
  });
  const lon = mesh.lon.map((each) => lonNear(each, wrapDeg(siteLon)));
  describe(addVariable(file, 'lon', lon, ['node'], true), { standard_name: 'longitude', units: 'degrees_east' });
  describe(addVariable(file, 'lat', mesh.lat, ['node'], true), { standard_name: 'latitude', units: 'degrees_north' });
  describe(addVariable(file, 'face_nodes', faces, ['face', 'corner'], true), {
    cf_role: 'face_node_connectivity',
    long_name: 'The corners of each triangle, anticlockwise, as places along the node dimension',
    start_index: Int32Array.of(0),
  });
}

function addFields(file: Group, fields: Fields, along: string[]): void {
  for (const [name, [values, about]] of Object.entries(fields)) {
    const Type = about.units ? Float32Array : Int32Array;
    const data = new Type(values.length).map((_, node) => (Number.isNaN(values[node]) ? NO_DATA : values[node]));
    describe(addVariable(file, name, data, along, true), {
      _FillValue: Type.of(NO_DATA),
      ...about,
      mesh: 'mesh',
      location: 'node',
      coordinates: 'lon lat',
      grid_mapping: 'wgs84',
    });
  }
}

function peakFields(source: Source, { number }: Run): Fields {
  const { project, id, setting, study, runs } = source;
  const [run, envelope] = [{ run: number }, { envelope: true }];
  const hasEnvelope = runs.some(
    ({ state, purpose, model }) =>
      purpose === 'search' && /complete|dry/.test(state) && (model === 'adcirc') === (study.solver === 'adcirc'),
  );
  const fields: Fields = {};
  for (const [name, options] of Object.entries({ peak: run, ...(hasEnvelope && { envelope }) })) {
    for (const quantity of new Set(['level', usualQuantity(source, options)] as const)) {
      const { valuesM, description } = peakOf(source, { ...options, quantity });
      const above = quantity === 'level' ? setting.datum : 'still water';
      const long_name = `${name === 'peak' ? 'Peak' : 'Envelope of'} ${quantity} in m above ${above}`;
      const comment = name === 'peak' ? description : `${description} ${ENVELOPE_NOTE}`;
      fields[`${name}_${quantity}`] = [valuesM, { long_name, units: 'm', comment }];
    }
  }
  if (hasEnvelope) {
    const numbers = Float64Array.from(envelopeOf(project, id).run, (each) => each || Number.NaN);
    fields.envelope_run = [numbers, { long_name: 'Run that raised the envelope' }];
  }
  return fields;
}

/** QGIS pairs the parts of a vector by the words "u component of" and "v component of". */
function snapshotFields(source: Source, snapshot: Snapshot): Fields {
  const { timeS, eye, levelM, eastMps, northMps } = snapshot;
  const comment = `At hour ${(timeS / HOUR_S).toFixed(2)}, the hydrograph's highest, when the eye is at ${formatLonLat(eye)}; ${describeModel(source, 'builtin')}.`;
  const wind = (part: string, standard_name: string): Field => ({
    long_name: `${part} component of Snapshot wind in m s-1`,
    standard_name,
    units: 'm s-1',
    comment: `The 10-minute mean at 10 m. ${comment}`,
  });
  return {
    snapshot_level: [levelM, { long_name: `Snapshot level in m above ${source.setting.datum}`, units: 'm', comment }],
    snapshot_wind_east: [eastMps, wind('u', 'eastward_wind')],
    snapshot_wind_north: [northMps, wind('v', 'northward_wind')],
    snapshot_pressure: [
      pressureHpaOf(source.study, snapshot),
      { long_name: 'Snapshot pressure in hPa', standard_name: 'air_pressure_at_mean_sea_level', units: 'hPa', comment },
    ],
  };
}

/** It has a time axis because, without one, QGIS 3.22 reads a vector's east part as its north part too. */
function addSnapshot(file: Group, source: Source, snapshot: Snapshot): void {
  describe(addAxis(file, 'time', Float64Array.of(snapshot.timeS / HOUR_S)), {
    standard_name: 'time',
    units: `hours since ${COLD_START.toISOString().slice(0, 19).replace('T', ' ')}`,
    comment: 'From the start of the run, whose date is nominal.',
  });
  addFields(file, snapshotFields(source, snapshot), ['time', 'node']);
}

export const fieldsNetcdf: Maker = async (source, options, path) => {
  const { project, id, study, setting, result } = source;
  const run = endedRun(source, options.run);
  const prepared = reopenStudy(project, id);
  const { mesh } = prepared.problem;
  const notes: string[] = [];
  const snapshot = await snapshotOf(prepared, run, source.replaying).catch((error) => {
    if (!(error instanceof InputError)) throw error;
    notes.push(`There is no snapshot, which is the built-in solver's. ${error.message}`);
  });
  const fields: Fields = {
    node_id: [mesh.ids, { long_name: 'Node id in the mesh file' }],
    depth: [mesh.depthM, { long_name: `Depth in m below ${setting.datum}`, units: 'm' }],
    ...peakFields(source, run),
  };
  const part = newPartIn(tmpdir());
  try {
    await writeNetcdf(part, (file) => {
      describe(file, {
        Conventions: 'CF-1.8 UGRID-1.0',
        title: study.name,
        source: `Highwater: ${describeModel(source, run.model)}`,
        site: describeSite(setting),
        datum: setting.datum,
        run: Int32Array.of(run.number),
        track: describeTrack(run.track),
        comment: ["A fill value is dry, or outside a run's cut-down mesh.", ...notes, ...result.notes].join(' '),
      });
      addMesh(file, mesh, setting.site.lon);
      addFields(file, fields, ['node']);
      if (snapshot) addSnapshot(file, source, snapshot);
    });
    return { files: [{ path, content: readFileSync(part) }], notes };
  } finally {
    rmSync(part, { force: true });
  }
};
