/** One view of classic and NetCDF-4 files, with packing and missing values dealt with as the CF conventions say. */
import { statSync } from 'node:fs';
import { InputError, messageOf } from './errors.ts';
import { requireCellsFit } from './limits.ts';
import {
  bytesAt,
  countOf,
  type IndexRange,
  type Opened,
  openClassic,
  openHdf5,
  type Stored,
} from './netcdf-formats.ts';

export interface NetcdfVariable extends Pick<Stored, 'name' | 'dimensions' | 'shape'> {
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

export const startsAsNetcdf = (bytes: Uint8Array): boolean =>
  /^(CDF[^ -~]|[^ -~]HDF)/.test(String.fromCharCode(...bytes.subarray(0, 4)));
export const isNetcdf = (path: string): boolean => startsAsNetcdf(bytesAt(path, 0, 4));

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
  const head = bytesAt(path, 0, 4).toString('latin1');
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
