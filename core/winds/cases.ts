/** The fixes that the forests learn from and are judged on, from best tracks or from a training table. */

import { basename } from 'node:path';
import { isLand } from '../geo/land.ts';
import { errorAtLine } from '../io/errors.ts';
import type { InputFile } from '../io/files.ts';
import { Table } from '../io/table.ts';
import { angleNear } from '../stats/von-mises.ts';
import { type BestTrack, HOUR_MS, trackLabel } from './best-track.ts';
import { FEATURE_COLUMNS, type Features, featuresAlong, mirrored } from './features.ts';
import { readUnpacked, tracksIn } from './read.ts';
import { type Case, RADIUS_RANGE_KM, stormsOf } from './targets.ts';

/** 34 knots. */
const LEAST_WIND_MPS = 17.4;
/** Nearer to 1010 hPa, α is mostly the rounding of the pressure. */
const FILLED_HPA = 1005;

const realRadius = (km?: number): number | undefined =>
  km !== undefined && km >= RADIUS_RANGE_KM[0] && km <= RADIUS_RANGE_KM[1] ? km : undefined;

export const CASE_RULE = 'tropical, over water, of 34 knots or more, and with a central pressure below 1005 hPa';

/** With `isFilledIn`, the values between 00, 06, 12 and 18 UTC were interpolated, as IBTrACS's are, and are left out. */
export function casesOfTracks(tracks: BestTrack[], isFilledIn: boolean): Case[] {
  return tracks.flatMap((track) => {
    const { id: storm, fixes } = track;
    const label = trackLabel(track);
    if (fixes.length < 2) return [];
    const features = featuresAlong(fixes);
    return fixes.flatMap((fix, at): Case[] => {
      const { isTropical = true, vmaxMps: vm = 0, centralHpa = FILLED_HPA, timeMs, rMaxKm, amRad: am } = fix;
      if (isFilledIn && timeMs % (6 * HOUR_MS) !== 0) return [];
      if (!isTropical || vm < LEAST_WIND_MPS || centralHpa >= FILLED_HPA || isLand(fix)) return [];
      return [{ storm, label, timeMs, features: features[at], vm, rm: realRadius(rMaxKm), am }];
    });
  });
}

const RANGES: Record<keyof Features, number[]> = {
  latDeg: [-90, 90],
  latBand: [0, 3],
  speedMps: [0, 100],
  bearingDeg: [-360, 360],
  centralHpa: [800, 1009.9],
  speedMpsPerH: [-100, 100],
  bearingDegPerH: [-360, 360],
  centralHpaPerH: [-100, 100],
  lonDegPerH: [-10, 10],
  latDegPerH: [-10, 10],
};

/** No best-track format has this heading. */
function isTrainingTable({ bytes }: InputFile): boolean {
  return /lat[\W_]?band/i.test(new TextDecoder().decode(bytes.subarray(0, 8192)));
}

function casesOfTable(file: InputFile): Case[] {
  const headings = Object.entries({ latDeg: 'lat_deg', ...FEATURE_COLUMNS }) as [keyof Features, string][];
  const table = Table.naming(file, ['storm', ...headings.map(([, heading]) => heading), 'vmax_mps']);
  const [storm, fold, vm, rm, am] = ['storm', 'fold', 'vmax_mps', 'rmax_km', 'am_rad'].map((name) =>
    table.column(name),
  );
  const places = headings.map(([key, heading]) => [key, table.column(heading)] as const);
  const folds = new Map<string, number | undefined>();
  return table.rows.map((row) => {
    const id = row.cells[storm];
    if (!id) throw errorAtLine(file.name, row.line, 'storm is empty.');
    const own = fold < 0 ? undefined : table.number(row, fold);
    if (folds.has(id) && folds.get(id) !== own)
      throw errorAtLine(file.name, row.line, `${id} is in folds ${folds.get(id)} and ${own}. Keep each storm in one.`);
    folds.set(id, own);
    const features = {} as Features;
    for (const [key, column] of places) features[key] = table.number(row, column, RANGES[key]);
    if (features.bearingDeg > 180) features.bearingDeg -= 360;
    const angleRad = table.optionalNumber(row, am, [-6.284, 6.284]);
    return {
      storm: id,
      label: id,
      fold: own,
      features: mirrored(features),
      vm: table.number(row, vm, [1, 130]),
      rm: realRadius(table.optionalNumber(row, rm)),
      am: angleRad && angleNear(angleRad),
    };
  });
}

export interface CaseFile {
  name: string;
  cases: Case[];
  /** Every storm, so that one can be chosen by name. A training table's have only their ids. */
  tracks: BestTrack[];
  /** What was left out, in words. */
  notes: string[];
}

export async function readCases(path: string): Promise<CaseFile> {
  const [file, name] = [readUnpacked(path), basename(path)];
  if (isTrainingTable(file)) {
    const cases = casesOfTable(file);
    const tracks = stormsOf(cases).map((id) => ({ id, name: id, season: Number(id.slice(-4)), basin: '', fixes: [] }));
    return { name, cases, tracks, notes: [] };
  }
  const { tracks, format, badRows } = await tracksIn(file);
  const cases = casesOfTracks(tracks, format.startsWith('IBTrACS'));
  const fixes = tracks.reduce((sum, { fixes }) => sum + fixes.length, 0);
  const notes = [`${name}: ${cases.length} of its ${fixes} fixes are used: those that are ${CASE_RULE}.`];
  if (badRows.length > 0)
    notes.push(
      `${name}: rows that cannot be read: ${badRows.length}. The first is line ${badRows[0].line}: ${badRows[0].cause}.`,
    );
  return { name, cases, tracks, notes };
}

/** The cases of other storms than `own`'s. Files number storms differently, so it is known also by its times or values. */
export function withoutStorm(cases: Case[], own: Case[]): Case[] {
  const valuesOf = ({ features, vm }: Case): string =>
    `${features.latDeg.toFixed(1)} ${features.centralHpa} ${vm.toFixed(1)}`;
  const values = new Set(own.map(valuesOf));
  const isNear = ({ timeMs = Number.NaN, features }: Case): boolean =>
    own.some(
      (each) =>
        Math.abs((each.timeMs ?? Number.NaN) - timeMs) <= 3 * HOUR_MS &&
        Math.abs(each.features.latDeg - features.latDeg) < 1,
    );
  const isSame = (fixes: Case[]): boolean =>
    fixes[0].storm === own[0].storm ||
    fixes.some(isNear) ||
    fixes.filter((each) => values.has(valuesOf(each))).length >= 3;
  return [...Map.groupBy(cases, ({ storm }) => storm).values()].filter((fixes) => !isSame(fixes)).flat();
}
