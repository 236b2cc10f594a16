/** From WRF output to tracks with Pc, Vm, Rm and Am: the spin-up is dropped, and the rest is averaged over a moving window. */

import { setImmediate } from 'node:timers/promises';
import { distanceM } from '../geo/sphere.ts';
import { InputError } from '../io/errors.ts';
import type { Sharing } from '../io/workers.ts';
import { angleFromHeadingRad } from './am.ts';
import { type Extraction, type Fix, HOUR_MS, isoTime } from './best-track.ts';
import { REFUSALS, type Vortex } from './snapshot.ts';
import { CENTRAL_HPA, TrackRows } from './track-rows.ts';
import { readWrf, type WrfSnapshot } from './wrf.ts';

export interface ExtractOptions {
  spinUpHours: number;
  smoothHours: number;
}

type Timed = Vortex & { timeMs: number };

/** A centre jumps from cell to cell, so the heading is taken from this long before a snapshot to this long after. */
const HEADING_REACH_MS = 3 * HOUR_MS;
/** A centre that moves faster has passed to another low. */
const FASTEST_MPS = 40;

function inOrder(snapshots: WrfSnapshot[]): WrfSnapshot[] {
  const sorted = snapshots.toSorted((a, b) => a.timeMs - b.timeMs);
  sorted.slice(1).forEach(({ path, domain, timeMs }, at) => {
    const before = sorted[at];
    if (domain !== before.domain)
      throw new InputError(`${before.path} and ${path} are of different domains. Give the finest alone.`);
    if (timeMs === before.timeMs)
      throw new InputError(`${before.path} and ${path} both hold ${isoTime(timeMs)}. Give each time once.`);
  });
  return sorted;
}

function storms(vortices: Timed[]): Timed[][] {
  const found: Timed[][] = [];
  vortices.forEach((vortex, at) => {
    const last = vortices[at - 1];
    if (!last || distanceM(last, vortex) > (FASTEST_MPS * (vortex.timeMs - last.timeMs)) / 1000 + 2 * vortex.cellM)
      found.push([]);
    found[found.length - 1].push(vortex);
  });
  return found;
}

/** A storm that has not moved by more than a cell has no heading, and so no Am. */
function fixAt(vortex: Timed, at: number, storm: Timed[]): Fix {
  const { timeMs, lon, lat, centralHpa, vmaxMps, rMaxKm } = vortex;
  const near = storm.filter(
    (other, index) => Math.abs(other.timeMs - timeMs) <= HEADING_REACH_MS * (Math.abs(index - at) === 1 ? 4 : 1),
  );
  const [from, to] = [near[0], near[near.length - 1]];
  const amRad =
    distanceM(from, to) > 1.1 * vortex.cellM ? angleFromHeadingRad(vortex.peakBearingDeg, from, to) : undefined;
  return { timeMs, lon, lat, centralHpa, vmaxMps, rMaxKm, amRad };
}

/** A centred mean, in which a fix on the window's edge counts half. Am is averaged as a direction. */
function smoothed(fixes: Fix[], hours: number): Fix[] {
  return fixes.map((fix) => {
    const window = fixes
      .map((other) => ({ other, weight: 1 + Math.sign((hours * HOUR_MS) / 2 - Math.abs(other.timeMs - fix.timeMs)) }))
      .filter(({ weight }) => weight > 0);
    const sum = (of: (other: Fix) => number | undefined): number =>
      window.reduce((total, { other, weight }) => total + weight * (of(other) ?? 0), 0);
    const mean = (key: 'centralHpa' | 'vmaxMps' | 'rMaxKm'): number => sum((other) => other[key]) / sum(() => 1);
    const [right, ahead] = [Math.sin, Math.cos].map((part) =>
      sum(({ amRad }) => (amRad === undefined ? 0 : part(amRad))),
    );
    const amRad = Math.hypot(right, ahead) > 1e-6 ? Math.atan2(right, ahead) : undefined;
    return { ...fix, centralHpa: mean('centralHpa'), vmaxMps: mean('vmaxMps'), rMaxKm: mean('rMaxKm'), amRad };
  });
}

