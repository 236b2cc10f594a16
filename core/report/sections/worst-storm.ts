/** The maps of a study's worst run, and its hydrograph. */

import { hydrograph } from '../../figures/search.ts';
import { distanceM, type LonLat } from '../../geo/sphere.ts';
import { HOUR_S } from '../../geo/units.ts';
import type { Mesh } from '../../mesh/mesh.ts';
import { placesOfCoast } from '../../schema/comparison.ts';
import { MODEL_NAMES } from '../../schema/models.ts';
import { pathOf } from '../../schema/paths.ts';
import { type CompleteRun, twinOf } from '../../schema/results.ts';
import { eyeAtTime } from '../../storm/storm.ts';
import { fieldsOnWholeMesh, waterAt } from '../../study/fields.ts';
import type { PreparedStudy } from '../../study/prepare.ts';
import type { RunFields } from '../../surge/model.ts';
import { windField } from '../../surge/wind.ts';
import type { Reported, ReportOptions } from '../context.ts';
import { type Block, figure } from '../document.ts';
import { type MapContent, mapOf } from '../map/map.ts';
import type { Field } from '../map/picture.ts';
import { chartOf } from '../svg.ts';

/** About a second and a half on one core. */
const MOST_UPDATES = 5e7;
/** How much of the track's approach the first map shows. */
const APPROACH_M = 350_000;
const UNCOLOURED = 'What is dry, or off the mesh, has no colour.';

export interface Worst extends Reported, RunFields {
  run: CompleteRun;
  mesh: Mesh;
  track: NonNullable<MapContent['track']>;
  impact: LonLat;
}

export function worstOf(it: Reported, mesh: Mesh): Worst | undefined {
  const run = it.runs.find(({ number }) => number === it.result.run);
  const fields = run && fieldsOnWholeMesh(it.project, it.id)(run);
  if (run?.state !== 'complete' || !fields) return undefined;
  const { path, impact } = pathOf(it.study, it.setting, run.track);
  return { ...it, ...fields, run, mesh, impact, track: { path, impactHour: it.study.tracks.impactHour } };
}

function fieldOf({ mesh, lengths, setting }: Worst, levelM: Float32Array, name: string): Field {
  return { mesh, levelM, lengths, label: `${name} (${lengths.unit} above ${setting.datum})` };
}

export function siteMap({ setting: { site } }: Reported): Block {
  return figure('site', 'The site', '', mapOf({ title: 'The site', height: 400, around: [site], marginKm: 120, site }));
}

export function trackMap(worst: Worst, size: Pick<MapContent, 'width' | 'height'>, title = 'The worst track'): Block {
  const { setting, track, impact, peakFieldM } = worst;
  const approach = track.path.slice(0, track.impactHour).find((point) => distanceM(point, impact) < APPROACH_M);
  const map = mapOf({
    ...size,
    title,
    around: [setting.site, impact, approach ?? impact],
    marginKm: 150,
    site: setting.site,
    track,
    field: fieldOf(worst, peakFieldM, 'Peak water level'),
  });
  return figure('worst-track', title, 'Hours are from impact. Colours give the highest water during the storm.', map);
}

export function peakMap(worst: Worst): Block {
  const { setting, track, peakFieldM, run } = worst;
  const title = 'Peak water level near the site';
  const map = mapOf({
    title,
    height: 280,
    around: [setting.site, ...placesOfCoast(setting)],
    marginKm: 55,
    site: setting.site,
    coast: placesOfCoast(setting),
    track,
    field: fieldOf(worst, peakFieldM, 'Peak water level'),
  });
  const sites = setting.coast ? " The ring is the study's site, and dots are those along the coast." : '';
  return figure('peak-map', title, `Run ${run.number}, by ${MODEL_NAMES[run.model].full}. ${UNCOLOURED}${sites}`, map);
}

export function hydrographFigure({ hydrograph: levels, setting, lengths, run, study }: Worst): Block {
  const when = run.peakS === undefined ? '' : ` at hour ${(run.peakS / HOUR_S).toFixed(1)}`;
  return figure(
    'hydrograph',
    'Water level at the site',
    `It peaks at ${lengths.describe(run.peakM)} above ${setting.datum}${when}. Impact is at hour ${study.tracks.impactHour}.`,
    chartOf(hydrograph(levels, setting, lengths), 185),
  );
}

/** The solver works on other threads, so call this first and await it last. */
export async function snapshotMap(worst: Worst, prepared: PreparedStudy, options: ReportOptions): Promise<Block> {
  const { run, runs, setting, result, study, track } = worst;
  const twin = twinOf(run, runs);
  const timeS = (twin?.state === 'complete' ? twin : run).peakS ?? study.tracks.impactHour * HOUR_S;
  const storm = prepared.stormFor(run.track);
  const mostUpdates = options.fullSnapshot ? Infinity : MOST_UPDATES;
  const replayed = await waterAt(prepared, storm, timeS, { ...options, mostUpdates });
  const water = typeof replayed === 'object' ? replayed : undefined;
  const eye = eyeAtTime(storm, timeS);
  const title = `${water ? 'Water and wind' : 'Wind'} as the level peaks`;
  const map = mapOf({
    title,
    height: 280,
    around: distanceM(eye, setting.site) < APPROACH_M ? [setting.site, eye] : [setting.site],
    marginKm: 120,
    site: setting.site,
    track,
    field: water && { ...fieldOf(worst, water.levelM, 'Water level'), aboutM: setting.stillWaterM },
    storm: { eye, rMaxKm: result.storm.rMaxKm, windAt: (points) => windField(storm)(points, [timeS]) },
  });
  const cut = water?.cutDownNodes
    ? ` on the mesh cut down to ${water.cutDownNodes.toLocaleString('en')} nodes, so it may differ a little from the result`
    : '';
  const source = water
    ? `The water is replayed by the built-in solver${cut}.`
    : replayed === 'failed'
      ? 'The built-in solver could not replay the water.'
      : 'The water is left out, since this mesh is slow to replay: ask for the full snapshot to have it.';
  const caption = `Hour ${(timeS / HOUR_S).toFixed(1)}. Arrows are the 10-minute mean wind at 10 m, and the dashed ring is its radius of maximum. ${source}`;
  return figure('snapshot', title, caption, map);
}
