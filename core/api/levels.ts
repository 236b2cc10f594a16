/** Water levels, return levels and sensitivity. */

import { z } from 'zod';
import { readTableFile } from '../io/table.ts';
import type { ReturnLevels } from '../schema/extremes.ts';
import type { LevelTable, Wanted } from '../schema/levels.ts';
import type { Sensitivity } from '../schema/sensitivity.ts';
import { levelsWanted } from '../schema/study.ts';
import { type RecordOptions, recordOptions, returnLevelsUnder } from '../study/gauge-bound.ts';
import { levelsOf } from '../study/result.ts';
import { returnLevels } from '../study/return-levels.ts';
import { sensitivityOf } from '../study/sensitivity.ts';
import { checked, idOf, pathOf } from './requests.ts';
import type { Session } from './session.ts';
import { runTask } from './tasks.ts';

export interface LevelsApi {
  /** A finished study's table on another datum, or with other allowances. */
  levels(id: number, wanted: Partial<Wanted>): LevelTable;
  /** Makes these the study's own. */
  keepLevels(id: number, wanted: Omit<Wanted, 'unit'>): void;
  /** This and the return levels are kept with the study. */
  sensitivity(id: number): Promise<Sensitivity | null>;
  /** Of the annual maxima at a path. With `isBound`, the study's level is the bound. */
  returnLevels(id: number, path: string, options: RecordOptions, isBound: boolean): Promise<ReturnLevels>;
}

export function levelHandlers(session: Session): LevelsApi {
  return {
    levels: (id, wanted) => levelsOf(session.project, idOf(id), wanted),
    keepLevels(id, given) {
      const wanted = checked(levelsWanted.omit({ unit: true }), given);
      // Making the table refuses a datum that is not known at the site.
      const { datum } = levelsOf(session.project, idOf(id), wanted);
      // The mesh's own is left unsaid, so that a copy of the study may take another mesh.
      const isOwn = datum === session.project.study(id).setting.datum;
      session.project.keepLevels(id, { ...wanted, datum: isOwn ? undefined : datum });
    },
    sensitivity: (id) =>
      runTask(session, 'sensitivity', (options) => sensitivityOf(session.project, idOf(id), options)),
    async returnLevels(id, path, given, isBound) {
      const { project } = session;
      project.study(idOf(id));
      const [file, options] = [readTableFile(pathOf(path)), checked(recordOptions, given)];
      if (checked(z.boolean(), isBound)) return returnLevelsUnder(project, id, file, options);
      const levels = { ...returnLevels(file, options), datum: options.datum };
      project.keepAnalysis(id, 'returnLevels', levels);
      return levels;
    },
  };
}
