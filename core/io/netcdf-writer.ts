/** NetCDF-4, written as the HDF5 that it is. */
import type { Dataset, File, Group } from 'h5wasm/node';
import { InputError, messageOf } from './errors.ts';

export type Values = Float64Array | Float32Array | Int32Array | Int16Array;
/** A number is an array of one, which gives it a type. */
export type Attributes = Record<string, string | Values | undefined>;

const TYPES: Record<string, string> = { Float64Array: '<d', Float32Array: '<f', Int32Array: '<i', Int16Array: '<h' };
const CHUNK_ROWS = 1 << 16;

/** Fortran reads only text of fixed length. */
export function describe(target: Pick<Group, 'create_attribute'>, attributes: Attributes): void {
  for (const [name, value] of Object.entries(attributes)) {
    if (!value) continue;
    if (typeof value === 'string') target.create_attribute(name, value, null, `S${Buffer.byteLength(value)}`);
    else target.create_attribute(name, value[0], null, TYPES[value.constructor.name]);
  }
}

function create(group: Group, name: string, data: Values, shape: number[], isCompressed = false): Dataset {
  const packing = isCompressed && {
    chunks: shape.map((size) => Math.min(size, CHUNK_ROWS)),
    compression: 'gzip' as const,
    compression_opts: 1,
  };
  return group.create_dataset({ name, data, shape, dtype: TYPES[data.constructor.name], ...packing });
}

/** A dimension, and the variable that gives its values. */
export function addAxis(group: Group, name: string, data: Values): Dataset {
  const axis = create(group, name, data, [data.length]);
  axis.make_scale(name);
  return axis;
}

/** A dimension with no values. The NetCDF library knows one by these words. */
export function addDimension(group: Group, name: string, size: number): void {
  const words = `This is a netCDF dimension but not a netCDF variable.${String(size).padStart(10)}`;
  create(group, name, new Int16Array(size), [size], true).make_scale(words);
}

/** `along` names dimensions of the same group. */
export function addVariable(group: Group, name: string, data: Values, along: string[], isCompressed = false): Dataset {
  const shape = along.flatMap((axis) => (group.get(axis) as Dataset).shape ?? []);
  const dataset = create(group, name, data, shape, isCompressed);
  for (const [index, axis] of along.entries()) dataset.attach_scale(index, `${group.path}/${axis}`);
  return dataset;
}

export async function writeNetcdf(path: string, fill: (file: File) => void): Promise<void> {
  const h5 = await import('h5wasm/node');
  const library = await h5.ready;
  // Left to itself, HDF5 only prints that a write failed.
  library.activate_throwing_error_handler();
  try {
    const file = new h5.File(path, 'w', { track_order: true });
    try {
      fill(file);
    } finally {
      file.close();
    }
  } catch (error) {
    if (!messageOf(error).includes('HDF5-DIAG')) throw error;
    const reason = /error message = '([^']+)'/.exec(messageOf(error))?.[1].toLowerCase();
    throw new InputError(`${path} cannot be written: ${reason ?? 'the disk may be full'}.`);
  } finally {
    library.deactivate_throwing_error_handler();
  }
}
