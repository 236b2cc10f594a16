/** Reading a gauge's annual maxima, and refusing what cannot be such a record. */
import { extent } from '../geo/units.ts';
import { doubtfulMark, isMissing } from '../io/cells.ts';
import { errorAtLine, InputError } from '../io/errors.ts';
import { type InputFile, textOf } from '../io/files.ts';
import { LIMITS } from '../io/limits.ts';
import { METRES_PER_RECORD_UNIT, type RecordUnit } from '../schema/extremes.ts';
import { unitsIn } from './level-unit.ts';
import { type MaximaTable, maximaTable } from './maxima-table.ts';

const YEARS = { least: 10, most: LIMITS.annualMaxima };
const FARTHEST_FROM_DATUM_M = 30;
const LEAST_RANGE_M = 0.03;

interface Reading {
  line: number;
  year?: number;
  text: string;
  value: number;
}

export interface GaugeRecord {
  unit: RecordUnit;
  maxima: { line: number; year?: number; levelM: number }[];
  /** Rows with no level, and years with no row. */
  missing: number;
}

function unitOf(file: InputFile, { table, levelColumn }: MaximaTable, given?: RecordUnit): RecordUnit {
  const stated = unitsIn(`${table.headings[levelColumn]} ${table.units[levelColumn] ?? ''}`);
  if (given && stated.length > 0 && !stated.includes(given))
    throw errorAtLine(file.name, table.headerLine, `the heading gives the levels in ${stated[0]}, not ${given}.`);
  if (given || stated.length === 1) return given ?? stated[0];
  // Feet pass for metres, so any sign of them is enough to ask.
  if (stated.length > 1 || unitsIn(textOf(file)).includes('ft'))
    throw new InputError(`${file.name} leaves the unit of its levels in doubt. Give it with --unit.`);
  return 'm';
}

function refuseRepeatedYears(name: string, rows: { line: number; year?: number }[]): void {
  const lines = new Map<number | undefined, number>();
  for (const { line, year } of rows) {
    if (year !== undefined && lines.has(year))
      throw errorAtLine(name, line, `${year} is also on line ${lines.get(year)}. Give one maximum for each year.`);
    lines.set(year, line);
  }
}

/** 0, 99 or 999 could be a true level, so those count as codes only where they stand well apart from the rest. */
function refuseCodes(name: string, readings: Reading[]): void {
  const isLikeCode = ({ value }: Reading): boolean => /^(0|-1|-?9\.?9[9.]*|-?3276[78])$/.test(String(value));
  const rest = Float64Array.from(readings.filter((each) => !isLikeCode(each)).map(({ value }) => value)).sort();
  const [min, median, max] = [rest[0], rest[rest.length >> 1], rest[rest.length - 1]];
  const isApart = (value: number): boolean => value < min - (median - min) || value > max + 2 * (max - min);
  const code = readings.find(
    (each) => isLikeCode(each) && (isApart(each.value) || (Math.abs(each.value) >= 9999 && each.value > max)),
  );
  if (code)
    throw errorAtLine(name, code.line, `${code.text} looks like a code for a missing value. Leave that level empty.`);
}

/** In millimetres, 1,250 is more likely 1250 than 1.25, unless other levels show the mark to be a decimal one. */
function refuseGrouping(name: string, readings: Reading[]): void {
  const isGrouped = ({ text, value }: Reading): boolean => doubtfulMark(text) !== undefined && Math.abs(value) < 100;
  const grouped = readings.find(isGrouped);
  if (grouped && !readings.some((each) => !isGrouped(each) && each.text.includes(grouped.text.at(-4) ?? '')))
    throw errorAtLine(
      name,
      grouped.line,
      `${grouped.text} mm is ambiguous. Save the levels with no thousands separator.`,
    );
}

function refuseImplausible(name: string, readings: Reading[], unit: RecordUnit): void {
  const metres = METRES_PER_RECORD_UNIT[unit];
  const advice = 'If the levels are in another unit, give it with --unit or in their heading.';
  const far = readings.find(({ value }) => Math.abs(value * metres) > FARTHEST_FROM_DATUM_M);
  if (far) {
    const level = `${Number(far.value.toPrecision(6))} ${unit}`;
    throw errorAtLine(
      name,
      far.line,
      `${level} is no sea level: it is over ${FARTHEST_FROM_DATUM_M} m from the datum. ${advice}`,
    );
  }
  const values = readings.map(({ value }) => value);
  const commonest = Math.max(...[...Map.groupBy(values, (value) => value).values()].map(({ length }) => length));
  if (commonest >= values.length / 2)
    throw new InputError(
      `${name}: ${commonest} of the ${values.length} levels are the same, so they cannot be fitted.`,
    );
  const { min, max } = extent(values);
  if ((max - min) * metres < LEAST_RANGE_M) {
    const range = `${Number((max - min).toPrecision(3))} ${unit}`;
    throw new InputError(`${name}: the levels span only ${range}, too little for annual maxima. ${advice}`);
  }
}

export function readAnnualMaxima(file: InputFile, givenUnit?: RecordUnit): GaugeRecord {
  const layout = maximaTable(file);
  const { table, levelColumn, yearOf } = layout;
  const unit = unitOf(file, layout, givenUnit);
  const rows = table.rows.map((row) => ({ ...row, year: yearOf?.(row), text: row.cells[levelColumn] ?? '' }));
  refuseRepeatedYears(file.name, rows);
  const readings = rows
    .filter(({ text }) => !isMissing(text))
    .map((row) => ({ ...row, value: table.number(row, levelColumn) }));
  if (readings.length < YEARS.least)
    throw new InputError(
      `${file.name}: a fit takes from ${YEARS.least} to ${YEARS.most} annual maxima, not ${readings.length}.`,
    );
  if (unit === 'mm') refuseGrouping(file.name, readings);
  refuseCodes(file.name, readings);
  refuseImplausible(file.name, readings, unit);

  const years = extent(rows.map(({ year }, at) => year ?? at));
  return {
    unit,
    maxima: readings.map(({ line, year, value }) => ({ line, year, levelM: value * METRES_PER_RECORD_UNIT[unit] })),
    missing: years.max - years.min + 1 - readings.length,
  };
}
