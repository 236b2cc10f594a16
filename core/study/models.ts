/** The solvers that a prepared study can be run on. */
import { InputError } from '../io/errors.ts';
import { readSettings } from '../store/settings-file.ts';
import { AdcircModel } from '../surge/adcirc/model.ts';
import { BuiltinModel } from '../surge/builtin/model.ts';
import type { PreparedStudy } from './prepare.ts';
import { workFolderFor } from './work-folder.ts';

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
