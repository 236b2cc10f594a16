/** Clusters tracks, and picks the few that a random forest can least tell from the rest. */

import { lonNear } from '../geo/sphere.ts';
import { extent } from '../geo/units.ts';
import { InputError } from '../io/errors.ts';
import type { Sharing } from '../io/workers.ts';
import { BASINS, BUNDLED, type Subset, type SubsetRequest } from '../schema/data-sets.ts';
import { kMeans } from '../stats/k-means.ts';
import { drawnFrom, permutation, seeded } from '../stats/random.ts';
import { argMax, mean, standardDeviation } from '../stats/summary.ts';
import { type BestTrack, trackLabel } from '../winds/best-track.ts';
import { bundledTracks } from '../winds/bundled.ts';
import { readTrackFile } from '../winds/read.ts';
import { inForestWorkers } from '../winds/train.ts';
import { BUNDLED_NAME, circularSummary } from './data-sets.ts';

/** The few storms chosen set the noise in an AUC, so more others than this would only cost time. */
const MOST_OTHERS = 1000;
const [LEAST_FIXES, DRAWN_FIXES] = [4, 20];

/** The least-squares parabola through some values, as its mean, slope and bend in a time that runs from 0 to 1. */
export function parabolaOf(times: number[], values: number[]): number[] {
  const dot = (a: number[], b: number[]): number => a.reduce((sum, value, at) => sum + value * b[at], 0);
  const without = (own: number[], basis: number[]): number[] => {
    const share = dot(own, basis) / dot(basis, basis);
    return own.map((value, at) => value - share * basis[at]);
  };
  const [{ min, max }, flat] = [extent(times), times.map(() => 1)];
  const line = without(
    times.map((time) => (time - min) / (max - min)),
    flat,
  );
  const curve = without(
    without(
      line.map((time) => time * time),
      flat,
    ),
    line,
  );
  return [flat, line, curve].map((basis) => dot(values, basis) / dot(basis, basis));
}

const lowestHpa = ({ fixes }: BestTrack): number => extent(fixes.map(({ centralHpa }) => centralHpa ?? Number.NaN)).min;

/** Shares out `size` in proportion to the clusters, by the largest remainders. */
function quotasOf(clusters: number[][], size: number): number[] {
  const fair = clusters.map(({ length }) => (size * length) / clusters.flat().length);
  const quotas = fair.map(Math.floor);
  while (quotas.reduce((sum, quota) => sum + quota) < size)
    quotas[argMax(fair.map((share, at) => share - quotas[at]))]++;
  return quotas;
}

export async function pickSubset(request: SubsetRequest, sharing: Sharing = {}): Promise<Subset> {
  const { source, basin, size, candidates, seed } = request;
  const file =
    source === BUNDLED ? { name: BUNDLED_NAME, tracks: bundledTracks(), badRows: [] } : await readTrackFile(source);
  const inBasin = file.tracks.filter((track) => !basin || track.basin === basin);
  const basins = [...new Set(inBasin.map((track) => track.basin))].filter((name) => name in BASINS);
  if (basins.length > 1)
    throw new InputError(`${file.name} has storms of several basins. Choose one: ${basins.join(', ')}.`);
  const tracks = inBasin.filter((track) => track.fixes.length >= LEAST_FIXES && Number.isFinite(lowestHpa(track)));
  if (tracks.length < 2 * size) {
    throw new InputError(
      `A subset of ${size} needs ${2 * size} storms with a pressure and ${LEAST_FIXES} fixes. ${file.name} has ${tracks.length}${basin ? ` in the ${BASINS[basin]}` : ''}.`,
    );
  }

  const middleLon = circularSummary(tracks.map(({ fixes }) => fixes[0].lon)).mean;
  const paths = tracks.map(({ fixes }) => {
    const turnDeg = lonNear(fixes[0].lon, middleLon) - fixes[0].lon;
    return fixes.map(({ lon, lat }) => ({ lon: lon + turnDeg, lat }));
  });
  const points = tracks.map((track, row) => {
    const timesMs = track.fixes.map(({ timeMs }) => timeMs);
    return [
      ...(['lon', 'lat'] as const).flatMap((axis) =>
        parabolaOf(
          timesMs,
          paths[row].map((point) => point[axis]),
        ),
      ),
      lowestHpa(track),
    ];
  });
  const columns = points[0].map((_, column) => points.map((point) => point[column]));
  const [centres, spreads] = [columns.map(mean), columns.map((values) => standardDeviation(values) || 1)];
  const standard = points.map((point) => point.map((value, column) => (value - centres[column]) / spreads[column]));
  const clusters = kMeans(standard, request.clusters, seeded(seed));
  const quotas = quotasOf(clusters, size);

  const candidateOf = (number: number): number[] => {
    const random = seeded(seed, 1 + number);
    return clusters.flatMap((rows, at) => drawnFrom(rows, quotas[at], random));
  };
  const others = permutation(points.length, seeded(seed), MOST_OTHERS);
  const contestOf = (number: number): { points: number[][]; chosen: number[] } => {
    const chosen = candidateOf(number);
    const rows = [...new Set([...chosen, ...others])].sort((a, b) => a - b);
    return { points: rows.map((row) => points[row]), chosen: chosen.map((row) => rows.indexOf(row)) };
  };
  const contests = Array.from({ length: candidates }, (_, number) => () => ({ ...contestOf(number), seed }));
  const aucs = await inForestWorkers('skill', contests, sharing);
  const best = argMax(aucs.map((auc) => -Math.abs(auc - 0.5)));
  const chosen = new Set(candidateOf(best));
  const storms = clusters.flatMap((rows, at) =>
    rows.map((row) => {
      const [track, every] = [tracks[row], Math.ceil(paths[row].length / DRAWN_FIXES)];
      const path = paths[row].filter((_, fix, { length }) => fix % every === 0 || fix === length - 1);
      return {
        id: track.id,
        label: trackLabel(track),
        cluster: at + 1,
        lowestHpa: lowestHpa(track),
        isChosen: chosen.has(row),
        path,
      };
    }),
  );
  const notes = [
    inBasin.length > tracks.length &&
      `${inBasin.length - tracks.length} storms are left out, for having no pressure or under ${LEAST_FIXES} fixes.`,
    file.badRows.length > 0 &&
      `Rows that cannot be read: ${file.badRows.length}. The first is line ${file.badRows[0].line}.`,
    'An AUC of 0.5 means that the forest cannot tell the subset from the rest. Other subsets near 0.5 are as good as this one.',
  ].filter((note) => note !== false);
  const counts = clusters.map(({ length }, at) => ({ storms: length, chosen: quotas[at] }));
  return { name: file.name, auc: aucs[best], aucs, clusters: counts, storms, notes };
}
