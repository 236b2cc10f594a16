/** Runs a past storm through either solver, and compares it with tide gauges. */

import { type LonLat, lonNear } from '../geo/sphere.ts';
import { DAY_S, extent, HOUR_S } from '../geo/units.ts';
import { InputError } from '../io/errors.ts';
import { readTableFile } from '../io/table.ts';
import { requireUsable } from '../mesh/check.ts';
import { nodeAt } from '../mesh/mesh.ts';
import type { Hindcast, HindcastRequest } from '../schema/hindcast.ts';
import { parseStudy, type Study } from '../schema/study.ts';
import { readFort15 } from '../surge/adcirc/fort15.ts';
import { BuiltinModel } from '../surge/builtin/model.ts';
import type { RunFields, RunOptions, Series } from '../surge/model.ts';
import type { BestTrack } from '../winds/best-track.ts';
import { bundledTracks } from '../winds/bundled.ts';
import { chooseTrack, readTrackFile } from '../winds/read.ts';
import { readGauges, titleOf } from './gauge-table.ts';
import {
  centralGauge,
  compareGauge,
  type PlacedGauge,
  peakScores,
  placeGauges,
  seriesScores,
} from './hindcast-gauges.ts';
import { type Passage, passageOf } from './hindcast-track.ts';
import { gatherInputs } from './inputs.ts';
import { openAdcirc } from './models.ts';
import { meshOf, type PreparedStudy, prepareStudy } from './prepare.ts';
import { lookUpSea } from './sea.ts';

export interface PreparedHindcast {
  title: string;
  passage: Passage;
  gauges: PlacedGauge[];
  /** The nodes of the gauges that are near enough. */
  stations: number[];
  sea: PreparedStudy;
  notes: string[];
}

/** The peak field is above mean sea level, and NaN where dry. */
export interface FinishedHindcast {
  result: Hindcast;
  peakFieldM: Float32Array;
}

/** A gauge that is moved further than this may stand in other water than its node. */
const FAR_KM = 10;

/** A study sets up the mesh, the deck and the still water. It must name a storm, but that one is never run. */
function studyAround({ lon, lat }: LonLat, request: HindcastRequest): Study {
  const { mesh, solver, drag, dragLimit, stillWaterM } = request;
  const document = {
    site: { lon, lat },
    mesh,
    solver,
    storm: { profile: 'holland', centralHpa: 950, rMaxKm: 30, hollandB: 1.5, latitude: 25 },
    physics: { drag, dragLimit, decayOverLand: false },
    water: { tide: stillWaterM === 0 ? 'none' : stillWaterM },
    tracks: { onshoreDeg: 0 },
  };
  return parseStudy(document, 'The hindcast');
}

async function trackFor({ trackFile, storm }: HindcastRequest): Promise<{ track: BestTrack; trackNotes: string[] }> {
  if (!trackFile) {
    if (!storm) throw new InputError('Give a track file, or the id of a bundled storm, as in --storm 2008245N17323.');
    return { track: chooseTrack({ name: 'The bundled IBTrACS', tracks: bundledTracks() }, storm), trackNotes: [] };
  }
  const file = await readTrackFile(trackFile);
  const trackNotes = file.badRows
    .slice(0, 1)
    .map(
      ({ line, cause }) =>
        `Rows of ${file.name} that cannot be read: ${file.badRows.length}. The first is line ${line}: ${cause}.`,
    );
  return { track: chooseTrack(file, storm), trackNotes };
}

