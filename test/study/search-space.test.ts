import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseStudy } from '../../core/schema/study.ts';
import { Plan } from '../../core/study/plan.ts';
import { SearchSpace } from '../../core/study/search-space.ts';
import { shelfStudy } from '../support/basins.ts';
import { follow, modelOf, UNIT_SETTING } from '../support/plans.ts';

const ranges = { bearingDeg: [-180, 180], offsetDeg: [-2, 2], speedMps: [2, 15] };

test('a focused space still spans its ranges, and a track comes back to its point', async () => {
  const share = fc.double({ min: 0, max: 1, noNaN: true });
  await fc.assert(
    fc.property(share, fc.double({ min: 0.03, max: 3, noNaN: true }), share, (along, focusDeg, from) => {
      const offsetDeg = [Number((3 * from - 2).toFixed(2)), 2];
      const space = new SearchSpace({ ranges: { ...ranges, offsetDeg }, focusDeg });
      expect(space.pointOf(space.trackAt([0.5, along, 0.5]))[1]).toBeCloseTo(along, 4);
      expect([0, 1].map((end) => space.trackAt([0, end, 0]).offsetDeg)).toEqual(offsetDeg.map((end) => end + 0));
    }),
  );
});

test("a small storm's peak is found on its thin sheet, though tracks along the line of offsets all hit", async () => {
  const surface = ({ bearingDeg, offsetDeg, speedMps }) => {
    const along = Math.cos((bearingDeg * Math.PI) / 180);
    return ((1 + 0.1 * along) * (0.9 + speedMps / 150)) / Math.sqrt(1 + ((offsetDeg * along) / 0.1) ** 2);
  };
  for (const seed of [1, 2, 3]) {
    const study = parseStudy(shelfStudy('fort.14', { search: { seed } }), 'study');
    const plan = new Plan(study, { ...UNIT_SETTING, ranges, focusDeg: 0.15 }, false);
    expect(plan.highest(await follow(plan, { builtin: modelOf(surface) }))[0].y).toBeGreaterThan(0.997 * 1.1);
  }
});
