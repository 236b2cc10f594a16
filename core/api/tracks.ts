/** Past storms near a site, a user's track files, and extraction. */
import { setTimeout } from 'node:timers/promises';
import { z } from 'zod';
import type { LonLat } from '../geo/sphere.ts';
import {
  extractOptions,
  nearRadiusKm,
  type PastStorms,
  type TrackFileSummary,
  type TrackLegs,
} from '../schema/past-storms.ts';
import { pastStorms, summaryOf, writeExtraction } from '../study/past-storms.ts';
import { extractFromAircraft } from '../winds/aircraft.ts';
import type { Extraction, TrackFile } from '../winds/best-track.ts';
import { extractFromWrf } from '../winds/extract.ts';
import { readTrackFile } from '../winds/read.ts';
import { checked, pathOf, pointOf } from './requests.ts';
import type { Session } from './session.ts';
import { runTask, type TaskOptions } from './tasks.ts';

export interface TrackApi {
  /** From the bundled tracks, or from the file at `path`. */
  stormsNear(site: LonLat, radiusKm: number, path?: string): Promise<PastStorms & { legs: TrackLegs }>;
  /** Reads the file afresh. Only its first bad rows are listed. */
  checkTrackFile(path: string): Promise<TrackFileSummary>;
  /** These write a table of fixes to `out`, unless they are stopped. */
  extractWrf(paths: string[], out: string, options: z.input<typeof extractOptions>): Promise<TrackFileSummary | null>;
  extractAircraft(paths: string[], out: string): Promise<TrackFileSummary | null>;
}

const MOST_BAD_ROWS = 500;
const HEARING_MS = 20;
const pathsOf = (value: unknown): string[] => checked(z.array(z.unknown()).min(1).max(20_000), value).map(pathOf);
const shortened = (summary: TrackFileSummary): TrackFileSummary => ({
  ...summary,
  badRows: summary.badRows.slice(0, MOST_BAD_ROWS),
});

export function trackHandlers(session: Session): TrackApi {
  let last: { path: string; file: TrackFile } | undefined;
  const open = async (path: string): Promise<TrackFile> => {
    last = { path, file: await readTrackFile(path) };
    return last.file;
  };
  const extract = (
    given: unknown,
    to: unknown,
    read: (paths: string[], task: TaskOptions) => Extraction | Promise<Extraction>,
  ) =>
    runTask(session, 'extraction', async (task) => {
      const [paths, out] = [pathsOf(given), pathOf(to)];
      const extraction = await read(paths, task);
      // A Cancel that came while the files were being read is heard here, before anything is written.
      await setTimeout(HEARING_MS, undefined, { signal: task.signal });
      last = undefined;
      return shortened(writeExtraction(extraction, out, paths));
    });
  return {
    async stormsNear(site, radiusKm, path) {
      const file = path === undefined ? undefined : path === last?.path ? last.file : await open(pathOf(path));
      return pastStorms(pointOf(site), checked(nearRadiusKm, radiusKm), file);
    },
    checkTrackFile: async (path) => shortened(summaryOf(await open(pathOf(path)))),
    extractWrf: (paths, out, hours) =>
      extract(paths, out, (files, task) => extractFromWrf(files, { ...checked(extractOptions, hours), ...task })),
    extractAircraft: (paths, out) => extract(paths, out, extractFromAircraft),
  };
}
