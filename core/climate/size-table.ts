/** The potential size of each environment in a table. */
import { errorAtLine, InputError } from '../io/errors.ts';
import type { InputFile } from '../io/files.ts';
import { Table } from '../io/table.ts';
import { CLIMATE_LIMITS, DEFAULT_SUPERGRADIENT } from '../schema/climate.ts';
import { potentialSize } from '../storm/potential-size.ts';

const COLUMNS = {
  gradientWindMps: ['vmax_mps', 'gradient_wind_mps', 'gradient_vmax_mps'],
  ambientHpa: ['ambient_hpa'],
  sstC: ['sst_c'],
  outflowK: ['outflow_k'],
  latitude: ['lat_deg', 'latitude', 'lat'],
  relativeHumidity: ['relative_humidity'],
};

export interface SizeRow {
  gradientWindMps: number;
  outerRadiusKm: number;
  rmaxKm: number;
  rmaxHpa: number;
  centralHpa: number;
}

/** A row's own supergradient factor comes before the one given. */
export function sizesOfTable(file: InputFile, usualSupergradient = DEFAULT_SUPERGRADIENT): SizeRow[] {
  const table = Table.naming(file, Object.values(COLUMNS));
  const factors = table.column('supergradient');
  return table.rows.map((row) => {
    const inputs = Object.fromEntries(
      (Object.keys(COLUMNS) as (keyof typeof COLUMNS)[]).map((name) => [
        name,
        table.number(row, table.column(...COLUMNS[name]), CLIMATE_LIMITS[name]),
      ]),
    ) as Record<keyof typeof COLUMNS, number>;
    const { gradientWindMps } = inputs;
    const supergradient = table.optionalNumber(row, factors, CLIMATE_LIMITS.supergradient) ?? usualSupergradient;
    try {
      const { outerRadiusM, rMaxM, rMaxHpa, centralHpa } = potentialSize({ ...inputs, supergradient }, gradientWindMps);
      return {
        gradientWindMps,
        outerRadiusKm: outerRadiusM / 1000,
        rmaxKm: rMaxM / 1000,
        rmaxHpa: rMaxHpa,
        centralHpa,
      };
    } catch (error) {
      throw error instanceof InputError ? errorAtLine(file.name, row.line, error.message) : error;
    }
  });
}
