/** Ensembles of sampled storms, one at a time. */
import { InputError } from '../io/errors.ts';
import { type EnsembleRequest, ensembleRequest, type Footprint, type TypicalPressure } from '../schema/ensemble.ts';
import { ensembleFootprint, ensembleOf } from '../study/ensemble.ts';
import { typicalPressure } from '../study/typical-pressure.ts';
import { checked, idOf } from './requests.ts';
import type { Session } from './session.ts';
import { runTask } from './tasks.ts';

export interface EnsembleApi {
  /** Null where hardly a hurricane has passed the study's site. */
  typicalPressure(id: number): TypicalPressure | null;
  /** The study keeps it, unless it is stopped first. Starting another stops it too. */
  runEnsemble(id: number, request: EnsembleRequest): Promise<void>;
  /** Of the ensemble that the study has kept, with the first of its single storms. */
  ensembleFootprint(id: number): Promise<Footprint>;
}

export function ensembleHandlers(session: Session): EnsembleApi {
  return {
    typicalPressure: (id) => typicalPressure(session.project.study(idOf(id)).setting.site) ?? null,
    async runEnsemble(id, given) {
      const [prepared, request] = [session.prepared(idOf(id)), checked(ensembleRequest, given)];
      await runTask(session, 'ensemble', (options) => ensembleOf(session.project, id, prepared, request, options));
    },
    async ensembleFootprint(id) {
      const { ensemble } = session.project.analyses(idOf(id));
      if (!ensemble) throw new InputError('The study has no ensemble.');
      const footprint = await ensembleFootprint(session.prepared(id), ensemble);
      return { ...footprint, samplesMps: footprint.samplesMps.slice(0, 1) };
    },
  };
}
