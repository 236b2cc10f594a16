/** One view of classic and NetCDF-4 files, with packing and missing values dealt with as the CF conventions say. */
import { closeSync, openSync, readSync, statSync } from 'node:fs';
import type { Dataset } from 'h5wasm/node';
import { InputError, messageOf } from './errors.ts';
import { onFile } from './files.ts';
import { requireCellsFit } from './limits.ts';

export interface NetcdfVariable {
  name: string;
  dimensions: string[];
  shape: number[];
  text(attribute: string): string | undefined;
  /** Unpacked, with NaN where missing. `first` picks one index of the first dimension. A stored NaN reads as `storedNaN`. */
  read(first?: number, storedNaN?: number): Float64Array;
  /** The same for one range of each dimension. Nothing else is read from the file. */
  slab(ranges: IndexRange[]): Float64Array;
  /** The words of a variable of characters, which run along its last dimension. */
  words(first?: number): string[];
}

/** Gives an attribute of the whole file as text. */
export type FileAttribute = (name: string) => string | undefined;

/** The first index, and the one after the last. */
export type IndexRange = [number, number];

type Stored = Omit<NetcdfVariable, 'text' | 'read' | 'slab' | 'words'> & {
  attribute(name: string): unknown;
  values(ranges: IndexRange[]): ArrayLike<number | bigint | string>;
};

interface Opened {
  stored: Stored[];
  attribute(name: string): unknown;
  close?(): void;
}

/** As in HDF5. */
const MOST_DIMENSIONS = 32;

const countOf = (ranges: IndexRange[]): number => ranges.reduce((product, [from, to]) => product * (to - from), 1);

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

export const startsAsNetcdf = (bytes: Uint8Array): boolean =>
  /^(CDF[^ -~]|[^ -~]HDF)/.test(String.fromCharCode(...bytes.subarray(0, 4)));
export const isNetcdf = (path: string): boolean => startsAsNetcdf(bytesAt(path, 0, 4));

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
async function openClassic(path: string, fileBytes: number): Promise<Opened> {
  const { NetCDFReader } = await import('netcdfjs');
  const header = new NetCDFReader(bytesAt(path, 0, HEADER_BYTES));
  const { variables, dimensions, recordDimension } = header;
  const hasManyRecords = variables.filter(({ record }) => record).length > 1;
  const stored = variables.map((variable): Stored => {
    if (variable.dimensions.length > MOST_DIMENSIONS) throw new Error('a variable has too many dimensions.');
    const shape = variable.dimensions.map((index) => dimensions[index].size || recordDimension.length);
    const [width, decode] = CLASSIC_TYPES[variable.type];
    const packed = shape.map((_, axis) => shape.slice(axis + 1).reduce((product, size) => product * size, width));
    const strides = variable.record && hasManyRecords ? packed.with(0, recordDimension.recordStep as number) : packed;
    return {
      name: variable.name,
      dimensions: variable.dimensions.map((index) => dimensions[index].name),
      shape,
      attribute: (name) =>
        (variable.attributes as { name: string; value: unknown }[]).find((found) => found.name === name)?.value,
      values(ranges) {
        const end = ranges.reduce((sum, [, to], axis) => sum + (to - 1) * strides[axis], variable.offset + width);
        if (Math.max(end, width * countOf(ranges)) > fileBytes)
          throw new Error(`it ends before "${variable.name}" does.`);
        const values = new Float64Array(countOf(ranges));
        let filled = 0;
        const readFrom = (axis: number, position: number): void => {
          const [[from, to], stride] = [ranges[axis] ?? [0, 1], strides[axis] ?? width];
          const inner = countOf(ranges.slice(axis + 1));
          // Values lie end to end, unless other records or values that are not wanted come between them.
          if (stride === inner * width) {
            const bytes = bytesAt(path, position + from * stride, (to - from) * stride);
            for (let at = 0; at < (to - from) * inner; at++) values[filled++] = decode(bytes, at * width);
          } else for (let index = from; index < to; index++) readFrom(axis + 1, position + index * stride);
        };
        readFrom(0, variable.offset);
        return values;
      },
    };
  });
  return { stored, attribute: (name) => header.getAttribute(name) };
}

