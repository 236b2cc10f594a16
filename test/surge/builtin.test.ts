/** What must not change a run's result, and how runs end. */

import { describe, expect, test } from 'vitest';
import { wrapDeg } from '../../core/geo/sphere.ts';
import { nativeAddon } from '../../core/io/addon.ts';
import { cle15 } from '../../core/storm/cle15.ts';
import { stormAlong } from '../../core/storm/track.ts';
import { surfaceVortex } from '../../core/storm/vortex.ts';
import { vetBoundaries } from '../../core/surge/builtin/boundaries.ts';
import { layOut } from '../../core/surge/builtin/layout.ts';
import { BuiltinModel } from '../../core/surge/builtin/model.ts';
import { packElements } from '../../core/surge/builtin/pack-elements.ts';
import { buildProgram, INSTRUCTION_SIZE, SHALLOW_TRIANGLES, WAIT, WEIRS } from '../../core/surge/builtin/program.ts';
import { cutDown } from '../../core/surge/cut-down.ts';
import { timeOfPeakS } from '../../core/surge/model.ts';
import { basin, PHYSICS, shelf, vortex, weather } from '../support/basins.ts';

const durationS = 24 * 3600;
const coast = { lon: -60, lat: 25 };

function problemAt(aim, sizeM) {
  const mesh = shelf(aim, sizeM);
  return {
    mesh,
    physics: { ...PHYSICS, rampS: 20_000 },
    durationS,
    siteNode: mesh.nodeNear(0, Math.sign(aim.lat) * 150_000),
  };
}
const stormAt = (aim, bearingDeg = 10, offsetDeg = -0.3, speedMps = 6) =>
  stormAlong(vortex, { aim, impactS: 18 * 3600, durationS, forwardMotion: true }, { bearingDeg, offsetDeg, speedMps });

test('a storm gives the same bits in any batch, lane and number of threads', async () => {
  const problem = problemAt(coast, 7000);
  const storms = Array.from({ length: 19 }, (_, index) =>
    stormAt(coast, 8 * index - 70, 0.1 * index - 1, 2 + index / 2),
  );
  const together = await new BuiltinModel(problem, { threads: 1 }).run(storms);
  for (const index of [0, 7, 18]) {
    const [alone] = await new BuiltinModel(problem, { threads: 2 }).run([storms[index]]);
    expect(alone.state).toBe('complete');
    expect(Buffer.from(alone.peakFieldM.buffer).equals(Buffer.from(together[index].peakFieldM.buffer))).toBe(true);
  }
});

test.each([2, 3, 8])("with %d threads, every update waits for its neighbours' earlier ones", (threads) => {
  const problem = problemAt(coast, 7000);
  const layout = layOut(problem, 480);
  const { instructions, firstInstruction, items, stepsPerLap, partsPerLap } = buildProgram(
    layout,
    packElements(problem, layout),
    threads,
  );
  // Each thread in turn runs as far as its waits allow, the last first, while clocks check the order.
  const [nodeClock, elementClock] = [
    new Float64Array(layout.nodes.length),
    new Float64Array(layout.elementLevel.length),
  ];
  const done = new Array(threads).fill(0);
  let faults = 0;
  for (let round = 0; round < instructions.length; round++) {
    const thread = threads - 1 - (round % threads);
    for (; firstInstruction[thread] + done[thread] < firstInstruction[thread + 1]; done[thread]++) {
      const [kind, first, last, part] = instructions.subarray(
        INSTRUCTION_SIZE * (firstInstruction[thread] + done[thread]),
      );
      if (kind === WAIT && done[first] < last) break;
      for (const item of kind === WAIT ? [] : items.subarray(first, last)) {
        if (kind < SHALLOW_TRIANGLES) faults += nodeClock[item] !== (part * stepsPerLap) / partsPerLap;
        else if (kind > WEIRS) nodeClock[item] += 2 ** -layout.nodeLevel[item];
        else {
          faults += layout.corners
            .subarray(3 * item, 3 * item + 3)
            .some((node) => nodeClock[node] !== elementClock[item]);
          elementClock[item] += 2 ** -layout.elementLevel[item];
        }
      }
    }
  }
  expect(faults).toBe(0);
  expect([...new Set([...nodeClock, ...elementClock])]).toEqual([stepsPerLap]);
});

