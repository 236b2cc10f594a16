/** A small finished study whose exports are hard to get right. */
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll } from 'vitest';
import { METRES_PER_DEG, wrapDeg } from '../../core/geo/sphere.ts';
import { writeFort14 } from '../../core/mesh/fort14.ts';
import { sourceOf, writeAllExports } from '../../core/report/export/write.ts';
import { parseStudy } from '../../core/schema/study.ts';
import { Project } from '../../core/store/project.ts';
import { fieldsOnWholeMesh } from '../../core/study/fields.ts';
import { addStudy, loadStudy, runStudy } from '../../core/study/runner.ts';
import { basin, shelfStudy } from './basins.ts';

export const NAME = '=Baie d’Été <b>&"東';
export const REASON = '=1+1\nnon réussi\u0007';
export const SITE = { lon: 179.9, lat: -18 };

/** Across 180°, south of the equator, with a tide, an island that stays dry, ids with gaps, a coast and a failed run. */
export function exportedStudy() {
  const folder = mkdtempSync(join(tmpdir(), 'highwater é '));
  const made = {
    folder,
    path: (name) => join(folder, name),
    file: (name) => join(folder, 'all', `baie-d-été-b-東-${name}`),
  };
  beforeAll(async () => {
    const mesh = basin({
      lengthM: 600_000,
      widthM: 300_000,
      sizeM: 20_000,
      centre: { lon: SITE.lon, lat: SITE.lat + 150_000 / METRES_PER_DEG },
      depth: (east, north) =>
        Math.hypot(east + 100_000, north + 70_000) < 25_000 ? -30 : 3 * 1.02 ** (150 + north / 1000),
      isOpen: (east, north) => Math.abs(east) > 299_000 || north > 149_000,
    });
    Object.assign(mesh, { lon: mesh.lon.map(wrapDeg), ids: mesh.ids.map((id) => 1000 + 3 * id) });
    writeFileSync(made.path('fort.14'), writeFort14(mesh).replaceAll('\n', '\r\n'));
    const study = shelfStudy(made.path('fort.14'), {
      name: NAME,
      site: { ...SITE, maxMoveKm: 20 },
      coast: { sites: [{ name: 'East & <over>', lon: -179.5, lat: -18 }] },
      water: { tide: 0.75 },
      physics: { decayOverLand: false },
      search: { runs: 8, strategy: 'lhs', sweeps: false },
    });
    const prepared = await loadStudy(parseStudy(study, 'study'));
    const project = new Project(made.path('p.highwater'), { create: true });
    const id = addStudy(project, prepared);
    const result = await runStudy(project, id, prepared);
    const [failed] = project.addRuns(id, [
      { model: 'builtin', purpose: 'check', track: { ...result.track, speedMps: 0 } },
    ]);
    project.endRun(id, failed.number, { state: 'failed', reason: REASON });
    const source = sourceOf(project, id, {});
    const { peakFieldM, hydrograph } = fieldsOnWholeMesh(project, id)(project.chosenRun(id));
    Object.assign(made, { project, source, result, failed, peakFieldM, hydrograph, mesh: prepared.problem.mesh });
    await writeAllExports(source, made.path('all'));
  });
  afterAll(() => {
    made.project?.close();
    rmSync(folder, { recursive: true, force: true });
  });
  return made;
}
