import { expect, test } from 'vitest';
import { comparisonCharts } from '../../core/figures/data-sets.ts';
import { svgOf } from '../../core/report/svg.ts';
import { dataComparisonSchema, subsetSchema } from '../../core/schema/data-sets.ts';
import { kMeans } from '../../core/stats/k-means.ts';
import { normal, seeded } from '../../core/stats/random.ts';
import { skillAgainst } from '../../core/stats/skill.ts';
import { distanceBetween } from '../../core/stats/two-sample.ts';
import { compareDataSets } from '../../core/study/data-sets.ts';
import { parabolaOf, pickSubset } from '../../core/study/subset.ts';
import { scratch } from '../support/harness.ts';
import { bdeck } from '../support/past-storm.ts';

test('two uniform samples have the known CRPS, distance and p-value', () => {
  const from = (start) => Array.from({ length: 1000 }, (_, at) => start + at / 1000);
  // For a shift d, ∫ (F − G)² dx = d² − d³ / 3.
  expect(distanceBetween(from(0), from(0.3)).crps).toBeCloseTo(0.081, 4);
  // The 5% point of the distance is 1.358 √(2 / n).
  expect(distanceBetween(from(0), from(0.0595))).toMatchObject({
    ks: expect.closeTo(0.06, 6),
    pValue: expect.closeTo(0.05, 2),
  });
  expect(distanceBetween([1, 1, 2], [2, 1, 1])).toEqual({ crps: 0, ks: 0, pValue: 1 });
});

test('two sets that differ only in pressure differ only there', async () => {
  const { put } = scratch();
  const sources = [put('a.dat', bdeck()), put('b.dat', bdeck().replaceAll(' 955,', ' 945,'))];
  const { rows } = await compareDataSets(dataComparisonSchema.parse({ sources }));
  expect(Object.fromEntries(rows.map(({ property, crps }) => [property, crps]))).toEqual({
    lon: 0,
    lat: 0,
    speed: 0,
    bearing: 0,
    pc: 10,
    vm: 0,
    rm: 0,
  });
});

test('what only one set has is drawn, and not scored', async () => {
  const { put } = scratch();
  const sources = [put('a.dat', bdeck()), put('b.dat', bdeck().replaceAll(' 200, 20,', ' 200, 0,'))];
  const comparison = await compareDataSets(dataComparisonSchema.parse({ sources }));
  expect(comparison.rows.map(({ property }) => property)).not.toContain('rm');
  expect(svgOf(comparisonCharts(comparison).rm)).toContain('Rm (km)');
});

test('clusters are recovered, and the forest tells a lopsided subset but not a fair one', () => {
  const random = seeded(3);
  const points = Array.from({ length: 300 }, (_, row) => [normal(random) + (row < 200 ? 0 : 12), normal(random)]);
  expect(kMeans(points, 2, random).map((rows) => [rows[0], rows.length])).toEqual([
    [0, 200],
    [200, 100],
  ]);
  const rows = [...points.keys()];
  expect(skillAgainst(points, rows.slice(240), 1)).toBeGreaterThan(0.85);
  expect(
    Math.abs(
      skillAgainst(
        points,
        rows.filter((row) => row % 5 === 0),
        1,
      ) - 0.5,
    ),
  ).toBeLessThan(0.12);
  expect(parabolaOf([0, 1, 2], [1, 2, 5])).toEqual([8 / 3, 4, 4].map((value) => expect.closeTo(value, 9)));
});

test('a subset keeps the shares of the clusters, and is the candidate nearest to no skill', async () => {
  const request = subsetSchema.parse({ source: 'bundled', basin: 'NA', candidates: 12 });
  const { auc, aucs, clusters, storms } = await pickSubset(request);
  expect(storms.filter(({ isChosen }) => isChosen)).toHaveLength(30);
  for (const [at, cluster] of clusters.entries()) {
    const chosen = storms.filter((storm) => storm.isChosen && storm.cluster === at + 1).length;
    expect(Math.abs(chosen - (30 * cluster.storms) / storms.length)).toBeLessThan(1);
  }
  expect(Math.abs(auc - 0.5)).toBe(Math.min(...aucs.map((each) => Math.abs(each - 0.5))));
  await expect(pickSubset({ ...request, basin: undefined })).rejects.toThrow(/several basins/);
});