async function openHdf5(path: string): Promise<Opened> {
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
        values: (ranges) => (shape.length ? dataset.slice(ranges) : [dataset.value]) as ArrayLike<number>,
      },
    ];
  });
  return { stored, attribute: (name) => file.attrs[name]?.value, close: () => file.close() };
}

function unpacked(path: string, fileBytes: number, stored: Stored): NetcdfVariable {
  const number = (attribute: string): number | undefined => {
    const value = stored.attribute(attribute) as number | ArrayLike<number> | undefined;
    return value === undefined ? undefined : Number(typeof value === 'object' ? value[0] : value);
  };
  const valuesIn = (ranges: IndexRange[]): ReturnType<Stored['values']> => {
    requireCellsFit(`${path}: "${stored.name}"`, countOf(ranges), fileBytes);
    return countOf(ranges) > 0 ? stored.values(ranges) : [];
  };
  const slab = (ranges: IndexRange[], storedNaN = Number.NaN): Float64Array => {
    const [fill, missing, scale, offset] = [
      number('_FillValue'),
      number('missing_value'),
      number('scale_factor') ?? 1,
      number('add_offset') ?? 0,
    ];
    // Some files give a double as the missing value of floats.
    const missingFloat = Math.fround(missing ?? Number.NaN);
    const raw = valuesIn(ranges);
    return new Float64Array(countOf(ranges)).map((_, at) => {
      const value = Number(raw[at]);
      if (Number.isNaN(value)) return storedNaN;
      // Above 9.9e36 is NetCDF's own fill, for values that were never written.
      const isMissing = value === fill || value === missing || value === missingFloat || value > 9.9e36;
      return isMissing ? Number.NaN : value * scale + offset;
    });
  };
  const rangesAt = (first?: number): IndexRange[] =>
    stored.shape.map((size, axis) => (axis === 0 && first !== undefined ? [first, first + 1] : [0, size]));
  return {
    name: stored.name,
    dimensions: stored.dimensions,
    shape: stored.shape,
    text: (attribute) => stored.attribute(attribute)?.toString().trim(),
    read: (first, storedNaN) => slab(rangesAt(first), storedNaN),
    words(first) {
      const letters = Array.from(valuesIn(rangesAt(first)), (letter) =>
        typeof letter === 'string' ? letter : String.fromCharCode(Number(letter) || 32),
      );
      const length = stored.shape[stored.shape.length - 1];
      return Array.from({ length: letters.length / length }, (_, word) =>
        letters
          .slice(word * length, (word + 1) * length)
          .join('')
          .trim(),
      );
    },
    slab,
  };
}

/** The variables can be read only until `use` returns. */
export async function withNetcdf<T>(
  path: string,
  use: (variables: NetcdfVariable[], attribute: FileAttribute) => T,
): Promise<T> {
  const head = signature(path);
  if (head === 'CDF\x05') throw new InputError(`${path} is in the CDF-5 format. Convert it with "nccopy -k nc4".`);
  if (!isNetcdf(path)) throw new InputError(`${path} is not a NetCDF file.`);
  let opened: Opened | undefined;
  try {
    const fileBytes = statSync(path).size;
    opened = await (head.startsWith('CDF') ? openClassic(path, fileBytes) : openHdf5(path));
    const { stored, attribute } = opened;
    return use(
      stored.map((variable) => unpacked(path, fileBytes, variable)),
      (name) => attribute(name)?.toString().trim(),
    );
  } catch (error) {
    if (messageOf(error).includes('larger than 4GB'))
      throw new InputError(`${path} is a classic file with a variable beyond 4 GB. Convert it with "nccopy -k nc4".`);
    throw error instanceof InputError
      ? error
      : new InputError(`${path} is damaged or cut short: ${messageOf(error).split('\n')[0]}`);
  } finally {
    opened?.close?.();
  }
}
