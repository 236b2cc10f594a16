/** Writes any export of core/schema/exports.ts, or all of them. */
import { mkdirSync } from 'node:fs';
import { extname, join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { z } from 'zod';
import { InputError } from '../../io/errors.ts';
import { onFile, requireWritable, writeWhole } from '../../io/files.ts';
import {
  EXPORT_NAMES,
  EXPORTS,
  type Exported,
  type ExportName,
  type ExportOptions,
  exportFileName,
  FORMATS,
  type Format,
  optionsFor,
  QUANTITIES,
} from '../../schema/exports.ts';
import { between, lonLat, parseWith } from '../../schema/fields.ts';
import { contoursLayer } from './contours.ts';
import { fieldsNetcdf } from './fields.ts';
import { figureFiles } from './figures.ts';
import { peakGeotiff } from './geotiff.ts';
import { gridFor } from './grid.ts';
import { meshFile, studyFile } from './inputs.ts';
import { sitesLayer, tracksLayer } from './layers.ts';
import { peakOf, usualQuantity } from './peak.ts';
import { endedRun, type Made, type Maker, NothingToExport, type Source } from './source.ts';
import { csvOf, hydrographsSheet, runsSheet, type Sheet, workbookOf } from './tables.ts';
import { geojsonOf, kmlOf, type Layer } from './vector.ts';

export { sourceOf } from './source.ts';

const { lon, lat } = lonLat;
const optionsSchema = z
  .strictObject({
    run: z.int().positive(),
    envelope: z.boolean(),
    quantity: z.enum(QUANTITIES),
    cell: between(0.1, 100_000),
    bounds: z
      .tuple([lon, lat, lon, lat])
      .refine(([west, south, east, north]) => south < north && west !== east && Math.abs(east - west) <= 360, {
        error: 'must be west, south, east, north',
      }),
    interval: between(0.001, 20),
    figure: z.string().max(200),
  })
  .partial()
  .refine(({ run, envelope }) => !(run && envelope), { path: ['run'], error: 'give either a run or the envelope' });

type From<Value> = (source: Source, options: ExportOptions) => Value;

const tables = (sheetOf: From<Sheet>): Record<'csv' | 'xlsx', Maker> => ({
  csv: (source, options, path) => ({ files: [{ path, content: csvOf(sheetOf(source, options)) }] }),
  xlsx: async (source, options, path) => ({
    files: [{ path, content: await workbookOf(source, sheetOf(source, options)) }],
  }),
});

function layers(layerOf: From<Layer>): Record<'geojson' | 'kml', Maker> {
  const maker =
    (format: (layer: Layer) => string): Maker =>
    (source, options, path) => {
      const layer = layerOf(source, options);
      return { files: [{ path, content: format(layer) }], notes: layer.notes };
    };
  return { geojson: maker(geojsonOf), kml: maker(kmlOf) };
}

const MAKERS: { [Name in ExportName]: Record<(typeof EXPORTS)[Name]['formats'][number], Maker> } = {
  runs: tables(runsSheet),
  hydrographs: tables(hydrographsSheet),
  tracks: layers(tracksLayer),
  sites: layers(sitesLayer),
  contours: layers(contoursLayer),
  peak: { geotiff: peakGeotiff },
  fields: { netcdf: fieldsNetcdf },
  mesh: { fort14: meshFile },
  study: { json: studyFile },
  figures: figureFiles,
};

function formatOf(name: ExportName, path: string): Format {
  const formats: readonly Format[] = EXPORTS[name].formats;
  const format = formats.find((each) => FORMATS[each].extensions.includes(extname(path).slice(1).toLowerCase()));
  if (format) return format;
  const endings = formats.flatMap((each) => FORMATS[each].extensions.map((extension) => `.${extension}`));
  throw new InputError(`${path} must end in ${endings.join(' or ')}, to hold the ${name}.`);
}

async function write(source: Source, name: ExportName, path: string, options: ExportOptions): Promise<Exported> {
  const make = (MAKERS[name] as Record<Format, Maker>)[formatOf(name, path)];
  requireWritable(path);
  const { files, notes = [] }: Made = await make(source, options, path);
  source.replaying.signal?.throwIfAborted();
  for (const file of files) requireWritable(file.path);
  for (const file of files) writeWhole(file.path, file.content);
  return { files: files.map((file) => file.path), notes };
}

/** The format goes by the extension. */
export function writeExport(source: Source, name: ExportName, path: string, given: unknown = {}): Promise<Exported> {
  const options = parseWith(optionsSchema, given, 'The export');
  const taken = optionsFor(name, options);
  const [unused] = Object.entries(options).find(([option, value]) => value !== undefined && !(option in taken)) ?? [];
  if (unused) throw new InputError(`"${unused}" does not apply to the ${name}.`);
  return write(source, name, path, options);
}

/** Each export in each format, named for the study. What the study has nothing for is left out, with a note. */
export async function writeAllExports(
  source: Source,
  folder: string,
  given: unknown = {},
  onProgress?: (done: number, total: number) => void,
): Promise<Exported> {
  const asked = parseWith(optionsSchema, given, 'The export');
  const options = { ...asked, quantity: asked.quantity ?? usualQuantity(source, asked) };
  // A bad choice is refused before anything is written.
  if (options.figure) throw new InputError('"figure" applies only to the figures.');
  if (options.run) endedRun(source, options.run);
  if (asked.quantity && (options.run || source.result.run)) peakOf(source, options);
  gridFor(source, options);
  onFile(folder, 'created', () => mkdirSync(folder, { recursive: true }));
  const jobs = EXPORT_NAMES.flatMap((name) =>
    EXPORTS[name].formats.map((format) => ({
      name,
      path: join(folder, exportFileName(source.study.name, name, format, options)),
    })),
  );
  for (const { path } of jobs) requireWritable(path);

  const all: Exported[] = [];
  for (const { name, path } of jobs) {
    onProgress?.(all.length, jobs.length);
    await setImmediate();
    source.replaying.signal?.throwIfAborted();
    all.push(
      await write(source, name, path, optionsFor(name, options)).catch((error) => {
        if (!(error instanceof NothingToExport)) throw error;
        return { files: [], notes: [`Left out: ${name}. ${error.message}`] };
      }),
    );
  }
  return { files: all.flatMap(({ files }) => files), notes: [...new Set(all.flatMap(({ notes }) => notes))] };
}
