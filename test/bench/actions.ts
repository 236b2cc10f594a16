/**
 * What the window asks of the core, where no command does the same. Each action runs in a process of its own, which is
 * this file, so that nothing is cached and the peak memory is its own.
 */
import { execFileSync } from 'node:child_process';
import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { CoreServer } from '../../core/api/server.ts';
import { isWanted, sizesTable } from './commands.ts';
import { projectWith, SITE, studyOf, writeInputs } from './inputs.ts';
import { folder } from './measure.ts';

const TRACK = { bearingDeg: -40, offsetDeg: -0.2, speedMps: 8 };
const around = (deg) => [SITE.lon - deg, SITE.lat - deg, SITE.lon + deg, SITE.lat + deg];

/** Its name, what it grows with, and the calls. */
const ACTIONS = [
  ['Show a study', 'runs', (core) => [core.project(), core.study(1), core.fanOfRuns(1)]],
  ['Draw its mesh', 'nodes', (core) => [core.mesh(1), core.meshBoundaries(1), core.meshEdges(1, around(1))]],
  ['Show a run', 'nodes', (core) => [core.run(1, 1), core.stormOfRun(1, 1)]],
  ['Hover', 'nodes', (core) => core.nodeUnder(1, SITE)],
  ['Envelope', 'runs', (core) => core.envelope(1)],
  ['Playback', 'nodes', async (core) => [await core.openPlayback(1, 1), core.playbackFrame(0, [SITE])]],
  ["A point's hydrograph", 'nodes', async (core) => [await core.openPlayback(1, 1), core.playbackLevels(9)]],
  ['Slice of the surrogate', 'runs', (core) => core.slice(1, 0, TRACK, ['bearingDeg', 'offsetDeg'])],
  ['What if: estimate', 'runs', (core) => core.estimate(1, 0, TRACK)],
  ['What if: simulate', 'nodes', (core) => core.whatIf(1, TRACK)],
  ['Set-up: mesh and checks', 'nodes', (core, k) => core.previewMesh(studyOf(k).mesh, SITE)],
  [
    'Set-up: storm, tracks, time',
    'nodes',
    async (core, k) => [await core.previewStudy(studyOf(k)), core.runTime(studyOf(k), 1)],
  ],
  ['Save a copy', 'runs', (core) => core.saveCopy(join(folder, 'copy.highwater'))],
  ['Delete a study', 'runs', (core) => core.remove({ kind: 'study', id: 1 })],
];

export async function actions() {
  await writeInputs(1);
  const row = sizesTable('Action');
  for (const [name, more] of ACTIONS.filter(([name]) => isWanted(name))) {
    const cells = [1, 10].flatMap((k) => {
      const copy = join(folder, 'acted.highwater');
      copyFileSync(join(folder, projectWith(more, k).name), copy);
      return JSON.parse(execFileSync(process.execPath, [...process.execArgv, import.meta.filename, name, copy, k]));
    });
    row(name, more === 'runs' ? '220 runs' : '2,500 nodes', ...cells);
  }
}

if (process.argv[1] === import.meta.filename) {
  const [name, path, k] = process.argv.slice(2);
  const started = performance.now();
  const server = new CoreServer(path);
  await Promise.all([await ACTIONS.find(([each]) => each === name)[2](server.api, Number(k))].flat());
  const wallS = (performance.now() - started) / 1000;
  console.log(JSON.stringify([wallS.toFixed(2), Math.round(process.resourceUsage().maxRSS / 1024)]));
  await server.close();
}
