/** Simulates one track at a time, as quickly as the mesh allows, and stores nothing. */
import type { Track } from '../schema/results.ts';
import type { QuickModel } from '../surge/abridged.ts';
import { onWholeMesh } from '../surge/cut-down.ts';
import type { RunFields, RunResult } from '../surge/model.ts';
import { type BuiltinKind, canCutDown, openBuiltin } from './models.ts';
import type { PreparedStudy } from './prepare.ts';

/** The field is over the whole mesh, with NaN where it stayed dry or was cut away. */
type Fields = Pick<RunFields, 'peakFieldM' | 'hydrograph'>;

export type WhatIfRun = { track: Track; model: BuiltinKind } & (
  | ({ state: 'complete'; peakM: number; surgeM: number } & Fields)
  | ({ state: 'dry' } & Fields)
  | { state: 'failed'; reason: string }
);

const PATIENCE_MS = 1500;
/** A run's pace is judged once this share of the patience has gone. */
const TRIAL_SHARE = 0.2;

export class WhatIf {
  private readonly prepared: PreparedStudy;
  private readonly threads?: number;
  private readonly patienceMs: number;
  private readonly models: Partial<Record<BuiltinKind, QuickModel>> = {};
  private isWholeTooSlow = false;

  constructor(prepared: PreparedStudy, threads?: number, patienceMs = PATIENCE_MS) {
    this.prepared = prepared;
    this.threads = threads;
    this.patienceMs = patienceMs;
  }

  /** A whole run, unless that proves too slow and it can be cut down. `isWhole` waits for it regardless. */
  async simulate(track: Track, signal: AbortSignal, isWhole = false): Promise<WhatIfRun> {
    const storms = [this.prepared.stormFor(track)];
    if (isWhole || !this.isWholeTooSlow) {
      const [model, tooSlow] = [this.model('builtin'), new AbortController()];
      const startMs = performance.now();
      const onProgress = (done: number): void => {
        const spentMs = performance.now() - startMs;
        const isLate = done < 1 && spentMs > this.patienceMs * Math.max(done, TRIAL_SHARE);
        if (isLate && !isWhole && canCutDown(this.prepared)) tooSlow.abort();
      };
      try {
        const [result] = await model.run(storms, { signal: AbortSignal.any([signal, tooSlow.signal]), onProgress });
        return this.runOf(track, 'builtin', result);
      } catch (error) {
        if (!tooSlow.signal.aborted) throw error;
        this.isWholeTooSlow = true;
      }
    }
    const [result] = await this.model('cut-down').run(storms, { signal });
    return this.runOf(track, 'cut-down', result);
  }

  private model(kind: BuiltinKind): QuickModel {
    this.models[kind] ??= openBuiltin(this.prepared, kind, this.threads);
    return this.models[kind];
  }

  private runOf(track: Track, model: BuiltinKind, result: RunResult): WhatIfRun {
    if (result.state === 'failed') return { track, model, state: 'failed', reason: result.reason };
    const { setting, cutDown } = this.prepared;
    const cut = model === 'cut-down' ? cutDown() : undefined;
    const peakFieldM = cut ? onWholeMesh(result.peakFieldM, cut.nodes, setting.mesh.nodes) : result.peakFieldM;
    const run = { track, model, peakFieldM, hydrograph: result.hydrograph };
    return result.state === 'dry'
      ? { ...run, state: 'dry' }
      : { ...run, state: 'complete', peakM: result.peakM, surgeM: result.peakM - setting.stillWaterM };
  }
}