/** Files are grouped into simulations by their start. A core that the grid cuts is used only where none is whole. */
export async function extractFromWrf(
  paths: string[],
  { spinUpHours, smoothHours, signal, onProgress }: ExtractOptions & Sharing,
): Promise<Extraction> {
  const all: WrfSnapshot[] = [];
  for (const [at, path] of paths.entries()) {
    all.push(...(await readWrf(path)));
    onProgress?.(at + 1, paths.length);
    await setImmediate(undefined, { signal });
  }
  if (all.length === 0) throw new InputError(`${paths[0]} holds no snapshots.`);
  const hourOf = ({ timeMs, startMs }: WrfSnapshot): number => (timeMs - startMs) / HOUR_MS;
  const late = all.filter((snapshot) => hourOf(snapshot) >= spinUpHours);
  if (late.length === 0) {
    const lastHour = all.reduce((most, snapshot) => Math.max(most, hourOf(snapshot)), 0);
    throw new InputError(
      `The spin-up of ${spinUpHours} hours leaves nothing: the last snapshot is at hour ${+lastHour.toFixed(1)} of its simulation. ` +
        'Give later files, or a shorter spin-up (--spin-up).',
    );
  }
  const isWhole = ({ vortex }: WrfSnapshot): boolean => typeof vortex === 'object' && !vortex.isCut;
  const takesCut = !late.some(isWhole);
  const verdictOf = ({ vortex }: WrfSnapshot) =>
    typeof vortex === 'object' && vortex.isCut && !takesCut ? 'edge' : vortex;
  const leftOut = [
    [all.length - late.length, `in the first ${spinUpHours} hours`],
    ...Object.entries(REFUSALS).map(([refusal, words]) => [
      late.filter((snapshot) => verdictOf(snapshot) === refusal).length,
      words,
    ]),
  ]
    .filter(([count]) => count)
    .map((reason) => reason.join(' '))
    .join(', ');

  const rows = new TrackRows('The WRF output');
  let coarsestM = 0;
  for (const [startMs, snapshots] of Map.groupBy(all, ({ startMs }) => startMs)) {
    const vortices = inOrder(snapshots).flatMap((snapshot) => {
      const [{ timeMs, path }, vortex] = [snapshot, verdictOf(snapshot)];
      if (typeof vortex === 'string') return [];
      const [least, most] = CENTRAL_HPA.range;
      if (vortex.centralHpa < least || vortex.centralHpa > most)
        throw new InputError(
          `${path}: the lowest pressure at ${isoTime(timeMs)} is ${vortex.centralHpa.toFixed(0)} hPa, which no storm has.`,
        );
      coarsestM = Math.max(coarsestM, vortex.cellM);
      return [{ ...vortex, timeMs }];
    });
    storms(vortices).forEach((storm, number) => {
      const id = `WRF${isoTime(startMs).slice(0, 13).replace(/\D/g, '')}${number ? `-${number + 1}` : ''}`;
      const kept = storm.map(fixAt).filter(({ timeMs }) => timeMs >= startMs + spinUpHours * HOUR_MS);
      for (const fix of smoothed(kept, smoothHours)) rows.add({ id }, fix);
    });
  }
  const tracks = rows.tracks();
  if (tracks.length === 0) throw new InputError(`No snapshot can be used: ${leftOut}.`);
  const notes = [
    ...(takesCut
      ? [
          "The grid's edge cuts through the eyewall in every snapshot. Vm may be too low, and Rm and Am describe only the part that is on the grid.",
        ]
      : []),
    ...(leftOut ? [`Snapshots left out: ${leftOut}.`] : []),
    smoothHours
      ? `Values are means over ${smoothHours} hours, or over the part of that time which has snapshots.`
      : 'Values are not smoothed.',
    `The grid's cells are ${(coarsestM / 1000).toFixed(1)} km wide, and Rm is no finer than that. A coarse grid gives a weaker, wider storm.`,
  ];
  return { tracks, notes, badRows: [] };
}
