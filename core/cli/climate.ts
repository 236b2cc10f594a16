/** The commands `climate`, `storm intensity` and `storm size`. */

import { resolve } from 'node:path';
import { deriveClimate, deriveIntensity, tradeOff } from '../climate/derive.ts';
import { sizesOfTable } from '../climate/size-table.ts';
import type { LonLat } from '../geo/sphere.ts';
import { InputError } from '../io/errors.ts';
import { writeWhole } from '../io/files.ts';
import { formatTable, readTableFile, rounded } from '../io/table.ts';
import { type ClimateSource, climateSchema, climateSourceSchema, type TradeOffPoint } from '../schema/climate.ts';
import { parseWith } from '../schema/fields.ts';
import { type CommonOptions, columns, labelled, print } from './terminal.ts';

export interface ClimateSourceOptions {
  sounding?: string;
  soundingId?: string;
  netcdf?: string[];
  month?: number;
  years?: [number, number];
  maxDistance?: number;
  sst?: number;
  ambient?: number;
  latitude?: number;
  humidity?: number;
  supergradient?: number;
}

interface ClimateOptions extends ClimateSourceOptions, CommonOptions {
  site?: LonLat;
  name?: string;
  out?: string;
  curve?: string;
}

/** Undefined without a sounding, NetCDF files or a sea temperature. `ambient` and `supergradient` may come alone. */
export function climateSourceFrom(options: ClimateSourceOptions): ClimateSource | undefined {
  const { sounding, soundingId, netcdf, month, years, maxDistance, sst, ambient, latitude, humidity, supergradient } =
    options;
  if (soundingId !== undefined && !sounding) throw new InputError('--sounding-id needs --sounding.');
  if ([sounding, netcdf, sst, month, years, maxDistance, latitude, humidity].every((value) => value === undefined))
    return undefined;
  const source = {
    sounding: sounding && { file: resolve(sounding), id: soundingId },
    netcdf: netcdf?.map((file) => ({ file: resolve(file) })),
    month,
    years,
    maxDistanceKm: maxDistance,
    sstC: sst,
    ambientHpa: ambient,
    latitude,
    relativeHumidity: humidity,
    supergradient,
  };
  return parseWith(climateSourceSchema, source, 'The options');
}

function neededSource(options: ClimateOptions): ClimateSource {
  const source = climateSourceFrom(options);
  if (!source) throw new InputError('Give --sounding with --sst, or --netcdf, or --sst alone.');
  return { ...source, name: options.name };
}

function describeSizes(points: TradeOffPoint[]): string[] {
  return columns([
    ['Gradient wind m/s', 'Outer radius km', 'Rmax km', 'Centre hPa'],
    ...points.map(({ gradientWindMps, outerRadiusKm, rMaxKm, centralHpa }) =>
      [gradientWindMps, outerRadiusKm, rMaxKm, centralHpa].map((value) => value.toFixed(1)),
    ),
  ]);
}

export function size(path: string, options: CommonOptions & { supergradient?: number }): void {
  const { supergradient } = parseWith(
    climateSchema.pick({ supergradient: true }),
    { supergradient: options.supergradient },
    'The options',
  );
  const rows = sizesOfTable(readTableFile(path), supergradient);
  print(options, { rows }, () => describeSizes(rows.map((row) => ({ ...row, rMaxKm: row.rmaxKm }))));
}

export async function intensity(options: ClimateOptions): Promise<void> {
  const result = await deriveIntensity(neededSource(options), options.site);
  print(options, result, () => [
    result.source,
    ...labelled([
      ['Potential intensity', `${result.gradientWindMps.toFixed(1)} m/s, gradient wind`],
      ['Lowest pressure', `${result.minPressureHpa.toFixed(1)} hPa`],
      ['Outflow', `${result.outflowK.toFixed(1)} K at ${result.outflowHpa.toFixed(0)} hPa`],
    ]),
  ]);
}

export async function climate(options: ClimateOptions): Promise<void> {
  const derived = await deriveClimate(neededSource(options), options.site);
  const curve = tradeOff(derived);
  const strongest = curve[curve.length - 1];
  if (options.out) writeWhole(options.out, `${JSON.stringify(derived, null, 2)}\n`);
  if (options.curve) {
    const rows = curve.map(({ gradientWindMps, outerRadiusKm, rMaxKm, centralHpa }) =>
      [gradientWindMps, outerRadiusKm, rMaxKm, centralHpa].map(rounded),
    );
    writeWhole(options.curve, formatTable(['gradient_wind_mps', 'outer_radius_km', 'rmax_km', 'central_hpa'], rows));
  }
  print(options, { climate: derived, potentialSize: strongest, tradeOff: curve }, () => [
    derived.name,
    derived.source,
    ...labelled([
      ['Potential intensity', `${derived.potentialIntensityMps.toFixed(1)} m/s, gradient wind`],
      [
        'Potential size',
        `${strongest.outerRadiusKm.toFixed(0)} km outer radius, ${strongest.rMaxKm.toFixed(1)} km Rmax`,
      ],
      ['Outflow', `${derived.outflowK.toFixed(1)} K`],
      ['Relative humidity', `${(100 * derived.relativeHumidity).toFixed(0)}%`],
      ['Latitude', `${derived.latitude}°`],
      ['Supergradient factor', `${derived.supergradient}`],
    ]),
    '',
    'The potential size at each strength',
    ...describeSizes(curve),
  ]);
}
