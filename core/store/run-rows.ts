/** Runs and their fields, to and from their rows. */
import manifest from '../../package.json' with { type: 'json' };
import { InputError } from '../io/errors.ts';
import type { Run, Track } from '../schema/results.ts';
import { type RunFields, type RunResult, timeOfPeakS } from '../surge/model.ts';
import { damaged } from './faults.ts';
import { bufferOf, bytesOf, type Rows, type Tables, toJson } from './tables.ts';

export type Batch = Pick<Run, 'model' | 'purpose' | 'track'>[];

/** The versions that made a study's runs, each once. Null stands for runs from before they were recorded. */
export type Makers = Record<'highwater' | 'adcirc', (string | null)[]>;

function runOf(tables: Tables, { study, number, model, purpose, state, ...row }: Rows['run']): Run {
  const what = `run ${number} of study ${study}`;
  const run = { number, model, purpose, track: tables.parsed<Track>(row.track, what) };
  const coastM = row.coast_m ? tables.parsed<(number | null)[]>(row.coast_m, what) : undefined;
  if (state === 'dry') return { ...run, state, coastM };
  if (state === 'failed') return { ...run, state, reason: row.reason as string, log: row.log ?? undefined };
  if (state === 'pending') return { ...run, state };
  const [peakS, tideM] = [row.peak_s ?? undefined, row.tide_m ?? undefined];
  return { ...run, state, peakM: row.peak_m as number, peakS, tideM, coastM };
}

export function add(tables: Tables, study: number, batch: Batch): Run[] {
  const first = tables.next('run', 'number', { study });
  return batch.map(({ model, purpose, track }, at) => {
    const row = { study, number: first + at, track: JSON.stringify(track), model, purpose, state: 'pending' } as const;
    tables.put('run', row);
    return runOf(tables, row);
  });
}

export function end(tables: Tables, study: number, number: number, result: RunResult, adcirc?: string): Run {
  const outcome: Partial<Rows['run']> = { state: result.state, highwater: manifest.version, adcirc };
  if (result.state === 'failed') Object.assign(outcome, { reason: result.reason, log: result.log });
  else {
    const { hydrograph, peakFieldM, coastM } = result;
    tables.put('field', {
      study,
      number,
      interval_s: hydrograph.intervalS,
      hydrograph: bytesOf(hydrograph.levelM),
      peaks: bytesOf(peakFieldM),
    });
    outcome.coast_m = toJson(coastM);
  }
  if (result.state === 'complete')
    Object.assign(outcome, { peak_m: result.peakM, peak_s: timeOfPeakS(result.hydrograph), tide_m: result.tideM });
  return runOf(tables, tables.update('run', { study, number }, outcome));
}

/** Returns how many there were. */
export function reopenFailed(tables: Tables, study: number): number {
  const failed = tables.rows('run', { study, state: 'failed' });
  for (const { number } of failed)
    tables.update('run', { study, number }, { state: 'pending', reason: null, log: null });
  return failed.length;
}

export function all(tables: Tables, study: number): Run[] {
  return tables.rows('run', { study }).map((row, at) => {
    if (row.number !== at + 1) throw damaged(tables.file.path, `run ${at + 1} of study ${study} is missing`);
    return runOf(tables, row);
  });
}

export function one(tables: Tables, study: number, number: number): Run {
  const [row] = tables.rows('run', { study, number });
  if (!row) throw new InputError(`The study has no run ${number}.`);
  return runOf(tables, row);
}

export function fields(tables: Tables, study: number, number: number): RunFields | undefined {
  const [run] = tables.rows('run', { study, number });
  if (run?.state !== 'complete' && run?.state !== 'dry') return undefined;
  const row = tables.withBlobs('field', { study, number });
  const count = run.model === 'cut-down' ? 'length(cut_nodes) / 4' : "setting ->> '$.mesh.nodes'";
  const [{ nodes }] = tables.file.query<{ nodes: number }>(`SELECT ${count} AS nodes FROM study WHERE id = ?`, [study]);
  if (!row || row.peaks.length !== 4 * nodes || row.hydrograph.length % 4 !== 0)
    throw damaged(tables.file.path, `the levels of run ${number} of study ${study} are missing or cut short`);
  return {
    peakFieldM: new Float32Array(bufferOf(row.peaks)),
    hydrograph: { intervalS: row.interval_s, levelM: new Float32Array(bufferOf(row.hydrograph)) },
  };
}

export function makers(tables: Tables, study: number): Makers {
  const ended = tables.rows('run', { study }).filter(({ state }) => state !== 'pending');
  return {
    highwater: [...new Set(ended.map(({ highwater }) => highwater ?? null))],
    adcirc: [...new Set(ended.filter(({ model }) => model === 'adcirc').map(({ adcirc }) => adcirc ?? null))],
  };
}
