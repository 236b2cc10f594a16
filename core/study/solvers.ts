import { HOUR_S } from '../geo/units.ts';
import type { RunModel } from '../schema/models.ts';
import type { Purpose } from '../schema/results.ts';
import type { Storm } from '../storm/storm.ts';
import { Pool } from '../surge/pool.ts';
import { EXTRA_HOURS } from './evidence.ts';
import { openAdcirc, openBuiltin } from './models.ts';
import type { PreparedStudy } from './prepare.ts';

export interface SolverOptions {
  threads?: number;
  signal?: AbortSignal;
  /** With what is changed in the user's fort.15, before ADCIRC first runs. */
  onDeck?(changes: string[]): void;
}

/** The models of one surge problem, each set up when first needed. Studies that share them share their batches. */
export class Solvers {
  /** Known once ADCIRC has been set up. */
  adcircVersion?: string;
  private readonly prepared: PreparedStudy;
  private readonly projectPath: string;
  private readonly options: SolverOptions;
  private readonly pools = new Map<string, Promise<Pool>>();

  constructor(prepared: PreparedStudy, projectPath: string, options: SolverOptions) {
    this.prepared = prepared;
    this.projectPath = projectPath;
    this.options = options;
  }

  /** `first` is a storm that it is about to run. */
  get(model: RunModel, purpose: Purpose, first: Storm): Promise<Pool> {
    const extraS = purpose === 'longer' ? EXTRA_HOURS * HOUR_S : 0;
    const pool = this.pools.get(model + extraS) ?? this.open(model, extraS, first);
    this.pools.set(model + extraS, pool);
    return pool;
  }

  private async open(model: RunModel, extraS: number, first: Storm): Promise<Pool> {
    const { prepared } = this;
    const { threads, signal, onDeck } = this.options;
    if (model !== 'adcirc') {
      const problem = { ...prepared.problem, durationS: prepared.problem.durationS + extraS };
      return new Pool(openBuiltin({ ...prepared, problem }, model, threads), signal);
    }
    const adcirc = await openAdcirc(prepared, this.projectPath, threads);
    this.adcircVersion = adcirc.version;
    if (prepared.inputs.fort15)
      onDeck?.(adcirc.writer.patched((await adcirc.time([first], signal))[0].forcing).changes);
    return new Pool(adcirc, signal);
  }
}
