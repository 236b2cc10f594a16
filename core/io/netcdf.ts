/** One view of classic and NetCDF-4 files, with packing and missing values dealt with as the CF conventions say. */
import { closeSync, openSync, readSync } from 'node:fs';
import type { Dataset } from 'h5wasm/node';
import { InputError, messageOf } from './errors.ts';
import { onFile, readInput } from './files.ts';

export interface NetcdfVariable {
  name: string;
  dimensions: string[];
  shape: number[];
  text(attribute: string): string | undefined;
  /** Unpacked, with NaN where missing. `first` picks one index of the first dimension. */
  read(first?: number): Float64Array;
}

type Stored = Omit<NetcdfVariable, 'text' | 'read'> & {
  attribute(name: string): unknown;
  values(first?: number): ArrayLike<number | bigint>;
};

const MAX_VALUES = 150_000_000;

function signature(path: string): string {
  return onFile(path, 'read', () => {
    const [descriptor, head] = [openSync(path, 'r'), Buffer.alloc(4)];
    try {
      readSync(descriptor, head);
    } finally {
      closeSync(descriptor);
    }
    return head.toString('latin1');
  });
}

export function isNetcdf(path: string): boolean {
  return /^(CDF|.HDF)/.test(signature(path));
}

async function openClassic(path: string): Promise<Stored[]> {
  const { NetCDFReader } = await import('netcdfjs');
  const reader = new NetCDFReader(readInput(path).bytes);
  return reader.variables.map((variable) => {
    const shape = variable.dimensions.map((index) => reader.dimensions[index].size || reader.recordDimension.length);
    let all: number[] | undefined;
    return {
      name: variable.name,
      dimensions: variable.dimensions.map((index) => reader.dimensions[index].name),
      shape,
      attribute: (name) =>
        (variable.attributes as { name: string; value: unknown }[]).find((found) => found.name === name)?.value,
      values(first) {
        // netcdfjs keeps the padding that rounds each record up to four bytes.
        const perRecord = shape.slice(variable.record ? 1 : 0).reduce((product, size) => product * size, 1);
        const data = (): unknown[] => reader.getDataVariable(variable);
        all ??= (variable.record ? data() : [data()]).flatMap(
          (record) => [record].flat(2).slice(0, perRecord) as number[],
        );
        const size = all.length / shape[0];
        return first === undefined ? all : all.slice(first * size, (first + 1) * size);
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
    read(first) {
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
