import { InputError } from '../../io/errors.ts';
import type { InputFile } from '../../io/files.ts';
import { FortranRecords } from '../../io/fortran-records.ts';
import { requireCellsFit } from '../../io/limits.ts';
import { evenAxis, type Grid } from './grid.ts';

const HEADER_LINE = /^"?(ncols|nrows|[xy]ll(?:corner|center)|cellsize|dx|dy|nodata_value)"?[\s,;=:]+(\S+?)[\s,;]*$/i;

export function isEsriAscii({ bytes }: InputFile): boolean {
  return /\bncols\b/i.test(new TextDecoder().decode(bytes.subarray(0, 1000)));
}

/** An ESRI ASCII grid: named header lines, then the rows from north to south, on any number of lines. */
export function readEsriAscii(file: InputFile): Grid {
  const records = new FortranRecords(file);
  const header = new Map<string, number>();
  for (
    let line = records.title();
    header.size === 0 || /^"?[a-z]{2}/i.test(line);
    line = records.next('the heights').rest()
  ) {
    const [, key, value] = HEADER_LINE.exec(line.slice(0, 100)) ?? [];
    if (!key && header.size === 0) continue;
    if (!key && /^nan\b/i.test(line)) break;
    if (!key || (Number.isNaN(Number(value)) && !/^nan$/i.test(value))) {
      throw records.error(
        `expected a header name and a number with a decimal point, but found "${line.slice(0, 40)}".`,
      );
    }
    header.set(key.toLowerCase(), Number(value));
  }
  const field = (...keys: string[]): number => {
    const key = keys.find((candidate) => header.has(candidate));
    if (!key) throw new InputError(`${file.name}: the header has no ${keys[0]}.`);
    return header.get(key) as number;
  };
  const [columns, rows, stepX, stepY] = [
    field('ncols'),
    field('nrows'),
    field('cellsize', 'dx'),
    field('cellsize', 'dy'),
  ];
  requireCellsFit(file.name, columns * rows || 0, file.bytes.length);
  if (![columns, rows].every((count) => Number.isInteger(count) && count > 0) || columns * rows > file.bytes.length)
    throw new InputError(`${file.name}: ${columns} by ${rows} cells do not fit this file.`);
  if (!(stepX > 0 && stepY > 0)) throw new InputError(`${file.name}: the size of a cell must be above 0.`);
  const west = header.get('xllcenter') ?? field('xllcorner') + stepX / 2;
  const south = header.get('yllcenter') ?? field('yllcorner') + stepY / 2;

  const noData = header.get('nodata_value') ?? -9999;
  const heights = new Float32Array(columns * rows).map(() => {
    for (;;) {
      const height = records.tryNumber();
      if (!Number.isNaN(height)) return height === noData ? Number.NaN : height;
      if (records.tryWord('nan')) return Number.NaN;
      if (/[^\s,]/.test(records.rest())) records.number('a height');
      records.next(`the rest of ${rows} rows of ${columns} heights`);
    }
  });
  if (!Number.isNaN(records.tryNumber()) || (records.tryNext() && !Number.isNaN(records.tryNumber()))) {
    throw records.error(`there are more heights than ${rows} rows of ${columns}.`);
  }
  return { lon: evenAxis(west, stepX, columns), lat: evenAxis(south + (rows - 1) * stepY, -stepY, rows), heights };
}
