/** The project's wind models: where they come from, training them, and scoring them. */
import { z } from 'zod';
import { InputError } from '../io/errors.ts';
import { writeWhole } from '../io/files.ts';
import type { Evaluation, ProjectModels, StormSeries, Target } from '../schema/wind-models.ts';
import { evaluateFile, formatPredictions } from '../study/wind-evaluation.ts';
import { dropModels, keepModels, modelsOf, trainModels } from '../study/wind-models.ts';
import { seriesOf } from '../study/wind-series.ts';
import { TARGETS } from '../winds/targets.ts';
import type { Prediction } from '../winds/train.ts';
import { checked, pathOf } from './requests.ts';
import type { Session } from './session.ts';
import { runTask } from './tasks.ts';

export interface WindApi {
  windModels(): ProjectModels;
  /** This and an evaluation give null if they are stopped. */
  trainWinds(paths: string[], wanted: Target[]): Promise<ProjectModels | null>;
  resetWinds(target: Target): ProjectModels;
  evaluateWinds(path: string, folds?: number | 'each'): Promise<Evaluation | null>;
  /** These two are of the last evaluation. */
  windSeries(storm: string): StormSeries;
  saveWindPredictions(path: string): void;
}

const target = z.enum(TARGETS);

export function windHandlers(session: Session): WindApi {
  let predictions: Prediction[] = [];

  function evaluated(isWanted = (_: Prediction): boolean => true): Prediction[] {
    const found = predictions.filter(isWanted);
    if (found.length === 0) throw new InputError('These predictions are no longer at hand. Evaluate the file again.');
    return found;
  }

  return {
    windModels: () => modelsOf(session.project),
    async trainWinds(given, wanted) {
      const [paths, targets] = [
        checked(z.array(z.unknown()).min(1).max(5000), given).map(pathOf),
        checked(z.array(target).min(1).max(3), wanted),
      ];
      return runTask(session, 'training', async (options) => {
        const grown = await trainModels(paths, targets, options);
        options.signal.throwIfAborted();
        return keepModels(session.project, grown);
      });
    },
    resetWinds: (given) => dropModels(session.project, [checked(target, given)]),
    async evaluateWinds(path, given) {
      const wanted = checked(z.union([z.int().min(2), z.literal('each')]).optional(), given);
      const folds = wanted === 'each' ? Infinity : wanted;
      const result = await runTask(session, 'evaluation', (options) =>
        evaluateFile(pathOf(path), { ...options, folds }),
      );
      predictions = result?.predictions ?? predictions;
      return result?.evaluation ?? null;
    },
    windSeries(given) {
      const storm = checked(z.string(), given);
      return seriesOf(evaluated(({ of }) => of.storm === storm));
    },
    saveWindPredictions: (path) => writeWhole(pathOf(path), formatPredictions(evaluated())),
  };
}
