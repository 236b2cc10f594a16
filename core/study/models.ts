/** The solvers that a prepared study can be run on. */
import { InputError } from '../io/errors.ts';
import { readSettings } from '../store/settings-file.ts';
import { canAbridge, type QuickModel, quickModel } from '../surge/abridged.ts';
import { AdcircModel } from '../surge/adcirc/model.ts';
import { BuiltinModel } from '../surge/builtin/model.ts';
import type { PreparedStudy } from './prepare.ts';
import { searchesDirectly } from './strategy.ts';
import { workFolderFor } from './work-folder.ts';

/** A search of no more runs than this would spend much of what abridging them saves on confirming its best. */
const FEW_RUNS = 64;

export type BuiltinKind = 'builtin' | 'cut-down';

/** Whether cut-down runs are quicker than whole ones: on less of the mesh, over fewer hours, or both. */
export function canCutDown({ problem, cutDown }: PreparedStudy): boolean {
  return canAbridge(problem) || cutDown() !== undefined;
}

export function searchesCutDown(prepared: PreparedStudy): boolean {
  const { study, cutDown } = prepared;
  if (study.search.cutDown === false || searchesDirectly(study)) return false;
  return (study.search.runs ?? Infinity) > FEW_RUNS ? canCutDown(prepared) : cutDown() !== undefined;
}

export function openBuiltin({ problem, cutDown }: PreparedStudy, kind: BuiltinKind, threads?: number): QuickModel {
  return kind === 'builtin'
    ? new BuiltinModel(problem, { threads })
    : quickModel(cutDown()?.problem ?? problem, threads);
}

/** What the study changes in its own copy of the mesh or the friction, ADCIRC would not see in the user's files. */
export function requireSameFiles({ study: { mesh, physics }, inputs }: PreparedStudy): void {
  if (mesh.source === 'file' && mesh.unit !== 'm')
    throw new InputError(`${inputs.fort14.name} is in feet, and ADCIRC needs a mesh in degrees to be in metres.`);
  if (inputs.fort15 && physics.frictionCoefficient !== undefined) {
    throw new InputError(
      `ADCIRC keeps the friction of ${inputs.fort15.name}. Change it there, and not with physics.frictionCoefficient.`,
    );
  }
}

export function openAdcirc(prepared: PreparedStudy, anchor: string, threads?: number): Promise<AdcircModel> {
  requireSameFiles(prepared);
  const { problem, inputs } = prepared;
  const guide = (): BuiltinModel => new BuiltinModel(problem, { threads });
  return AdcircModel.open(problem, inputs, {
    settings: readSettings(),
    threads,
    workFolder: workFolderFor(anchor),
    guide,
  });
}
