/** Hindcasts as a project keeps them: each with its result, its mesh and its peak field. */
import { InputError } from '../io/errors.ts';
import { textOf } from '../io/files.ts';
import { readFort14 } from '../mesh/fort14.ts';
import type { Hindcast } from '../schema/hindcast.ts';
import { SOLVER_NAMES } from '../schema/models.ts';
import type { Project } from '../store/project.ts';
import type { FinishedHindcast, PreparedHindcast } from './hindcast.ts';
import { type MeshView, meshView } from './mesh-view.ts';

export interface HindcastView extends FinishedHindcast {
  name: string;
  mesh: MeshView;
}

const [LISTED, MESH, FIELD] = ['hindcast', 'hindcast-mesh', 'hindcast-field'];

/** Oldest first. */
export const hindcastNames = (project: Project): string[] => project.items(LISTED).map(({ name }) => name);

/** Returns its name, which is never that of an earlier one. */
export function keepHindcast(
  project: Project,
  { sea }: PreparedHindcast,
  { result, peakFieldM }: FinishedHindcast,
): string {
  const [stem, taken] = [`${result.storm}, ${SOLVER_NAMES[result.solver]}`, hindcastNames(project)];
  let name = stem;
  for (let copy = 2; taken.includes(name); copy++) name = `${stem} (${copy})`;
  project.write(() => {
    project.keepItem(MESH, name, sea.study.mesh, sea.inputs.fort14.bytes);
    project.keepItem(FIELD, name, {}, new Uint8Array(peakFieldM.buffer));
    project.keepItem(LISTED, name, {}, Buffer.from(JSON.stringify(result)));
  });
  return name;
}

export function keptHindcast(project: Project, name: string): HindcastView {
  const [listed, fort14, field] = [LISTED, MESH, FIELD].map((kind) => project.itemBytes(kind, name));
  if (!listed || !fort14 || !field) throw new InputError(`${project.path} holds no hindcast named "${name}".`);
  const result: Hindcast = JSON.parse(textOf({ name, bytes: listed }));
  const mesh = readFort14({ name: result.mesh.name, bytes: fort14 }, 'm');
  const site = result.path[result.nearestHour];
  const peakFieldM = new Float32Array(new Uint8Array(field).buffer);
  return {
    name,
    result,
    peakFieldM,
    mesh: { ...meshView({ problem: { mesh }, setting: { site } }), edges: new Uint32Array() },
  };
}

export function dropHindcast(project: Project, name: string): void {
  project.write(() => {
    for (const kind of [LISTED, MESH, FIELD]) project.dropItem(kind, name);
  });
}
