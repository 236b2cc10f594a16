/**
 * `node test/store/make-sample.ts FILE` makes a project of today's format from made-up inputs. Add one to samples/ for
 * each new format, and never make an older one again.
 */

import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { writeFort14 } from '../../core/mesh/fort14.ts';
import { keepCover } from '../../core/report/kept-cover.ts';
import { parseCampaign } from '../../core/schema/campaign.ts';
import { coverSchema } from '../../core/schema/report.ts';
import { parseStudy } from '../../core/schema/study.ts';
import { Project } from '../../core/store/project.ts';
import { addCampaign, loadCampaign, runCampaign } from '../../core/study/campaign.ts';
import { addStudy, loadStudy, runStudy } from '../../core/study/runner.ts';
import { sensitivityOf } from '../../core/study/sensitivity.ts';
import { shelf, shelfStudy } from '../support/basins.ts';

const [out, folder] = [resolve(process.argv[2]), mkdtempSync(join(tmpdir(), 'highwater-'))];
process.chdir(folder);
writeFileSync('shelf.14', writeFort14(shelf(undefined, 50_000)));
const project = new Project('made.highwater', { create: true });
const storm = (gradientWindMps) => ({ gradientWindMps, outerRadiusKm: 1200 });
const documentOf = (name, runs, extra = {}) =>
  shelfStudy('shelf.14', {
    name,
    tracks: { impactHour: 12, durationHours: 18 },
    search: { strategy: 'lhs', runs, sweeps: false },
    ...extra,
  });

/** `end` stands in for the project's own way of ending a run. */
async function study(document, end) {
  const prepared = await loadStudy(parseStudy(document, 'The sample'));
  const id = addStudy(project, prepared);
  project.endRun = (...given) => Project.prototype.endRun.call(project, id, given[1], end(given[1], given[2]));
  await runStudy(project, id, prepared, { threads: 1 }).finally(() => delete project.endRun);
}

await study(documentOf('Finished', 6, { water: { tide: 0.5 } }), (number, result) =>
  number === 2 ? { state: 'failed', reason: 'A made-up failure.' } : result,
);
await sensitivityOf(project, 1, {});
keepCover(project, { kind: 'study', id: 1 }, coverSchema.parse({ title: 'A made-up shelf' }));

const climates = { now: storm(70), later: storm(75) };
const campaign = parseCampaign(
  { name: 'Two climates', studies: [documentOf('Shelf', 3, { climates })], climates: ['now', 'later'] },
  'The sample',
);
await runCampaign(project, addCampaign(project, campaign, await loadCampaign(campaign)));

const STOP = new Error('Stopped on purpose.');
await study(documentOf('Unfinished', 6), (number, result) => {
  if (number > 2) throw STOP;
  return result;
}).catch((error) => {
  if (error !== STOP) throw error;
});

project.saveCopy(out);
project.close();
rmSync(folder, { recursive: true });
