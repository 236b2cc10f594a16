/** A study as the exports see it, and the words with which each of them says what its heights are. */
import { InputError } from '../../io/errors.ts';
import { once } from '../../io/once.ts';
import type { Mesh } from '../../mesh/mesh.ts';
import type { ExportOptions } from '../../schema/exports.ts';
import { type RunModel, SOLVER_NAMES } from '../../schema/models.ts';
import { describeMesh, type Run } from '../../schema/results.ts';
import type { Project } from '../../store/project.ts';
import type { ReplayOptions } from '../../study/fields.ts';
import { meshOf } from '../../study/prepare.ts';
import { type ReadStudy, readStudy } from '../../study/result.ts';

export interface Source extends ReadStudy {
  replaying: ReplayOptions;
  /** Read once, when first asked for. */
  mesh(): Mesh;
}

export interface Made {
  /** The file asked for comes last, after any that it needs. */
  files: { path: string; content: string | Buffer }[];
  notes?: string[];
}

export type Maker = (source: Source, options: ExportOptions, path: string) => Made | Promise<Made>;

/** The study has nothing of the kind to export. */
export class NothingToExport extends InputError {}

export function sourceOf(project: Project, id: number, replaying: ReplayOptions): Source {
  const read = readStudy(project, id);
  return { ...read, replaying, mesh: once(() => meshOf(read.study, project.inputs(id))) };
}

/** The run asked for, or else the worst. It has a hydrograph and peaks. */
export function endedRun({ project, id, result, runs }: Source, number = result.run ?? undefined): Run {
  if (number === undefined && !runs.some(({ state }) => state === 'complete' || state === 'dry'))
    throw new NothingToExport('No run of the study has results.');
  if (number === undefined) throw new NothingToExport('The study has no worst run. Choose a run by its number.');
  const run = project.run(id, number);
  if (run.state === 'failed') throw new InputError(`Run ${number} failed, and has no results. ${run.reason}`);
  if (run.state === 'pending') throw new InputError(`Run ${number} has not ended.`);
  return run;
}

/** The same in every table and layer. */
export function provenance({ setting }: Source, model: RunModel): Record<string, string> {
  return {
    datum: setting.datum,
    solver: model === 'cut-down' ? `cut-down ${SOLVER_NAMES.builtin}` : SOLVER_NAMES[model],
    mesh: describeMesh(setting),
    caveat: setting.mesh.generated ? 'screening estimate' : '',
  };
}

/** As in "screening estimate; built-in solver; generated mesh (2,861 nodes)". */
export function describeModel(source: Source, model: RunModel): string {
  const { solver, mesh, caveat } = provenance(source, model);
  return [caveat, `${solver} solver`, mesh].filter(Boolean).join('; ');
}

export function describeRun({ result, finished }: Source, { number, purpose }: Run): string {
  if (number === result.run) return `run ${number}, the worst${finished ? '' : ' so far of an unfinished search'}`;
  return purpose === 'search' ? `run ${number}` : `run ${number}, a check that gives no height`;
}
