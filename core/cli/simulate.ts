/** The command `simulate`: given tracks, on the whole mesh, with no search and no project. */

import { mkdirSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { HOUR_S } from '../geo/units.ts';
import { InputError } from '../io/errors.ts';
import { onFile, requireWritable, writeWhole } from '../io/files.ts';
import { formatTable, readTableFile, rounded } from '../io/table.ts';
import { MODEL_NAMES } from '../schema/models.ts';
import type { Track } from '../schema/results.ts';
import { describeTrack } from '../schema/track-inputs.ts';
import { inputPathsOf } from '../store/input-files.ts';
import { openAdcirc } from '../study/models.ts';
import { loadStudy } from '../study/runner.ts';
import { formatHeights, readTracks } from '../study/track-table.ts';
import { BuiltinModel } from '../surge/builtin/model.ts';
import type { RunFields } from '../surge/model.ts';
import { describeSetting } from './describe.ts';
import { type StudyOptions, studyFrom } from './options.ts';
import { type CommonOptions, print, say, withProgress } from './terminal.ts';

interface SimulateOptions extends StudyOptions, CommonOptions {
  tracks: string;
  out?: string;
  fields?: string;
  hydrographs?: string;
  snapshots?: string;
  every: number;
}

/** Storms and their fields are held for this many runs at a time. */
const CHUNK = 128;
const MAX_SNAPSHOT_LEVELS = 20_000_000;

function writeFields(
  options: SimulateOptions,
  ids: Int32Array,
  number: number,
  { peakFieldM, hydrograph, snapshots = [] }: RunFields,
): void {
  const write = (folder: string | undefined, columns: string[], rows: () => number[][]): void => {
    if (folder) writeWhole(join(folder, `${number}.csv`), formatTable(columns, rows()));
  };
  write(options.fields, ['node', 'peak_m'], () => Array.from(ids, (id, node) => [id, rounded(peakFieldM[node])]));
  write(options.hydrographs, ['hour', 'level_m'], () =>
    Array.from(hydrograph.levelM, (levelM, step) => [rounded((step * hydrograph.intervalS) / HOUR_S), rounded(levelM)]),
  );
  write(options.snapshots, ['node', ...snapshots.map(({ timeS }) => `level_m_hour_${rounded(timeS / HOUR_S)}`)], () =>
    Array.from(ids, (id, node) => [id, ...snapshots.map(({ levelM }) => rounded(levelM[node]))]),
  );
}

export async function simulate(name: string | undefined, options: SimulateOptions): Promise<void> {
  const tracks = readTracks(readTableFile(options.tracks));
  const study = await studyFrom(name, options);
  const inputs = [options.tracks, ...inputPathsOf(study)].map((path) => ({ path, what: 'one of the inputs' }));
  const prepared = await loadStudy(study);
  const { problem, setting, stormFor } = prepared;
  if (options.snapshots && study.solver === 'adcirc') {
    throw new InputError('--snapshots are for the built-in solver. For ADCIRC, export a deck and turn on its fort.63.');
  }
  const { ids } = problem.mesh;
  const snapshotCount = options.snapshots ? Math.floor(problem.durationS / HOUR_S / options.every) + 1 : 0;
  if (!(options.every > 0) || snapshotCount * ids.length > MAX_SNAPSHOT_LEVELS) {
    throw new InputError(`--every must be above 0, and give at most ${MAX_SNAPSHOT_LEVELS} levels for a run.`);
  }
  const snapshotTimesS = Array.from({ length: snapshotCount }, (_, index) => index * options.every * HOUR_S);
  const folders = [options.fields, options.hydrographs, options.snapshots].filter((folder) => folder !== undefined);
  if (new Set(folders.map((folder) => resolve(folder))).size < folders.length)
    throw new InputError('--fields, --hydrographs and --snapshots each need a folder of their own.');
  for (const folder of folders) onFile(folder, 'created', () => mkdirSync(folder, { recursive: true }));
  const paths = folders.flatMap((folder) => tracks.map((_, index) => join(folder, `${index + 1}.csv`)));
  for (const path of options.out ? [options.out, ...paths] : paths) requireWritable(path, inputs);
  say(study.name, ...describeSetting(setting), '');

  const model =
    study.solver === 'adcirc'
      ? await openAdcirc(prepared, 'highwater', options.threads)
      : new BuiltinModel(problem, { threads: options.threads });
  const runs: ({ state: string; peakM: number | null; reason?: string } & { track: Track })[] = [];
  const chunk = options.snapshots ? 16 : CHUNK;
  await withProgress(async (show, signal) => {
    for (let first = 0; first < tracks.length; first += chunk) {
      const onProgress = (storms: number): void => show(first + storms, tracks.length, MODEL_NAMES[study.solver].runs);
      for (const result of await model.run(
        tracks.slice(first, first + chunk).map((track) => stormFor(track)),
        {
          signal,
          snapshotTimesS,
          onProgress,
        },
      )) {
        const [state, track] = [result.state, tracks[runs.length]];
        runs.push({
          state,
          peakM: result.state === 'complete' ? result.peakM : null,
          ...(result.state === 'failed' && { reason: result.reason, log: result.log }),
          ...(result.state === 'complete' && { tideM: result.tideM }),
          track,
        });
        if (result.state !== 'failed') writeFields(options, ids, runs.length, result);
        // A file from an earlier command must not pass for this run's.
        else for (const folder of folders) rmSync(join(folder, `${runs.length}.csv`), { force: true });
      }
    }
  });
  if (options.out) writeWhole(options.out, formatHeights(runs));
  print(options, { runs, solver: study.solver, screeningEstimate: setting.mesh.generated, ...setting }, () => [
    `Peak water level at the site by ${study.solver === 'adcirc' ? 'ADCIRC' : 'the built-in solver'}, in metres above ${setting.datum}${setting.mesh.generated ? ' (screening estimate)' : ''}`,
    ...runs.map(({ state, peakM, reason, track }, index) =>
      [String(index + 1).padStart(4), (peakM?.toFixed(2) ?? state).padStart(7), describeTrack(track), reason ?? '']
        .join('  ')
        .trimEnd(),
    ),
  ]);
}
