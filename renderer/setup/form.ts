/** What has been typed into set-up. It outlives the screen. */

import { create } from 'zustand';
import type { LonLat, Preview, StudyDraft } from '../../core/api/contract.ts';
import { lonNear } from '../../core/figures/geo.ts';
import { withValue } from '../../core/schema/document.ts';
import { USUAL_RADIUS_KM } from '../../core/schema/past-storms.ts';
import type { StudyInput } from '../../core/schema/study.ts';
import { core } from '../app/core.ts';
import type { Draft } from '../app/state.ts';
import { fileNameOf } from '../ui/Fields.tsx';

export const STEPS = { site: 'Site', mesh: 'Mesh', storm: 'Storm', tracks: 'Tracks', water: 'Water', search: 'Search' };
export type Step = keyof typeof STEPS;
export type StormKind = 'named' | 'sea' | 'sounding' | 'netcdf' | 'file' | 'past' | 'cle15' | 'holland';
/** The points that a click on the map can place. */
export type Placed = 'site' | 'coast.from' | 'coast.to';

export interface Form {
  /** What it was started from. */
  draft?: Draft;
  /** Unchecked. Null is a value that must be given and is still empty. */
  study: Partial<StudyDraft>;
  stormKind: StormKind;
  /** How near the strongest past storm must have come. */
  pastRadiusKm?: number;
  /** What was typed for the kinds of storm and mesh that are not chosen. */
  setAside: Record<string, unknown>;
  campaign: { seeds?: number; isEveryClimate?: boolean };
  step: Step;
  placing: Placed;
  /** The study that the form was filled from. */
  origin?: { name?: string; site: LonLat; isPreset: boolean };
  /** About the file that was last opened or dropped. */
  remark?: { text: string; isError: boolean };
  /** From the latest preview. They stand for an end of a range that is left empty. */
  usualRanges?: Preview['usualRanges'];
  /** Counts the files chosen, so that one that is chosen again is read again. */
  choices: number;
  /** Counts the clicks that placed the site. */
  picks: number;
  /** The form that a fresh start replaced before its study was started. */
  replaced?: Form;
  /** As it was when Start was last pressed. */
  started?: Form['study'];
}

/** The storm decides the height, and no one storm suits every coast, so none starts with a number in it. */
export const FIRST_STORMS: Record<Exclude<StormKind, 'named'>, object> = {
  sea: { climate: { sstC: null } },
  sounding: { climate: { sounding: {}, sstC: null } },
  netcdf: { climate: { netcdf: [] } },
  file: { climate: { file: null } },
  past: { wind10m1MinMps: null, rMaxKm: null },
  cle15: { wind10m1MinMps: null, rMaxKm: null },
  holland: { profile: 'holland', centralHpa: null, rMaxKm: null, hollandB: null },
};
export const SEA_FIELD = 'storm.climate.sstC';

const EMPTY: Form = {
  study: { mesh: { source: 'generated' }, storm: FIRST_STORMS.sea },
  stormKind: 'sea',
  pastRadiusKm: USUAL_RADIUS_KM,
  setAside: {},
  campaign: {},
  step: 'site',
  placing: 'site',
  choices: 0,
  picks: 0,
};

export const useForm = create<Form>(() => EMPTY);
const { getState, setState } = useForm;

/** `field` is a path such as "mesh.relief.file". */
export function valueAt<Value>(document: unknown, field: string): Value | undefined {
  return field.split('.').reduce((part, name) => Object(part)[name], document) as Value | undefined;
}

export function useValue<Value>(field: string): Value | undefined {
  return useForm(({ study }) => valueAt<Value>(study, field));
}

/** Undefined takes a field out. */
export function edit(changes: Record<string, unknown>): void {
  setState(({ study }) => ({
    study: Object.entries(changes).reduce(
      (edited, [field, value]) => withValue(edited, field.split('.'), value) as Form['study'],
      study,
    ),
  }));
}

export function chooseFile(changes: Record<string, unknown>): void {
  edit(changes);
  setState(({ choices }) => ({ choices: choices + 1 }));
}

/** What belonged to the old site does not follow it: tracks would still be aimed there. */
export function moveSite(changes: Record<string, unknown>): void {
  const { origin, study } = getState();
  const name = origin?.isPreset && study.name === origin.name ? undefined : study.name;
  edit({ ...changes, name, 'tracks.aim': undefined, 'tracks.onshoreDeg': undefined, 'water.station': undefined });
}

