/** From command-line options to a study document. */
import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { InputError } from '../io/errors.ts';
import { readJson } from '../io/files.ts';
import { type Climate, PRESET_NAMES, presetStudy } from '../schema/presets.ts';
import { parseStudy, type Study } from '../schema/study.ts';
import { ask, isInteractive } from './prompt.ts';

export interface MeshOptions {
  site?: { lon: number; lat: number };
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

export interface StudyOptions extends MeshOptions {
  climate?: Climate;
  gradientWind?: number;
  outerRadius?: number;
  solver?: string;
  physics?: string;
  drag?: string;
  dragLimit?: number;
  seed?: number;
  strategy?: string;
  runs?: number;
  adcircRuns?: number;
}

type Fields = Record<string, unknown>;

function given(fields: Fields): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
}

/** Paths in a study file are relative to it. */
function readStudyFile(path: string): Study {
  const study = parseStudy(readJson(path), path);
  const beside = (file: string): string => resolve(dirname(path), file);
  const { mesh } = study;
  if (mesh.source === 'generated' && mesh.relief) mesh.relief.file = beside(mesh.relief.file);
  if (mesh.source === 'file')
    Object.assign(
      mesh,
      given({
        file: beside(mesh.file),
        fort15: mesh.fort15 && beside(mesh.fort15),
        fort13: mesh.fort13 && beside(mesh.fort13),
      }),
    );
  return study;
}

function baseStudy(name: string | undefined, options: StudyOptions): Partial<Study> {
  const preset = PRESET_NAMES.find((candidate) => candidate === name?.toLowerCase());
  if (preset && options.site) throw new InputError('A preset has its own site. Give either a preset or --site.');
  if (preset) return parseStudy(presetStudy(preset, options.climate), preset);
  if (options.climate)
    throw new InputError('--climate chooses between the storms of a preset, and this study is not one.');
  if (name && !existsSync(name))
    throw new InputError(`"${name}" is neither a preset (${PRESET_NAMES.join(', ')}) nor a study file.`);
  if (name) return readStudyFile(name);
  if (!options.site || options.gradientWind === undefined || options.outerRadius === undefined) {
    throw new InputError(
      `Name a preset (${PRESET_NAMES.join(', ')}) or a study file, or give --site, --gradient-wind and --outer-radius.`,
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
      ...given({ file: mesh, fort15, fort13, datum, unit, ...(mesh && (await verticalReference(mesh, options))) }),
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

/** Options override the preset or the study file. */
export async function studyFrom(name: string | undefined, options: StudyOptions): Promise<Study> {
  const base = baseStudy(name, options);
  const document = {
    ...base,
    ...given({ solver: options.solver }),
    site: { ...base.site, ...options.site, ...given({ maxMoveKm: options.maxMove }) },
    mesh: await meshFrom(base.mesh, options),
    storm: { ...base.storm, ...given({ gradientWindMps: options.gradientWind, outerRadiusKm: options.outerRadius }) },
    physics: { ...base.physics, ...given({ set: options.physics, drag: options.drag, dragLimit: options.dragLimit }) },
    search: {
      ...base.search,
      ...given({ seed: options.seed, strategy: options.strategy, runs: options.runs, adcircRuns: options.adcircRuns }),
    },
  };
  return parseStudy(document, name ?? 'The options');
}
