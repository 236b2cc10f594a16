/** One view of classic and NetCDF-4 files, with packing and missing values dealt with as the CF conventions say. */
import { closeSync, openSync, readSync } from 'node:fs';
import type { Dataset } from 'h5wasm/node';
import { InputError, messageOf } from './errors.ts';
import { onFile } from './files.ts';

export interface NetcdfVariable {
  name: string;
  dimensions: string[];
  shape: number[];
  text(attribute: string): string | undefined;
  /** Unpacked, with NaN where missing. `first` picks one index of the first dimension. A stored NaN reads as `storedNaN`. */
  read(first?: number, storedNaN?: number): Float64Array;
}

type Stored = Omit<NetcdfVariable, 'text' | 'read'> & {
  attribute(name: string): unknown;
  values(first?: number): ArrayLike<number | bigint>;
};

const MAX_VALUES = 150_000_000;

/** Fewer bytes than asked for, where the file ends. */
function bytesAt(path: string, position: number, length: number): Buffer {
  return onFile(path, 'read', () => {
    const [descriptor, bytes] = [openSync(path, 'r'), Buffer.allocUnsafeSlow(length)];
    try {
      return bytes.subarray(0, readSync(descriptor, bytes, 0, length, position));
    } finally {
      closeSync(descriptor);
    }
  });
}

const signature = (path: string): string => bytesAt(path, 0, 4).toString('latin1');

export function isNetcdf(path: string): boolean {
  return /^(CDF|.HDF)/.test(signature(path));
}

/** The header of a classic file is parsed from this much of its start. */
const HEADER_BYTES = 1 << 22;
const CLASSIC_TYPES: Record<string, [number, (bytes: Buffer, at: number) => number]> = {
  byte: [1, (bytes, at) => bytes.readInt8(at)],
  char: [1, (bytes, at) => bytes[at]],
  short: [2, (bytes, at) => bytes.readInt16BE(at)],
  int: [4, (bytes, at) => bytes.readInt32BE(at)],
  float: [4, (bytes, at) => bytes.readFloatBE(at)],
  double: [8, (bytes, at) => bytes.readDoubleBE(at)],
};

/** netcdfjs needs a whole file in memory to read values, so it gives only the header, and values are read in place. */
async function openClassic(path: string): Promise<Stored[]> {
  const { NetCDFReader } = await import('netcdfjs');
  const { variables, dimensions, recordDimension } = new NetCDFReader(bytesAt(path, 0, HEADER_BYTES));
  return variables.map((variable) => {
    const shape = variable.dimensions.map((index) => dimensions[index].size || recordDimension.length);
    const [width, decode] = CLASSIC_TYPES[variable.type];
    const perRow = shape.slice(1).reduce((product, size) => product * size, 1);
    const stride =
      variable.record && variables.filter(({ record }) => record).length > 1
        ? (recordDimension.recordStep as number)
        : perRow * width;
    return {
      name: variable.name,
      dimensions: variable.dimensions.map((index) => dimensions[index].name),
      shape,
      attribute: (name) =>
        (variable.attributes as { name: string; value: unknown }[]).find((found) => found.name === name)?.value,
      values(first) {
        const rows = first === undefined ? (shape[0] ?? 1) : 1;
        // Rows lie end to end, unless other variables' records come between them.
        const [pieces, perPiece] = stride === perRow * width ? [1, rows * perRow] : [rows, perRow];
        const values = new Float64Array(rows * perRow);
        for (let piece = 0; piece < pieces; piece++) {
          const bytes = bytesAt(path, variable.offset + ((first ?? 0) + piece) * stride, perPiece * width);
          for (let at = 0; at < perPiece; at++) values[piece * perPiece + at] = decode(bytes, at * width);
        }
        return values;
      },
    };
  });
}

async function openHdf5(path: string): Promise<[Stored[], () => void]> {
  const h5 = await import('h5wasm/node');
  await h5.ready;
  const file = new h5.File(path, 'r');
  const datasets = file.keys().map((name) => [name, file.get(name)] as const);
  const stored = datasets.flatMap(([name, dataset]): Stored[] => {
    if (!(dataset instanceof h5.Dataset)) return [];
    const shape = dataset.shape ?? [];
    const dimensionOf = (found: Dataset, axis: number): string =>
      found.get_attached_scales(axis)[0]?.replace(/^.*\//, '') ?? name;
    return [
      {
        name,
        shape,
        dimensions: shape.map((_, axis) => dimensionOf(dataset, axis)),
        attribute: (attribute) => dataset.attrs[attribute]?.value,
        values(first) {
          const values = first === undefined ? dataset.value : dataset.slice([[first, first + 1]]);
          return (shape.length ? values : [values]) as ArrayLike<number>;
        },
      },
    ];
  });
  return [stored, () => file.close()];
}

function unpacked(path: string, stored: Stored): NetcdfVariable {
  const number = (attribute: string): number | undefined => {
    const value = stored.attribute(attribute) as number | ArrayLike<number> | undefined;
    return value === undefined ? undefined : Number(typeof value === 'object' ? value[0] : value);
  };
  return {
    name: stored.name,
    dimensions: stored.dimensions,
    shape: stored.shape,
    text: (attribute) => stored.attribute(attribute)?.toString().trim(),
    read(first, storedNaN = Number.NaN) {
      const count = stored.shape.slice(first === undefined ? 0 : 1).reduce((product, size) => product * size, 1);
      if (count > MAX_VALUES)
        throw new InputError(
          `${path}: "${stored.name}" has ${count} values, and the limit is ${MAX_VALUES}. Cut out a region.`,
        );
      const [fill, missing, scale, offset] = [
        number('_FillValue'),
        number('missing_value'),
        number('scale_factor') ?? 1,
        number('add_offset') ?? 0,
      ];
      const raw = stored.values(first);
      return new Float64Array(count).map((_, at) => {
        const value = Number(raw[at]);
        if (Number.isNaN(value)) return storedNaN;
        // Above 9.9e36 is NetCDF's own fill, for values that were never written.
        return value === fill || value === missing || value > 9.9e36 ? Number.NaN : value * scale + offset;
      });
    },
  };
}

/** The variables can be read only until `use` returns. */
export async function withNetcdf<T>(path: string, use: (variables: NetcdfVariable[]) => T): Promise<T> {
  const head = signature(path);
  if (head === 'CDF\x05') throw new InputError(`${path} is in the CDF-5 format. Convert it with "nccopy -k nc4".`);
  if (!isNetcdf(path)) throw new InputError(`${path} is not a NetCDF file.`);
  let close = (): void => {};
  try {
    let stored: Stored[];
    if (head.startsWith('CDF')) stored = await openClassic(path);
    else [stored, close] = await openHdf5(path);
    return use(stored.map((variable) => unpacked(path, variable)));
  } catch (error) {
    throw error instanceof InputError
      ? error
      : new InputError(`${path} is damaged or cut short: ${messageOf(error).split('\n')[0]}`);
  } finally {
    close();
  }
}
