/** The two formats of NetCDF, opened alike. Values are as they are stored. */
import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { createContext, Script } from 'node:vm';
import type { Dataset } from 'h5wasm/node';
import { InputError } from './errors.ts';
import { onFile } from './files.ts';

/** The first index, and the one after the last. */
export type IndexRange = [number, number];

export interface Stored {
  name: string;
  dimensions: string[];
  shape: number[];
  attribute(name: string): unknown;
  values(ranges: IndexRange[]): ArrayLike<number | bigint | string>;
}

export interface Opened {
  stored: Stored[];
  attribute(name: string): unknown;
  close?(): void;
}

/** As in HDF5. */
const MOST_DIMENSIONS = 32;

export const countOf = (ranges: IndexRange[]): number =>
  ranges.reduce((product, [from, to]) => product * (to - from), 1);

/** Fewer bytes than asked for, where the file ends. */
export function bytesAt(path: string, position: number, length: number): Buffer {
  return onFile(path, 'read', () => {
    const [descriptor, bytes] = [openSync(path, 'r'), Buffer.allocUnsafeSlow(length)];
    try {
      return bytes.subarray(0, readSync(descriptor, bytes, 0, length, position));
    } finally {
      closeSync(descriptor);
    }
  });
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
export async function openClassic(path: string, fileBytes: number): Promise<Opened> {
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

/** After an error, HDF5 holds a file open, and would mix what it held then with what it holds now. */
const heldOpen = new Set<string>();
/** Some damage sends HDF5 round a loop for ever. These allow for a slow disk. */
const [HEADER_MS, VALUES_MS] = [5000, 300_000];

export async function openHdf5(path: string): Promise<Opened> {
  const h5 = await import('h5wasm/node');
  const library = await h5.ready;
  const { dev, ino } = statSync(path, { bigint: true });
  if (heldOpen.has(`${dev} ${ino}`))
    throw new InputError(`${path} was damaged when it was last read. If it is mended, start Highwater again.`);
  const [call, context] = [new Script('work()'), createContext()];
  let isOpen = false;
  // Left to itself, HDF5 prints its errors, and gives whatever was in memory for values that it could not read.
  const strictly = <T>(timeout: number, work: () => T): T => {
    library.activate_throwing_error_handler();
    try {
      return call.runInContext(Object.assign(context, { work }), { timeout });
    } catch {
      if (isOpen) heldOpen.add(`${dev} ${ino}`);
      throw new Error('HDF5 cannot read it.');
    } finally {
      library.deactivate_throwing_error_handler();
    }
  };
  const attributesOf = (owner: Pick<Dataset, 'attrs'>): Stored['attribute'] => {
    const known = new Map<string, unknown>();
    return (name) => {
      if (!known.has(name))
        known.set(
          name,
          strictly(HEADER_MS, () => owner.attrs[name]?.value),
        );
      return known.get(name);
    };
  };
  const file = strictly(VALUES_MS, () => new h5.File(path, 'r'));
  isOpen = true;
  const variable = (name: string): Stored[] => {
    const dataset = file.get(name);
    if (!(dataset instanceof h5.Dataset)) return [];
    const shape = dataset.shape ?? [];
    return [
      {
        name,
        shape,
        dimensions: shape.map((_, axis) => dataset.get_attached_scales(axis)[0]?.replace(/^.*\//, '') ?? name),
        attribute: attributesOf(dataset),
        values: (ranges) =>
          strictly(VALUES_MS, () => (shape.length ? dataset.slice(ranges) : [dataset.value]) as ArrayLike<number>),
      },
    ];
  };
  return {
    stored: strictly(HEADER_MS, () => file.keys()).flatMap((name) => strictly(HEADER_MS, () => variable(name))),
    attribute: attributesOf(file),
    close: () => file.close(),
  };
}
