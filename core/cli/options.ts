/** From command-line options to a study document. */

import { existsSync } from 'node:fs';
import type { LonLat } from '../geo/sphere.ts';
import { InputError } from '../io/errors.ts';
import { readTableFile, Table } from '../io/table.ts';
import { PRESET_NAMES, presetNamed, presetStudy } from '../schema/presets.ts';
import { parseStudy, type Study } from '../schema/study.ts';
import { withChanges } from '../study/repeat-command.ts';
import { readStudyFile, withPathsFrom } from '../study/study-file.ts';
import { type Fields, given, type Range } from './given.ts';
import { ask, isInteractive } from './prompt.ts';
import { hasStorm, type StormOptions, withStorm } from './storm-options.ts';

export interface MeshOptions {
  site?: LonLat;
  maxMove?: number;
  mesh?: string;
  fort15?: string;
  fort13?: string;
  relief?: string;
  datum?: string;
  unit?: string;
  mslAboveDatum?: number;
  radius?: number;
  elementScale?: number;
}

export interface LevelOptions {
  allowance?: object[];
  levelDatum?: string;
  levelUnit?: string;
}

export interface StudyOptions extends MeshOptions, StormOptions, LevelOptions {
  tide?: string | number;
  station?: string;
  seaLevelRise?: number;
  solver?: string;
  physics?: string;
  drag?: string;
  dragLimit?: number;
  seed?: number;
  strategy?: string;
  runs?: number;
  initialRuns?: number;
  batchSize?: number;
  acquisition?: string;
  kernel?: string;
  lengthScales?: string;
  mean?: string;
  noise?: string | number;
  prior?: string;
  sweeps?: boolean;
  adcircRuns?: number;
  bearing?: Range;
  offset?: Range;
  speed?: Range;
  curvature?: Range;
  intensityChange?: Range;
  coast?: string;
  coastFrom?: LonLat;
  coastTo?: LonLat;
  coastSites?: number;
  set?: string[];
}

export function levelsFrom({ allowance, levelDatum, levelUnit }: LevelOptions): Fields {
  return given({ allowances: allowance, datum: levelDatum, unit: levelUnit });
}

async function baseStudy(name: string | undefined, options: StudyOptions): Promise<Partial<Study>> {
  const preset = name && presetNamed(name);
  if (preset && options.site) throw new InputError('A preset has its own site. Give either a preset or --site.');
  if (preset) return parseStudy(presetStudy(preset), preset);
  if (name && !existsSync(name))
    throw new InputError(`"${name}" is neither a preset (${PRESET_NAMES.join(', ')}) nor a study file.`);
  if (name) return readStudyFile(name);
  if (options.set && !options.site) return { name: 'Study' };
  if (!options.site || !hasStorm(options)) {
    throw new InputError(
      `Name a preset (${PRESET_NAMES.join(', ')}) or a study file, or give --site and a storm, such as --gradient-wind and --outer-radius, or --sst.`,
    );
  }
  return { name: `Site ${options.site.lon}, ${options.site.lat}` };
}

/** Neither kind of file states these reliably. A script is not asked about a mesh, which ADCIRC needs in metres. */
async function verticalReference(file: string, options: MeshOptions): Promise<Fields> {
  const isRelief = file === options.relief;
  let { datum, unit, mslAboveDatum } = options;
  if (isInteractive()) {
    datum ??= await ask(`Vertical datum of ${file}, such as MSL or NAVD88`, isRelief ? 'MSL' : undefined);
    unit ??= await ask('Unit of its depths, m or ft', 'm');
  }
  if (!isRelief) return { datum, unit: unit?.toLowerCase() };
  if (!datum || !unit) throw new InputError(`Say what ${file} is measured in and from, such as: --datum MSL --unit m`);
  if (/^(l?msl|mean sea level)$/i.test(datum)) mslAboveDatum ??= 0;
  if (isInteractive())
    mslAboveDatum ??= Number(await ask(`Height of mean sea level above ${datum} at the site, in metres`));
  if (mslAboveDatum === undefined)
    throw new InputError(
      `Give the height of mean sea level above ${datum} at the site, in metres, with --msl-above-datum.`,
    );
  return { datum, unit: unit.toLowerCase(), mslAboveDatumM: mslAboveDatum };
}

