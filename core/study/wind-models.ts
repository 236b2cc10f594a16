/** The wind models of a project: trained on the user's files, or else on the bundled tracks, or else published. */

import type { LonLat } from '../geo/sphere.ts';
import { InputError } from '../io/errors.ts';
import { BASINS, type Basin } from '../schema/data-sets.ts';
import { type ModelSource, type ProjectModels, QUANTITIES } from '../schema/wind-models.ts';
import { counted } from '../schema/words.ts';
import { packForest, unpackForest } from '../stats/forest.ts';
import type { Project } from '../store/project.ts';
import { BUNDLED_TRACKS_CREDIT, bundledTracks } from '../winds/bundled.ts';
import { CASE_RULE, casesOfTracks, readCases } from '../winds/cases.ts';
import { type Trained, type WindModel, windModel } from '../winds/model.ts';
import { PUBLISHED } from '../winds/published.ts';
import { type Case, casesWith, stormsOf, TARGETS, type Target } from '../winds/targets.ts';
import { basinAt } from '../winds/track-rows.ts';
import { canTrain, LEAST, type Training, trainForest } from '../winds/train.ts';

const KIND = 'wind-forest';
/** Fewer than usual, since a project's first ensemble waits for this forest. */
const BUNDLED_TREES = 200;
const BUNDLED_SOURCE = `Quantile forest of the bundled tracks in the storm's own basin: ${BUNDLED_TRACKS_CREDIT}`;

/**
 * Those of one basin, where that has enough. At 960 hPa, best tracks have a median Vm of 49 m/s in the Atlantic and
 * 41 m/s in the West Pacific, so a forest of all the basins would understate an Atlantic surge.
 */
export function bundledCases(basin = ''): { from: string; cases: Case[] } {
  // The South Atlantic has too few storms for a forest of its own.
  const title = basin === 'SA' ? undefined : BASINS[basin as Basin];
  const tracks = bundledTracks().filter((track) => !title || track.basin === basin);
  return {
    from: `${title ? `the ${title}` : 'all basins'}, from ${BUNDLED_TRACKS_CREDIT}`,
    cases: casesOfTracks(tracks, true),
  };
}

function countOf(target: Target, cases: Case[]): string {
  const own = casesWith(target, cases);
  return `${counted(own.length, 'fix', 'fixes')} of ${counted(stormsOf(own).length, 'storm', 'storms')}`;
}

export function tooFew(target: Target, cases: Case[]): string {
  const { symbol } = QUANTITIES[target];
  return casesWith(target, cases).length === 0
    ? `No usable fix has ${symbol}.`
    : `${symbol} has only ${countOf(target, cases)}, and a forest needs ${LEAST.fixes} fixes of ${LEAST.storms} storms to train on.`;
}

export const USABLE = `A usable fix is ${CASE_RULE}.`;

export async function trained(target: Target, cases: Case[], from: string, training?: Training): Promise<Trained> {
  const source = `${target === 'am' ? 'Circular' : 'Quantile'} forest of ${countOf(target, cases)} in ${from}`;
  return { forest: await trainForest(target, cases, training), source };
}

const sourceOf = (project: Project | undefined, name: string): string | undefined =>
  project?.items<{ source: string }>(KIND).find((item) => item.name === name)?.about.source;

function kept(project: Project | undefined, name: string): Trained | undefined {
  const bytes = project?.itemBytes(KIND, name);
  return bytes && { forest: unpackForest(bytes), source: sourceOf(project, name) as string };
}

function keep(project: Project | undefined, name: string, { forest, source }: Trained): void {
  project?.keepItem(KIND, name, { source }, packForest(forest));
}

const bundled = new Map<string, Trained>();

async function bundledVm(project: Project | undefined, basin: string, training?: Training): Promise<Trained> {
  const name = `bundled-vm-${basin}`;
  const stored = kept(project, name);
  if (stored) return stored;
  let model = bundled.get(basin);
  if (!model) {
    const { from, cases } = bundledCases(basin);
    model = await trained('vm', cases, from, { ...training, trees: BUNDLED_TREES });
    bundled.set(basin, model);
  }
  keep(project, name, model);
  return model;
}

/** For storms near `place`. */
export async function windModelOf(
  project: Project | undefined,
  place: LonLat,
  training?: Training,
): Promise<WindModel> {
  const vm = kept(project, 'vm') ?? (await bundledVm(project, basinAt(place), training));
  return windModel(vm, kept(project, 'rm'), kept(project, 'am'));
}

/** Trains nothing. */
export function modelsOf(project: Project | undefined, notes: string[] = []): ProjectModels {
  const modelOf = (target: Target): ModelSource => {
    const source = sourceOf(project, target);
    if (source) return { origin: 'imported', source };
    return target === 'vm'
      ? { origin: 'bundled', source: BUNDLED_SOURCE }
      : { origin: 'published', source: PUBLISHED[target] };
  };
  return { models: { vm: modelOf('vm'), rm: modelOf('rm'), am: modelOf('am') }, notes };
}

export async function readAllCases(paths: string[]): Promise<{ from: string; cases: Case[]; notes: string[] }> {
  const files = [];
  for (const path of new Set(paths)) files.push(await readCases(path));
  return {
    from:
      files.length > 3
        ? `${files[0].name} and ${files.length - 1} other files`
        : files.map(({ name }) => name).join(', '),
    cases: files.flatMap(({ cases }) => cases),
    notes: files.flatMap(({ notes }) => notes),
  };
}

export interface NewModels {
  forests: [Target, Trained][];
  notes: string[];
}

/** Trains those of `wanted` that the files have enough of. */
export async function trainModels(
  paths: string[],
  wanted: readonly Target[] = TARGETS,
  training?: Training,
): Promise<NewModels> {
  const { from, cases, notes } = await readAllCases(paths);
  const lacking = wanted.filter((target) => !canTrain(target, cases));
  if (lacking.length === wanted.length) throw new InputError(`${from}: ${tooFew(lacking[0], cases)} ${USABLE}`);
  const forests: NewModels['forests'] = [];
  for (const target of wanted)
    if (!lacking.includes(target)) forests.push([target, await trained(target, cases, from, training)]);
  return { forests, notes: [...notes, ...lacking.map((target) => `${tooFew(target, cases)} Its model is as it was.`)] };
}

export function keepModels(project: Project, { forests, notes }: NewModels): ProjectModels {
  project.write(() => {
    for (const [target, forest] of forests) keep(project, target, forest);
  });
  return modelsOf(project, notes);
}

/** Goes back to what Highwater ships with. */
export function dropModels(project: Project, targets: readonly Target[] = TARGETS): ProjectModels {
  for (const target of targets) project.dropItem(KIND, target);
  return modelsOf(project);
}
