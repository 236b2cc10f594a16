/** Am from the aircraft fixes in ATCF f-decks, put on the best tracks of their b-decks. */
import { readdirSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { distanceM } from '../geo/sphere.ts';
import { InputError } from '../io/errors.ts';
import { onFile } from '../io/files.ts';
import { angleFromHeadingRad } from './am.ts';
import { readAtcf } from './atcf.ts';
import { type BestTrack, type Extraction, type Fix, HOUR_MS } from './best-track.ts';
import { readUnpacked, trackText } from './read.ts';
import { BadRow, cellsOf, NO_VALUE, optional, type Quantity, TrackRows, utcMs, WIND_KNOTS } from './track-rows.ts';

/** The strongest surface wind on one pass through a storm. */
interface Pass {
  storm: string;
  timeMs: number;
  windMps: number;
  bearingDeg: number;
}

const BEARING: Quantity = {
  name: "the surface wind's bearing",
  range: [0, 360],
  missing: [999, ...NO_VALUE],
  scale: 1,
};
const F_DECK = /^[ \t]*[A-Z]{2}, *\d+, *\d{12},/m;
const REACH_MS = 3 * HOUR_MS;
/** Best tracks are given to 0.1°, so a shorter step has no heading. */
const LEAST_STEP_M = 10_000;

function filesIn(path: string): string[] {
  return onFile(path, 'read', () =>
    statSync(path).isDirectory()
      ? readdirSync(path)
          .filter((name) => /^[bf][a-z]{2}\d{6}\.(dat|txt)(\.gz)?$/i.test(name))
          .sort()
          .map((name) => join(path, name))
      : [path],
  );
}

/** Undefined for another kind of fix, for one that is flagged as suspect, and for one with no surface maximum. */
function passIn(line: string): Pass | undefined {
  const cells = cellsOf(line);
  const [code, number, time, , kind, , flag] = cells;
  if (cells.length < 7) throw new BadRow('it does not have the fields of an f-deck');
  if (kind !== 'AIRC' || flag) return undefined;
  if (cells.length < 38) throw new BadRow(`an aircraft fix needs at least 38 fields, not ${cells.length}`);
  // Fields 36 to 38 are the surface maximum's wind, bearing and range. Those at flight level follow them.
  const [windMps, bearingDeg] = [optional(cells[35], WIND_KNOTS), optional(cells[36], BEARING)];
  if (windMps === undefined || bearingDeg === undefined) return undefined;
  return { storm: code + number.padStart(2, '0'), timeMs: utcMs(time), windMps, bearingDeg };
}

/** The fix nearest in time to a pass, and the pass's Am on the leg of the track that it falls in. */
function placed({ storm, timeMs, bearingDeg }: Pass, tracks: BestTrack[]): { fix: Fix; amRad: number } | undefined {
  for (const { id, fixes } of tracks) {
    const next = id.startsWith(storm) ? fixes.findIndex((fix, at) => at > 0 && fix.timeMs >= timeMs) : -1;
    if (next < 0) continue;
    const [from, to] = [fixes[next - 1], fixes[next]];
    const fix = timeMs - from.timeMs < to.timeMs - timeMs ? from : to;
    if (Math.abs(fix.timeMs - timeMs) <= REACH_MS && distanceM(from, to) >= LEAST_STEP_M)
      return { fix, amRad: angleFromHeadingRad(bearingDeg, from, to) };
  }
  return undefined;
}

/** Each best-track fix takes its Am from the pass that met the strongest wind within 3 hours of it. */
export function extractFromAircraft(paths: string[]): Extraction {
  const [rows, passes, badRows] = [new TrackRows('A b-deck'), [] as Pass[], [] as Extraction['badRows']];
  for (const path of new Set(paths.flatMap(filesIn))) {
    const text = trackText(readUnpacked(path));
    if (F_DECK.test(text)) rows.eachLine(text, (line) => passes.push(...[passIn(line) ?? []].flat()));
    else if (/, *BEST,/.test(text)) readAtcf(text, rows);
    else throw new InputError(`${path} is neither an ATCF f-deck nor a b-deck.`);
    for (const row of rows.badRows.splice(0)) badRows.push({ file: basename(path), ...row });
  }
  if (passes.length === 0)
    throw new InputError(
      'No aircraft fix gives the bearing of a surface wind. Give f-decks, such as fal092021.dat, with their b-decks.',
    );

  const all = rows.tracks();
  const lost: Pass[] = [];
  for (const pass of passes.sort((a, b) => b.windMps - a.windMps)) {
    const found = placed(pass, all);
    if (found) found.fix.amRad ??= found.amRad;
    else lost.push(pass);
  }
  const tracks = all.filter(({ fixes }) => fixes.some(({ amRad }) => amRad !== undefined));
  const storms = [...new Set(lost.map(({ storm }) => storm))].sort().join(', ');
  if (tracks.length === 0)
    throw new InputError(`No b-deck covers the aircraft fixes of ${storms}. Give each f-deck's b-deck too.`);
  const notes = [
    'Aircraft find the strongest wind only along their flight legs, so these bearings are biased toward the legs that are usually flown.',
    `${passes.length - lost.length} passes were used. A fix takes Am from the strongest within 3 hours, and all else from its b-deck.`,
    ...(lost.length > 0
      ? [`Passes left out, with no best track at their time or a storm at rest: ${lost.length} (${storms}).`]
      : []),
  ];
  return { tracks, notes, badRows };
}