test('the surge is the same mirrored across the equator, across 180°, and from 0 to 360', async () => {
  const heightAt = async (aim, bearingDeg, spell = (lon) => lon) => {
    const problem = problemAt(aim);
    problem.mesh.lon = problem.mesh.lon.map(spell);
    return (await new BuiltinModel(problem).run([stormAt(aim, bearingDeg)]))[0].peakM;
  };
  const northM = await heightAt(coast, 10);
  expect(northM).toBeGreaterThan(3);
  const others = [await heightAt({ lon: 180, lat: 25 }, 10, wrapDeg), await heightAt(coast, 10, (lon) => lon + 360)];
  const south = problemAt(coast);
  south.mesh.lat = south.mesh.lat.map((lat) => -lat);
  others.push((await new BuiltinModel(south).run([stormAt({ lon: -60, lat: -25 }, 170)]))[0].peakM);
  for (const otherM of others) expect(Math.abs(otherM / northM - 1)).toBeLessThan(0.005);
});

test('a run that blows up is failed, and its neighbours in the batch are unharmed', async () => {
  const problem = problemAt(coast);
  const results = await new BuiltinModel(problem).run([
    stormAt(coast),
    weather({ windMps: 3000 }),
    weather({ windMps: Number.NaN }),
    stormAt(coast),
    stormAt({ lon: Number.NaN, lat: 25 }),
  ]);
  expect(results.map(({ state }) => state)).toEqual(['complete', 'failed', 'failed', 'complete', 'failed']);
  expect(results[1]).toEqual({ state: 'failed', reason: expect.stringMatching(/blew up: the level at node \d+/) });
  expect(results[3].peakM).toBe(results[0].peakM);
});

describe('a small, fast storm that lands from deep water', () => {
  const durationS = 8 * 3600;
  const mesh = basin({
    lengthM: 240_000,
    widthM: 120_000,
    sizeM: 3000,
    centre: coast,
    depth: (_, y) => (y > 56_000 ? 15 : 1000),
    isOpen: (x, y) => Math.abs(x) > 119_000 || y < -59_000,
  });
  const problem = { mesh, physics: { ...PHYSICS, rampS: 10_000 }, durationS, siteNode: mesh.nodeNear(0, 60_000) };
  const small = surfaceVortex(cle15(80, 800_000, 25), {
    windReduction: 0.8,
    inflow: true,
    pressure: 'isothermal',
    ambientPa: 101_300,
  });
  const aim = { lon: coast.lon, lat: mesh.lat[problem.siteNode] };
  const delaysS = [0, 100, 200, 300];
  const storms = delaysS.map((lateS) =>
    stormAlong(
      small,
      { aim, impactS: 7 * 3600 + lateS, durationS, forwardMotion: true },
      { bearingDeg: 0, offsetDeg: 0, speedMps: 15 },
    ),
  );

  test('peaks as it does when the wind is renewed eight times as often', async () => {
    const usual = await new BuiltinModel(problem).run(storms);
    const fine = await new BuiltinModel(problem, { intervalS: 60 }).run(storms);
    for (const [index, { peakM }] of usual.entries())
      expect(Math.abs(peakM / fine[index].peakM - 1)).toBeLessThan(0.01);
  });

  test('has its peak in its hydrograph, within an interval of the right time', async () => {
    const [fine] = await new BuiltinModel(problem, { intervalS: 60 }).run(storms.slice(0, 1));
    for (const [index, { peakM, hydrograph }] of (await new BuiltinModel(problem).run(storms)).entries()) {
      expect(Math.max(...hydrograph.levelM)).toBe(peakM);
      expect(Math.abs(timeOfPeakS(hydrograph) - delaysS[index] - timeOfPeakS(fine.hydrograph))).toBeLessThan(480);
    }
  });
});

