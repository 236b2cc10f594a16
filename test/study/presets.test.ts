/** Whole studies, as a user runs them. The full tables are in `npm run bench`. */
import { expect, test } from 'vitest';
import { dataPath } from '../support/data.ts';
import { highwater, scratch, testWithData } from '../support/harness.ts';

const run = async (...args) => (await highwater(scratch().folder, ['run', ...args, '--json'])).json();

test.each([
  ['new-orleans', 15.8, 18.2, 0.2, [0, 4]],
  ['galveston', 7.8, 9.5, 0.2, [10, 15]],
  ['miami', 5.6, 6.0, 0.25, [10, 15]],
])(
  '%s on a generated mesh is near its published heights',
  async (city, nowM, laterM, tolerance, [slowest, fastest]) => {
    const [now, later] = [await run(city), await run(city, '--climate', '2100')];
    expect(Math.abs(now.potentialHeightM / nowM - 1)).toBeLessThan(tolerance);
    expect(Math.abs(later.potentialHeightM / laterM - 1)).toBeLessThan(tolerance);
    expect(later.potentialHeightM).toBeGreaterThan(now.potentialHeightM);
    for (const { track, failures, screeningEstimate } of [now, later]) {
      expect([track.speedMps >= slowest && track.speedMps <= fastest, failures, screeningEstimate]).toEqual([
        true,
        [],
        true,
      ]);
    }
  },
);

test('a new site south of the equator gets design physics, and a storm from the sea', async () => {
  const result = await run('--site=146.82,-19.25', '--gradient-wind', '70', '--outer-radius', '1100');
  expect(result).toMatchObject({ state: 'complete', failures: [], ranges: { speedMps: [2, 15] } });
  expect(Math.abs(result.onshoreDeg + 140)).toBeLessThanOrEqual(20);
  // Onshore winds are on the left of a southern storm, so its eye passes to the right of the site.
  expect(result.track.offsetDeg).toBeGreaterThan(0);
});

testWithData(
  "New Orleans on the paper's mesh is searched on a cut-down copy, and reported from the whole",
  async () => {
    const { potentialHeightM, track, site } = await run('new-orleans', '--mesh', dataPath('paper', 'fort.14'));
    expect(site.node).toBe(11268);
    expect(potentialHeightM / 15.8).toSatisfy((ratio) => ratio > 0.92 && ratio < 1.15);
    const { folder, put } = scratch();
    const tracks = put('best.csv', `bearing_deg,offset_deg,speed_mps\n${Object.values(track).join()}`);
    const again = await highwater(folder, [
      'simulate',
      'new-orleans',
      '--mesh',
      dataPath('paper', 'fort.14'),
      '--tracks',
      tracks,
      '--json',
    ]);
    expect(again.json().runs[0].peakM).toBe(potentialHeightM);
  },
);
