/** What the surrogate makes of a study, and tracks of the user's own. */

import { z } from 'zod';
import { inputsOutside, limitsOf, searchedInputs } from '../figures/inputs.ts';
import { readTableFile } from '../io/table.ts';
import { between } from '../schema/fields.ts';
import type { Setting, Track } from '../schema/results.ts';
import { inputsOf, type TrackInput } from '../schema/track-inputs.ts';
import { type Estimate, type FittedSurrogate, fitSurrogate, type Slice } from '../study/fitted-surrogate.ts';
import type { PreparedStudy } from '../study/prepare.ts';
import {
  type Comparison,
  compareSurrogates,
  comparisonSchema,
  type SurrogateTable,
  samplesFromStudy,
  samplesFromTable,
} from '../study/surrogate-table.ts';
import { WhatIf, type WhatIfRun } from '../study/what-if.ts';
import { checked, idOf, pathOf } from './requests.ts';
import type { Session } from './session.ts';
import { runTask } from './tasks.ts';

export type { Estimate, Slice, SurrogateTable, WhatIfRun };

export interface InspectApi {
  /** On a study's runs, or on the table at a path. Null if it is stopped, or overtaken by another. */
  compareSurrogates(source: number | string, options?: Partial<Comparison>): Promise<SurrogateTable | null>;
  /**
   * The surrogate is kept, and fitted afresh when `revision` changes. Each is null where there is no surrogate, and the
   * estimate is also null outside the searched ranges.
   */
  estimate(id: number, revision: number, track: Track): Estimate | null;
  slice(id: number, revision: number, through: Track, inputs: TrackInput[]): Slice | null;
  /** Undefined if it is stopped, or overtaken by another. `isWhole` rules out a cut-down run. */
  whatIf(id: number, track: Track, isWhole?: boolean): Promise<WhatIfRun | undefined>;
}

function trackOf(setting: Setting, value: unknown): Track {
  const fields = inputsOf(setting.ranges).map((input) => [input, between(...limitsOf(setting, input))]);
  return checked(z.strictObject(Object.fromEntries(fields)), value) as unknown as Track;
}

function sliceInputsOf(setting: Setting, value: unknown): TrackInput[] {
  const inputs = z
    .array(z.enum(searchedInputs(setting)))
    .min(1)
    .max(2);
  return checked(
    inputs.refine(([first, second]) => first !== second, { error: 'must be different inputs' }),
    value,
  );
}

export function inspectHandlers(session: Session): InspectApi {
  // These last for as long as the session keeps the study ready.
  const surrogates = new WeakMap<PreparedStudy, { revision: number; fitted?: FittedSurrogate }>();
  const simulators = new WeakMap<PreparedStudy, { threads?: number; simulator: WhatIf }>();

  const surrogateOf = (id: number, revision: number): FittedSurrogate | undefined => {
    const prepared = session.prepared(id);
    if (surrogates.get(prepared)?.revision !== checked(z.int(), revision)) {
      const [runs, { evidence }] = [session.project.runs(id), session.project.study(id)];
      surrogates.set(prepared, { revision, fitted: fitSurrogate(prepared, runs, evidence?.searchModel) });
    }
    return surrogates.get(prepared)?.fitted;
  };

  return {
    compareSurrogates: (source, options = {}) =>
      runTask(session, 'comparison', ({ signal }) =>
        compareSurrogates(
          typeof source === 'string'
            ? samplesFromTable(readTableFile(pathOf(source)))
            : samplesFromStudy(session.project, idOf(source)),
          checked(comparisonSchema, options),
          { signal },
        ),
      ),
    estimate(id, revision, given) {
      const { setting } = session.prepared(idOf(id));
      const track = trackOf(setting, given);
      return inputsOutside(setting, track).length > 0 ? null : (surrogateOf(id, revision)?.estimate(track) ?? null);
    },
    slice(id, revision, through, inputs) {
      const { setting } = session.prepared(idOf(id));
      return surrogateOf(id, revision)?.slice(trackOf(setting, through), sliceInputsOf(setting, inputs)) ?? null;
    },
    whatIf: (id, track, isWhole = false) =>
      runTask(session, 'what-if', ({ signal, threads }) => {
        const prepared = session.prepared(idOf(id));
        const kept = simulators.get(prepared);
        const simulator = kept && kept.threads === threads ? kept.simulator : new WhatIf(prepared, threads);
        simulators.set(prepared, { threads, simulator });
        return simulator.simulate(trackOf(prepared.setting, track), signal, checked(z.boolean(), isWhole));
      }).then((run) => run ?? undefined),
  };
}
