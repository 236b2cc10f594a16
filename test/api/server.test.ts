import { MessageChannel } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import { expect, onTestFinished, test, vi } from 'vitest';
import { CoreServer } from '../../core/api/server.ts';
import { writeFort14 } from '../../core/mesh/fort14.ts';
import { highestRun } from '../../core/schema/results.ts';
import { shelf, shelfStudy } from '../support/basins.ts';
import { scratch } from '../support/harness.ts';

function connect(path) {
  const server = new CoreServer(path);
  const { port1, port2 } = new MessageChannel();
  const channel = (port) => ({
    post: (message) => port.postMessage(message),
    on: (receive) => port.on('message', receive),
  });
  const events = { progress: vi.fn(), runs: vi.fn(), ended: vi.fn() };
  server.connect(channel(port1));
  onTestFinished(() => server.close().then(() => port1.close()));
  return { core: createBirpc(events, channel(port2)), events };
}

test('a study is started, stopped, resumed and drawn through the contract', async () => {
  const { path, put } = scratch();
  const { core, events } = connect(path('a.highwater'));
  const study = shelfStudy(put('fort.14', writeFort14(shelf(undefined, 8000))));
  const id = await core.startStudy(study);
  await core.stopStudy();
  expect((await core.study(id)).result).toBeUndefined();

  await core.resumeStudy(id);
  await expect(core.resumeStudy(id)).rejects.toThrow(/already running/);
  await vi.waitFor(() => expect(events.ended).toHaveBeenCalledTimes(2), { timeout: 200_000 });
  const { runs, result, setting } = await core.study(id);
  expect(events.runs).toHaveBeenLastCalledWith(id, runs);
  expect(events.progress).toHaveBeenLastCalledWith(id, { model: 'builtin', done: runs.length, expected: runs.length });
  const [mesh, worst] = [await core.mesh(id), await core.run(id, highestRun(runs).number)];
  expect(mesh.lon).toHaveLength(setting.mesh.nodes);
  expect(worst.peakFieldM[setting.site.node - 1]).toBe(result.potentialHeightM);
});

test('what the window sends is checked', async () => {
  const { core } = connect(scratch().path('a.highwater'));
  await expect(core.startStudy({ site: { lon: 0, lat: 95 } })).rejects.toThrow(
    /site.lat must be a number from -90 to 90, not 95; storm is missing/,
  );
  await expect(core.study('1 OR 1')).rejects.toThrow(/The request/);
  await expect(core.mesh(7)).rejects.toThrow(/has no study 7/);
  expect((await core.project()).studies).toEqual([]);
});