/** Refuses whatever cannot be run. It writes nothing. */
export async function prepareHindcast(request: HindcastRequest): Promise<PreparedHindcast> {
  const { track, trackNotes } = await trackFor(request);
  const read = readGauges(readTableFile(request.gaugesFile), track, request.gaugeStorm);
  const rough = studyAround(centralGauge(read.gauges, passageOf(track, read.gauges, request).fixes), request);
  const { inputs, notes } = await gatherInputs(rough);
  const mesh = requireUsable(inputs.fort14.name, meshOf(rough, inputs));
  const gauges = placeGauges(mesh, read.gauges, request.stillWaterM, request.maxMoveKm);
  const near = gauges.filter(({ isTooFar }) => !isTooFar);
  if (near.length === 0) {
    const leastKm = extent(gauges.map(({ movedKm }) => movedKm)).min.toFixed(1);
    throw new InputError(
      `No gauge of ${request.gaugesFile} is within ${request.maxMoveKm} km of ${inputs.fort14.name}: the nearest is ${leastKm} km off.`,
    );
  }
  if (request.solver === 'adcirc' && inputs.fort15 && readFort15(inputs.fort15, mesh).hasTides) {
    throw new InputError(
      `${inputs.fort15.name} has tides, which are not set for the storm's dates. Leave it out or take them out, and compare with de-tided levels.`,
    );
  }

  const passage = passageOf(track, near, request);
  const study = studyAround(nodeAt(mesh, centralGauge(near, passage.fixes).index), request);
  const prepared = prepareStudy(study, inputs, await lookUpSea(study), notes);
  const stations = near.map(({ index }) => index);
  const rampS = Math.min(DAY_S, Math.max(HOUR_S, (passage.nearestMs - passage.startMs) / 3000));
  const problem = {
    ...prepared.problem,
    physics: { ...prepared.problem.physics, rampS },
    durationS: (passage.endMs - passage.startMs) / 1000,
    coastNodes: stations,
  };
  const ofGauges = (count: number, words: string): string[] =>
    count > 0 ? [`${count} of ${gauges.length} gauges ${words}`] : [];
  const isUnread = ({ observed }: PlacedGauge): boolean =>
    observed?.every(({ timeMs }) => timeMs < passage.startMs || timeMs > passage.endMs) ?? false;
  return {
    title: titleOf(track),
    passage,
    gauges,
    stations,
    sea: { ...prepared, problem },
    notes: [
      ...read.notes,
      ...ofGauges(gauges.length - near.length, `lie over ${request.maxMoveKm} km from the mesh, and have no number.`),
      ...ofGauges(near.filter(({ movedKm }) => movedKm > FAR_KM).length, `lie over ${FAR_KM} km from their nodes.`),
      ...ofGauges(gauges.filter(isUnread).length, 'have no reading in the days simulated.'),
      ...trackNotes,
      ...passage.notes,
      ...prepared.setting.notes,
    ],
  };
}

export function judgeHindcast(
  { title, passage, gauges, stations, sea, notes }: PreparedHindcast,
  run: RunFields,
): FinishedHindcast {
  const { setting, study } = sea;
  const { startMs, endMs, nearestMs, storm } = passage;
  const aboveMsl = (levelM: number): number => levelM - setting.stillWater.mslM;
  const peakFieldM = run.peakFieldM.map(aboveMsl);
  const compared = gauges.map((gauge) => {
    if (gauge.isTooFar) return compareGauge(gauge, passage);
    const { intervalS, levelM } = (run.stations as Series[])[stations.indexOf(gauge.index)];
    return compareGauge(gauge, passage, {
      peakM: peakFieldM[gauge.index],
      series: { intervalS, levelM: levelM.map(aboveMsl) },
    });
  });
  const path = storm.frames.filter(({ timeS }) => timeS % HOUR_S === 0);
  const turnDeg = lonNear(path[0].lon, setting.site.lon) - path[0].lon;
  const result: Hindcast = {
    storm: title,
    ...peakScores(compared),
    series: seriesScores(compared),
    solver: study.solver,
    mesh: setting.mesh,
    datum: 'MSL',
    stillWaterM: aboveMsl(setting.stillWaterM),
    startMs,
    endMs,
    intervalS: run.hydrograph.intervalS,
    gauges: compared,
    fixes: passage.fixes.map(({ timeMs, lon, lat, vmaxMps, centralHpa, rMaxKm, estimates }) => ({
      timeMs,
      lon,
      lat,
      vmaxMps,
      centralHpa,
      rMaxKm,
      estimates,
    })),
    path: path.map(({ lon, lat, headingDeg }) => ({ lon: lon + turnDeg, lat, headingDeg })),
    nearestHour: Math.floor((nearestMs - startMs) / 1000 / HOUR_S),
    notes,
  };
  return { result, peakFieldM };
}

/** ADCIRC's run is laid out beside `anchor`. Progress is from 0 to 1. A run that fails gives its reason and no number. */
export async function runHindcast(
  prepared: PreparedHindcast,
  anchor: string,
  { threads, ...options }: Pick<RunOptions, 'signal' | 'onProgress'> & { threads?: number },
): Promise<FinishedHindcast | { reason: string; log?: string }> {
  const { sea, passage, stations } = prepared;
  const model =
    sea.study.solver === 'adcirc' ? await openAdcirc(sea, anchor, threads) : new BuiltinModel(sea.problem, { threads });
  const [run] = await model.run([passage.storm], { ...options, stations });
  return run.state === 'failed' ? run : judgeHindcast(prepared, run);
}