test('a site that the water never reaches is dry, not zero', async () => {
  const mesh = basin({ lengthM: 20_000, widthM: 4000, sizeM: 1000, depth: (x) => -x / 500 });
  const [result] = await new BuiltinModel({ mesh, physics: PHYSICS, durationS, siteNode: mesh.nodeNear(9000, 0) }).run([
    weather({ windMps: 20 }),
  ]);
  expect(result.state).toBe('dry');
  expect(result).not.toHaveProperty('peakM');
});

test('a long run reports progress from a free event loop, and stops when cancelled', async () => {
  const stop = new AbortController();
  const seen = [];
  const onProgress = (storms) => storms > 0 && seen.push(storms) > 2 && stop.abort();
  const model = new BuiltinModel({ ...problemAt(coast, 3000), durationS: 700 * 3600 });
  await expect(model.run([stormAt(coast)], { signal: stop.signal, onProgress })).rejects.toThrow(/aborted/);
  expect(seen.at(-1)).toBeGreaterThan(seen[0]);
  expect(seen.at(-1)).toBeLessThan(1);
});

test('a cut-down mesh gives nearly the height of the whole', async () => {
  const mesh = basin({
    lengthM: 3e6,
    widthM: 1.2e6,
    sizeM: 18_000,
    centre: { lon: -60, lat: 19.61 },
    depth: (_, y) => Math.min(3000, 3 * 1.02 ** ((6e5 - y) / 1000)),
  });
  const whole = {
    mesh,
    physics: { ...PHYSICS, rampS: 20_000, canopy: mesh.x.map((x) => (x > 0 ? 1 : 0.7)) },
    durationS,
    siteNode: mesh.nodeNear(0, 6e5),
  };
  const { problem } = cutDown(whole);
  expect(problem.mesh.ids.length).toBeLessThan(mesh.ids.length / 3);
  const [[cut], [all]] = [
    await new BuiltinModel(problem).run([stormAt(coast)]),
    await new BuiltinModel(whole).run([stormAt(coast)]),
  ];
  expect(Math.abs(cut.peakM / all.peakM - 1)).toBeLessThan(0.03);
});

test('boundaries that are not modelled are named, or refused where they would change the answer', () => {
  const vet = (type, riversFlow = false, weir) =>
    vetBoundaries('fort.14', { boundaries: [{ type, weir }] }, riversFlow);
  expect(vet(20)).toEqual([]);
  expect(vet(22)).toEqual([expect.stringMatching(/type 22 .* wall/)]);
  expect(vet(25, false, { pipeHeightM: [100] })).toEqual([expect.stringMatching(/plain levee/)]);
  for (const refused of [
    () => vet(22, true),
    () => vet(30),
    () => vet(94),
    () => vet(25, false, { pipeHeightM: [100, 1] }),
  ]) {
    expect(refused).toThrow(/^fort.14: Boundary type \d+ .* would change the answer/);
  }
});

test('the addon refuses arrays that do not fit together', () => {
  const addon = nativeAddon();
  expect(() => addon.simulate({})).toThrow(/bad argument/);
  expect(() => addon.cholesky(new Float64Array(5))).toThrow(/bad matrix/);
  expect(() => addon.solveLower(new Float64Array(4), new Float32Array(2))).toThrow(/bad right-hand side/);
  const storms = {
    frames: new Float64Array(11).fill(3),
    firstFrame: Int32Array.of(0, 1),
    profiles: new Float32Array(4 * 417),
  };
  expect(() => addon.evaluateWind({ storms })).toThrow(/bad profile/);
});
