/** The commands `envelope` and `snapshot`. */
import { HOUR_S } from '../geo/units.ts';
import { requireWritable, writeWhole } from '../io/files.ts';
import { formatTable, rounded } from '../io/table.ts';
import type { Mesh } from '../mesh/mesh.ts';
import { pressureHpaOf } from '../report/export/fields.ts';
import type { Project } from '../store/project.ts';
import { ENVELOPE_NOTE, envelopeOf, type Snapshot, snapshotOf } from '../study/fields.ts';
import { meshOf } from '../study/prepare.ts';
import { reopenStudy } from '../study/runner.ts';
import { type StoredOptions, withStoredStudy } from './projects.ts';
import { type CommonOptions, print } from './terminal.ts';

type FieldOptions = CommonOptions & StoredOptions & { out: string };

function writeNodes(path: string, { ids, lon, lat }: Mesh, fields: Record<string, ArrayLike<number>>): void {
  const values = Object.values(fields);
  const rows = Array.from(ids, (id, node) => [
    id,
    lon[node],
    lat[node],
    ...values.map((field) => rounded(field[node])),
  ]);
  writeWhole(path, formatTable(['node', 'lon', 'lat', ...Object.keys(fields)], rows));
}

export function envelope(options: FieldOptions): Promise<void> {
  return withStoredStudy(options, (project, { id, study, setting }) => {
    requireWritable(options.out);
    const { peakM, run } = envelopeOf(project, id);
    writeNodes(options.out, meshOf(study, project.inputs(id)), {
      peak_m: peakM,
      run: Array.from(run, (number) => number || Number.NaN),
    });
    print(options, { file: options.out, datum: setting.datum, notes: setting.notes }, () => [
      `Wrote ${options.out}: the highest level at each node, in metres above ${setting.datum}, and the run that raised it.`,
      ENVELOPE_NOTE,
    ]);
  });
}

/** Of the worst run, unless a number is given. */
export async function writeSnapshot(
  project: Project,
  id: number,
  number: number | undefined,
  path: string,
  options: { threads?: number; signal?: AbortSignal },
): Promise<Snapshot> {
  requireWritable(path);
  const prepared = reopenStudy(project, id);
  const taken = await snapshotOf(prepared, project.chosenRun(id, number), options);
  writeNodes(path, prepared.problem.mesh, {
    level_m: taken.levelM,
    wind_east_mps: taken.eastMps,
    wind_north_mps: taken.northMps,
    pressure_hpa: pressureHpaOf(prepared.study, taken),
  });
  return taken;
}

export function snapshot(options: FieldOptions & { run?: number }): Promise<void> {
  return withStoredStudy(options, async (project, { id, setting }) => {
    const { timeS, eye } = await writeSnapshot(project, id, options.run, options.out, options);
    print(options, { file: options.out, hour: timeS / HOUR_S, eye, datum: setting.datum, solver: 'builtin' }, () => [
      `Wrote ${options.out}: the built-in solver's level above ${setting.datum}, and the 10-minute wind at 10 m, at hour ${(timeS / HOUR_S).toFixed(1)}.`,
    ]);
  });
}