/** A site that moves by more degrees than this is on another coast. */
const SAME_COAST_DEG = 1;

export function isElsewhere(from: LonLat, to: LonLat): boolean {
  return Math.hypot(lonNear(to.lon, from.lon) - from.lon, to.lat - from.lat) > SAME_COAST_DEG;
}

/** A click on another coast asks afresh for the numbers that were typed for the last. */
export function pickSite(site: StudyInput['site']): void {
  const { study, stormKind, picks, step } = getState();
  moveSite({ site });
  if (study.site && isElsewhere(study.site, site)) {
    if (stormKind === 'sea' || stormKind === 'sounding') edit({ [SEA_FIELD]: null });
    if (typeof study.water?.tide === 'number') edit({ 'water.tide': null });
  }
  if (stormKind === 'sea') setState({ picks: picks + 1, step: step === 'storm' ? step : 'site' });
}

/** Puts one kind of storm or mesh aside, and brings back another as it was left. */
export function swap(field: 'storm' | 'mesh', from: string, to: string, first: unknown): void {
  const { study, setAside } = getState();
  setState({ setAside: { ...setAside, [`${field}:${from}`]: study[field] } });
  edit({ [field]: setAside[`${field}:${to}`] ?? first });
}

export function fillFrom(study: StudyInput, isPreset = false): void {
  const isNamed = study.climate !== undefined && study.climates?.[study.climate] !== undefined;
  const { draft, choices } = getState();
  setState(
    {
      ...EMPTY,
      draft,
      choices: choices + 1,
      study: { ...study, mesh: study.mesh ?? EMPTY.study.mesh },
      stormKind: isNamed ? 'named' : 'centralHpa' in study.storm ? 'holland' : 'cle15',
      origin: { name: study.name, site: study.site, isPreset },
    },
    true,
  );
}

export async function openStudyFile(path: string): Promise<void> {
  const { draft } = getState();
  try {
    const { study, hasCampaign } = await core.readStudy(path);
    if (getState().draft !== draft) return;
    fillFrom(study);
    const text = `${fileNameOf(path)} holds a campaign, of which only the first study was taken. Set its seeds and climates under Search.`;
    if (hasCampaign) setState({ remark: { text, isError: false } });
  } catch (error) {
    setState({ remark: { text: (error as Error).message, isError: true }, step: 'site' });
  }
}

const DROPPED = {
  study: /\.json$/i,
  file: /\.(14|grd)$/i,
  fort15: /\.15$/,
  fort13: /\.13$/,
  relief: /\.(nc4?|tiff?|asc)$/i,
};

async function takePaths(paths: string[]): Promise<void> {
  const [study, file, fort15, fort13, relief] = Object.values(DROPPED).map((name) =>
    paths.find((path) => name.test(path)),
  );
  if (study) await openStudyFile(study);
  const deck = Object.entries({ file, fort15, fort13 }).filter(([, path]) => path);
  if (deck.length > 0) {
    // A study's datum and deck belong to its own mesh.
    if (file || getState().study.mesh?.source !== 'file') edit({ mesh: { source: 'file' } });
    chooseFile(Object.fromEntries(deck.map(([name, path]) => [`mesh.${name}`, path])));
  } else if (relief) chooseFile({ mesh: { source: 'generated', relief: { file: relief } } });
  if (deck.length > 0 || relief) setState({ step: 'mesh' });

  const unused = paths.filter((path) => ![study, file, fort15, fort13, deck.length === 0 && relief].includes(path));
  const text = `Not used: ${unused.map(fileNameOf).join(', ')}. Drop a study (.json), a mesh (.14, .grd) with its deck (.15, .13), or a relief (.nc, .tif, .asc).`;
  if (unused.length > 0) setState(({ remark }) => ({ remark: remark ?? { text, isError: true } }));
}

export function startFrom(draft: Draft): void {
  const last = getState();
  if (last.draft === draft) return;
  const isSpent = last.study === last.started;
  const replaced = last.study === EMPTY.study ? last.replaced : isSpent ? undefined : { ...last, replaced: undefined };
  setState({ ...EMPTY, draft, replaced }, true);
  if (draft.study) fillFrom(draft.study);
  if (draft.paths) takePaths(draft.paths);
}

export function restore(): void {
  const { draft, replaced } = getState();
  if (replaced) setState({ ...replaced, draft }, true);
}