export async function meshFrom(base: Study['mesh'] | undefined, options: MeshOptions): Promise<Fields> {
  const { mesh, relief, fort15, fort13, datum, unit } = options;
  if (mesh && relief)
    throw new InputError('Give either --mesh, to run on it, or --relief, to generate a mesh from it.');
  const source = mesh ? 'file' : relief ? 'generated' : (base?.source ?? 'generated');
  const kept = base?.source === source && !mesh ? base : {};
  const generation = given({ radiusKm: options.radius, elementScale: options.elementScale });
  if (source === 'file') {
    if (Object.keys(generation).length > 0)
      throw new InputError('--radius and --element-scale are for a generated mesh.');
    return {
      ...kept,
      source,
      ...given({
        file: mesh,
        fort15,
        fort13,
        datum,
        unit,
        mslAboveDatumM: options.mslAboveDatum,
        ...(mesh && (await verticalReference(mesh, options))),
      }),
    };
  }
  if (fort15 || fort13) throw new InputError('--fort15 and --fort13 belong to a mesh. Give it with --mesh.');
  if (!relief && (datum || unit))
    throw new InputError('--datum and --unit describe the file given with --mesh or --relief.');
  return {
    ...kept,
    source,
    ...generation,
    ...(relief && { relief: { file: relief, ...(await verticalReference(relief, options)) } }),
  };
}

function coastFrom({ coast: path, coastFrom: from, coastTo: to, coastSites: count }: StudyOptions): Fields | undefined {
  if (!path) return from || to || count ? { from, to, count } : undefined;
  const [east, north] = [
    ['lon', 'longitude', 'long'],
    ['lat', 'latitude'],
  ];
  const table = Table.naming(readTableFile(path), [east, north]);
  const [lon, lat, name] = [east, north, ['name']].map((names) => table.column(...names));
  const sites = table.rows.map((row) => ({
    name: row.cells[name] || undefined,
    lon: table.number(row, lon, [-360, 360]),
    lat: table.number(row, lat, [-90, 90]),
  }));
  return { sites, from, to };
}

function searchFrom(options: StudyOptions): Fields {
  const { seed, strategy, runs, initialRuns, batchSize, acquisition, kernel, lengthScales, mean, noise, adcircRuns } =
    options;
  const prior = options.prior === undefined || options.prior === 'none' ? options.prior : { file: options.prior };
  const sweeps = options.sweeps === false ? false : undefined;
  return given({
    seed,
    strategy,
    runs,
    initialRuns,
    batchSize,
    acquisition,
    kernel,
    lengthScales,
    mean,
    noise,
    adcircRuns,
    prior,
    sweeps,
  });
}

/** Options override a study. `source` is what messages call it. */
export async function withOptions(study: Partial<Study>, options: StudyOptions, source: string): Promise<Study> {
  const base = await withStorm(study, options.site ?? study.site, options);
  const document = {
    ...base,
    ...given({ solver: options.solver, coast: coastFrom(options) }),
    site: { ...base.site, ...options.site, ...given({ maxMoveKm: options.maxMove }) },
    mesh: await meshFrom(base.mesh, options),
    water: {
      ...base.water,
      ...given({ tide: options.tide, station: options.station, seaLevelRiseM: options.seaLevelRise }),
      ...levelsFrom(options),
    },
    physics: { ...base.physics, ...given({ set: options.physics, drag: options.drag, dragLimit: options.dragLimit }) },
    tracks: {
      ...base.tracks,
      ...given({
        bearingDeg: options.bearing,
        offsetDeg: options.offset,
        speedMps: options.speed,
        curvatureDegPer100Km: options.curvature,
        intensityChangeMps: options.intensityChange,
      }),
    },
    search: { ...base.search, ...searchFrom(options) },
  };
  return parseStudy(withPathsFrom('.', withChanges(document, options.set ?? [])), source);
}

export async function studyFrom(name: string | undefined, options: StudyOptions): Promise<Study> {
  return withOptions(await baseStudy(name, options), options, name ?? 'The options');
}
