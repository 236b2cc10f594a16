/** Hindcasts, one at a time; and comparing and thinning sets of past storms. */
import { z } from 'zod';
import { InputError } from '../io/errors.ts';
import { type DataComparison, dataComparisonSchema, type Subset, subsetSchema } from '../schema/data-sets.ts';
import { type HindcastChoices, type HindcastInput, hindcastSchema } from '../schema/hindcast.ts';
import { compareDataSets } from '../study/data-sets.ts';
import { prepareHindcast, runHindcast } from '../study/hindcast.ts';
import { hindcastChoices } from '../study/hindcast-choices.ts';
import { dropHindcast, type HindcastView, hindcastNames, keepHindcast, keptHindcast } from '../study/hindcast-store.ts';
import { pickSubset } from '../study/subset.ts';
import { checked, pathOf } from './requests.ts';
import type { Session } from './session.ts';
import { runTask } from './tasks.ts';

export type { HindcastView };

export interface HindcastApi {
  hindcastChoices(trackFile?: string, gaugesFile?: string): Promise<HindcastChoices>;
  /** Gives the name under which the project keeps it, or null if it was stopped. Starting another stops it too. */
  runHindcast(request: HindcastInput): Promise<string | null>;
  /** The names of those kept, oldest first. */
  hindcasts(): string[];
  hindcast(name: string): HindcastView;
  dropHindcast(name: string): void;
  compareDataSets(request: z.input<typeof dataComparisonSchema>): Promise<DataComparison>;
  /** Null if it was stopped. */
  pickSubset(request: z.input<typeof subsetSchema>): Promise<Subset | null>;
}

const optionalPath = (value: unknown): string | undefined => (value === undefined ? value : pathOf(value));
const nameOf = (value: unknown): string => checked(z.string().min(1).max(1000), value);

export function hindcastHandlers(session: Session): HindcastApi {
  return {
    hindcastChoices: (trackFile, gaugesFile) => hindcastChoices(optionalPath(trackFile), optionalPath(gaugesFile)),
    runHindcast: (given) =>
      runTask(session, 'hindcast', async (options) => {
        const [request, { project }] = [checked(hindcastSchema, given), session];
        const prepared = await prepareHindcast(request);
        const outcome = await runHindcast(prepared, project.path, options);
        if ('reason' in outcome) throw new InputError(`The run failed. ${outcome.reason}`);
        options.signal.throwIfAborted();
        return keepHindcast(project, prepared, outcome);
      }),
    hindcasts: () => hindcastNames(session.project),
    hindcast: (name) => keptHindcast(session.project, nameOf(name)),
    dropHindcast: (name) => dropHindcast(session.project, nameOf(name)),
    compareDataSets: (given) => compareDataSets(checked(dataComparisonSchema, given)),
    pickSubset: (given) => runTask(session, 'subset', (options) => pickSubset(checked(subsetSchema, given), options)),
  };
}
