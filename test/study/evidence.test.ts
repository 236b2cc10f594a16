/** The evidence, on surfaces whose shapes are known. */
import { expect, test } from 'vitest';
import { describeLimits } from '../../core/schema/evidence.ts';
import { highestRun, searchRuns } from '../../core/schema/results.ts';
import { parseStudy } from '../../core/schema/study.ts';
import { evidenceOf } from '../../core/study/evidence.ts';
import { Plan } from '../../core/study/plan.ts';
import { shelfStudy } from '../support/basins.ts';
import { highestOf, hill } from '../support/functions.ts';
import { follow, modelOf, UNIT_SETTING } from '../support/plans.ts';

async function weigh(surface, search = {}, cutDown = undefined) {
  const plan = new Plan(parseStudy(shelfStudy('fort.14', { search }), 'study'), UNIT_SETTING, Boolean(cutDown));
  const runs = await follow(plan, { builtin: modelOf(surface), 'cut-down': modelOf(cutDown) });
  return { runs, best: highestRun(runs), ...evidenceOf(plan, runs) };
}

const twoHills = highestOf(hill(10, [0.3, 0.4, 0.3], 0.3), hill(8, [0.8, 0.7, 0.8], 0.3));

test('a settled search says so, with its rival and a sweep of each input through its peak', async () => {
  const { converged, verdict, rivals, sweeps, bounds, leaveOneOut, best } = await weigh(twoHills);
  expect({ converged, bounds }).toEqual({ converged: true, bounds: [] });
  expect(verdict).toMatch(/^The search converged/);
  expect(rivals).toMatchObject([{ heightM: expect.closeTo(8, 0), track: { bearingDeg: expect.closeTo(0.8, 0.7) } }]);
  expect(leaveOneOut.r2).toBeGreaterThan(0.95);
  expect(sweeps.map(({ input }) => input)).toEqual(['bearingDeg', 'offsetDeg', 'speedMps']);
  for (const { input, points } of sweeps) {
    expect([points[0].value, points.at(-1).value]).toEqual([0, 1]);
    for (const { value, heightM } of points)
      expect(heightM).toBeCloseTo(twoHills({ ...best.track, [input]: value }), 9);
  }
});

test('a worst track on a bound is tried past it, and that run never gives the height', async () => {
  const surface = hill(10, [1.2, 0.5, -0.1], 0.5);
  const evidence = await weigh(surface);
  const { best, bounds } = evidence;
  expect(best.track).toMatchObject({ bearingDeg: 1, speedMps: 0 });
  expect(bounds).toEqual([
    {
      input: 'bearingDeg',
      side: 'greatest',
      bound: 1,
      past: 1.12,
      gainM: expect.closeTo(surface({ ...best.track, bearingDeg: 1.12 }) - best.peakM, 2),
    },
    { input: 'speedMps', side: 'least', bound: 0, past: null, gainM: null },
  ]);
  expect(describeLimits(evidence)).toEqual([
    'The worst track is at or near the greatest bearing searched, 1.0°. At 1.1° the height gains 1.18 m.',
    'The worst track is at or near the least speed searched, 0.0 m/s, which is as far as that can go.',
  ]);
});

test('a fixed number of runs stays fixed, and a sweep that beats them is reported', async () => {
  const { runs, converged, verdict, checkRuns } = await weigh(twoHills, { strategy: 'lhs', runs: 100 });
  expect([searchRuns(runs).length, converged]).toEqual([100, false]);
  expect(checkRuns).toBe(runs.length - 100);
  expect(verdict).toMatch(/a sweep found a higher surge/);
});

test('few runs, or many failures, are never called converged', async () => {
  expect((await weigh(twoHills, { runs: 50 })).verdict).toMatch(/not converged.*50 runs are too few/);
  const failing = (track) => (track.offsetDeg > 0.6 ? Number.NaN : twoHills(track));
  expect((await weigh(failing)).verdict).toMatch(/not converged.*of its runs failed/);
});

test('with no sweeps, a bound is still named', async () => {
  const evidence = await weigh(hill(10, [1.2, 0.5, 0.5], 0.5), { sweeps: false });
  expect([evidence.sweeps, evidence.checkRuns]).toEqual([[], 0]);
  expect(describeLimits(evidence)[0]).toMatch(/greatest bearing.*may give more/);
});

test('after a cut-down search, the height is a whole run’s and the sweeps are cut down', async () => {
  const { best, sweepModel, through, runs, converged } = await weigh(twoHills, {}, (track) => 1.1 * twoHills(track));
  expect([best.model, sweepModel, converged]).toEqual(['builtin', 'cut-down', true]);
  expect([best.peakM, twoHills(through)]).toEqual([expect.closeTo(10, 1.5), expect.closeTo(best.peakM, 1.3)]);
  expect(runs.filter(({ model }) => model === 'builtin')).toHaveLength(16);
});

test('where cut-down runs hide a higher peak among slow storms, the search is made again with whole ones', async () => {
  const lagoon = (heightM) => highestOf(hill(10, [0.3, 0.4, 0.8], 0.3), hill(heightM, [0.7, 0.6, 0], 0.35));
  const { best, sweepModel, searchModel, converged } = await weigh(lagoon(11), {}, lagoon(7));
  expect({ sweepModel, searchModel, converged }).toEqual({
    sweepModel: 'builtin',
    searchModel: 'builtin',
    converged: true,
  });
  expect(best.peakM).toBeCloseTo(11, 1.3);
  expect((await weigh(twoHills, {}, (track) => 0.9 * twoHills(track))).searchModel).toBe('builtin');
  // A loss that leaves them far behind is no reason to.
  expect((await weigh(lagoon(7), {}, lagoon(6.5))).searchModel).toBe('cut-down');
});
