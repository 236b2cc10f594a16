import { existsSync } from 'node:fs';
import { MessageChannel } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import { expect, onTestFinished, test, vi } from 'vitest';
import { CoreServer } from '../../core/api/server.ts';
import { writeFort14 } from '../../core/mesh/fort14.ts';
import { highestRun } from '../../core/schema/results.ts';
import { shelf, shelfStudy } from '../support/basins.ts';
import { scratch } from '../support/harness.ts';
import { writeWrf } from '../support/wrf.ts';

function connect(path) {
  const server = new CoreServer(path);
  const { port1, port2 } = new MessageChannel();
  const channel = (port) => ({
    post: (message) => port.postMessage(message),
    on: (receive) => port.on('message', receive),
  });
  const events = { activity: vi.fn(), progress: vi.fn(), runs: vi.fn(), ended: vi.fn() };
  server.connect(channel(port1));
  onTestFinished(() => server.close().then(() => port1.close()));
  return { core: createBirpc(events, channel(port2)), events, names: Object.keys(server.api) };
}

test('a study is started, stopped, resumed and drawn through the contract', async () => {
  const { path, put } = scratch();
  const { core, events } = connect(path('a.highwater'));
  const study = shelfStudy(put('fort.14', writeFort14(shelf(undefined, 8000))));
  const id = await core.startStudy(study);
  const job = { kind: 'study', id };
  await core.setPaused(true);
  expect((await core.project()).activity).toEqual({ jobs: [job], isPaused: true });
  expect((await core.study(id)).result).toBeUndefined();

  await core.setPaused(false);
  await expect(core.retryStudy(id)).rejects.toThrow(/is running/);
  await vi.waitFor(() => expect(events.ended).toHaveBeenCalledTimes(2), { timeout: 200_000 });
  const { runs, result, setting } = await core.study(id);
  const told = new Map(events.runs.mock.calls.flatMap(([, changed]) => changed.map((run) => [run.number, run])));
  expect([...told.values()]).toEqual(runs);
  expect(events.progress).toHaveBeenLastCalledWith(job, { model: 'builtin', done: runs.length, expected: runs.length });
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

test('a campaign, its envelope, a snapshot and the comparison of kernels are served', async () => {
  const { path, put } = scratch();
  const { core, events } = connect(path('a.highwater'));
  const study = shelfStudy(put('fort.14', writeFort14(shelf())), { search: { runs: 32 } });
  const id = await core.startCampaign({ studies: [study], searches: ['default', 'lhs'], seeds: 2 });
  const job = { kind: 'campaign', id };
  await core.cancel(job);
  await core.enqueue(job);
  await vi.waitFor(() => expect(events.ended).toHaveBeenCalledTimes(2), { timeout: 200_000 });
  expect(events.progress).toHaveBeenLastCalledWith(job, { model: 'builtin', done: 128, expected: 128 });

  const [{ study: best, run, levelM }] = (await core.campaign(id)).rows;
  const node = (await core.study(best)).setting.site.node - 1;
  expect((await core.envelope(best)).peakM[node]).toBe(levelM);
  expect((await core.snapshot(best, run)).levelM[node]).toBeCloseTo(levelM, 1);
  expect((await core.compareSurrogates(best, { models: ['se'], splits: 3 })).rows).toMatchObject([{ model: 'se' }]);
  await expect(core.compareSurrogates(best, { splits: -1 })).rejects.toThrow(/splits must be/);
  await core.remove(job);
  expect(await core.project()).toMatchObject({ studies: [], campaigns: [] });
});

test('a task that is stopped keeps nothing, and one that is not goes to its end', async () => {
  const { path, put } = scratch();
  const { core, events } = connect(path('a.highwater'));
  const id = await core.startStudy(shelfStudy(put('fort.14', writeFort14(shelf())), { search: { runs: 8 } }));
  await vi.waitFor(() => expect(events.ended).toHaveBeenCalled(), { timeout: 200_000 });
  expect((await Promise.all([core.sensitivity(id), core.stopTask('sensitivity')]))[0]).toBeNull();
  expect((await core.study(id)).analyses.sensitivity).toBeUndefined();
  expect((await core.sensitivity(id)).rows).toHaveLength(3);
  expect(await core.taskProgress('sensitivity')).toBe(1);

  const wrf = await writeWrf(path('wrfout'), { hours: [0, 1, 2] });
  const extract = () => core.extractWrf([wrf], path('fixes.csv'), { spinUpHours: 0 });
  expect((await Promise.all([extract(), core.stopTask('extraction')]))[0]).toBeNull();
  expect(existsSync(path('fixes.csv'))).toBe(false);
  await extract();
  expect(existsSync(path('fixes.csv'))).toBe(true);
});

const TAKING_NOTHING = /^(project|settings|checkAdcirc|closePlayback|windModels|hindcasts)$/;

test('every call that takes anything refuses nonsense with a message', async () => {
  const { core, names } = connect(scratch().path('a.highwater'));
  for (const name of names.filter((each) => !TAKING_NOTHING.test(each)))
    for (const nonsense of [null, -1.5, [{}]])
      await expect(core[name](nonsense, nonsense, nonsense), name).rejects.toThrow(
        /^The (request|study|campaign|site|climate)/,
      );
});

test('the basemap has the land where it is, also across 180°', async () => {
  const { core } = connect(scratch().path('a.highwater'));
  const landAt = async (lon, lat) =>
    (
      await core.basemap({
        west: lon - 0.05,
        east: lon + 0.05,
        south: lat - 0.05,
        north: lat + 0.05,
        width: 1,
        height: 1,
      })
    )[3];
  expect([
    await landAt(-81.5, 28.5),
    await landAt(-85, 26),
    await landAt(178 - 360, -17.8),
    await landAt(181, -25),
  ]).toEqual([255, 0, 255, 0]);
});
