/** Where a height came from: inputs, files, versions, data, and the command that repeats it. */

import { basename } from 'node:path';
import manifest from '../../../package.json' with { type: 'json' };
import type { InputFile } from '../../io/files.ts';
import { describeStation } from '../../schema/levels.ts';
import { physicsSet } from '../../schema/physics.ts';
import type { Study } from '../../schema/study.ts';
import { capitalised } from '../../schema/words.ts';
import { sha256Of } from '../../store/input-files.ts';
import { laneCount } from '../../surge/builtin/kernel.ts';
import { valueAt, type WaterPhysics } from '../../surge/model.ts';
import type { Reported } from '../context.ts';
import { type Block, facts, present } from '../document.ts';

/** A field's name ends with its unit. */
const UNITS = {
  DegPer100Km: '° per 100 km',
  Mps: ' m/s',
  Hpa: ' hPa',
  Km: ' km',
  Deg: '°',
  Hours: ' h',
  M: ' m',
  K: ' K',
  C: ' °C',
};
const NAMES: Record<string, string> = {
  lon: 'longitude',
  lat: 'latitude',
  maxMove: 'may be moved by',
  rMax: 'radius of maximum wind',
  central: 'central pressure',
  ambient: 'ambient pressure',
  sst: 'sea temperature',
  outflow: 'outflow temperature',
  hollandB: "Holland's B",
  wind10m10Min: '10-minute wind at 10 m',
  wind10m1Min: '1-minute wind at 10 m',
  mslAboveDatum: 'mean sea level above the datum',
  seaLevelRise: 'sea-level rise',
  adcircRuns: 'ADCIRC runs',
  adcircBatchSize: 'ADCIRC batch size',
  fort15: 'fort.15',
  fort13: 'fort.13',
};

function describeField([field, value]: [string, unknown]): string {
  const [ending, unit] = Object.entries(UNITS).find(([each]) => field.endsWith(each)) ?? ['', ''];
  const stem = field.slice(0, field.length - ending.length);
  const name = NAMES[stem] ?? stem.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
  return `${name}: ${describeValue(value, field === 'tide' ? ' m' : unit)}`;
}

function describeGroup(group: object): string {
  return Object.entries(group)
    .filter(([, value]) => value !== undefined)
    .map(describeField)
    .join('; ');
}

function describeValue(value: unknown, unit: string): string {
  if (typeof value === 'number') return `${Number(value.toPrecision(10))}${unit}`;
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (Array.isArray(value))
    return value.map((each) => describeValue(each, unit)).join(typeof value[0] === 'number' ? ' to ' : ', ') || 'none';
  return typeof value === 'object' && value ? `(${describeGroup(value)})` : `${value}`;
}

/** Every field of the document. Of the climates that it could have had, only the one that it has. */
export function inputRows({ climates: _, ...study }: Study): [string, string][] {
  return Object.entries(study)
    .filter(([, value]) => value !== undefined)
    .map(([field, value]) => [
      capitalised(field),
      typeof value === 'object' ? capitalised(describeGroup(value)) : value,
    ]);
}

/** What the set, the deck and the study's own overrides came to. */
export function physicsRow(
  study: Study,
  { drag, dragLimit, friction, inverseBarometer }: WaterPhysics,
): [string, string] {
  const isUniform = typeof friction.coefficient === 'number' && !friction.manningN;
  const applied = {
    ...physicsSet(study),
    set: undefined,
    drag,
    dragLimit: drag === 'garratt' ? dragLimit : undefined,
    frictionCoefficient: isUniform ? valueAt(friction.coefficient, 0) : 'by node, from the deck',
    inverseBarometer,
  };
  return ['Physics as applied', capitalised(describeGroup(applied))];
}

export function fileRows({ project, id, study: { mesh } }: Reported): [string, string][] {
  const files = Object.entries(project.inputs(id)) as [string, InputFile][];
  return present<[string, string]>(
    ...files.map(([role, file]): [string, string] => [
      { fort14: 'Mesh' }[role] ?? NAMES[role] ?? capitalised(role),
      `${file.name}, ${file.bytes.length.toLocaleString('en')} bytes, with SHA-256\n${sha256Of(file)}`,
    ]),
    mesh.source === 'generated' &&
      mesh.relief && [
        'Relief',
        `${mesh.relief.file}. The project keeps the mesh made from it, whose hash stands for it.`,
      ],
  );
}

function describeMakers(studies: Reported[]): string {
  const makers = studies.map(({ project, id }) => project.makers(id));
  const named = (program: string, versions: (string | null)[]): string[] =>
    [...new Set(versions)].map((version) => `${program} ${version ?? '(version not recorded)'}`);
  return [
    ...named(
      'Highwater',
      makers.flatMap(({ highwater }) => highwater),
    ),
    ...named(
      'ADCIRC',
      makers.flatMap(({ adcirc }) => adcirc),
    ),
  ].join(', ');
}

export function versionRows(studies: Reported[], place: string): [string, string][] {
  const { version, dependencies } = manifest;
  const [{ project, created }] = studies;
  return [
    ['Project', `${basename(project.path)}, ${place}, begun ${created.slice(0, 16).replace('T', ' at ')} UTC`],
    ['Seeds', [...new Set(studies.map(({ result }) => result.seed))].join(', ')],
    ['Runs made by', describeMakers(studies)],
    [
      'Reported by',
      `Highwater ${version}, on Node ${process.versions.node}, ${process.platform} ${process.arch}, with ${laneCount()} solver lanes and tide database ${dependencies['@neaps/tide-database']}`,
    ],
  ];
}

export function credits(studies: Reported[]): Block {
  const stations = studies.flatMap(({ result: { levels, sea } }) => levels?.stations ?? sea.tide?.station ?? []);
  return facts(
    studies.some(({ result }) => result.mesh.generated) && [
      'Depths',
      'ETOPO1 (Amante and Eakins 2009), NOAA, public domain',
    ],
    ['Shoreline', 'Natural Earth 1:10 million land, public domain'],
    ...[...new Map(stations.map((station) => [station.id, station])).values()].map((station): [string, string] => [
      'Tides and datums',
      `${describeStation(station)}${station.epoch ? `, epoch ${station.epoch}` : ''}, from the Neaps tide database. ${station.attribution}`,
    ]),
    studies.some(({ project, id }) => project.analyses(id).ensemble) && [
      'Past storms',
      'IBTrACS (Knapp et al. 2010), NOAA NCEI, public domain',
    ],
    studies.some(({ study }) => study.physics.set === 'paper') && [
      'Published set-up',
      'PotentialHeight, github.com/sdat2/PotentialHeight',
    ],
  );
}
