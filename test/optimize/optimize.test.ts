import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { truncationEntropy } from '../../core/optimize/acquisitions.ts';
import { latinHypercube } from '../../core/optimize/designs.ts';
import { GaussianProcess } from '../../core/optimize/gp.ts';
import { linalg } from '../../core/optimize/linalg.ts';
import { minimise } from '../../core/optimize/minimise.ts';
import { Optimiser, STRATEGIES } from '../../core/optimize/optimiser.ts';
import { logCdf, logPdf } from '../../core/stats/normal.ts';
import { seeded } from '../../core/stats/random.ts';

const wave = ([a, b]) => Math.sin(6 * a) + b * b;
const points = latinHypercube(30, 2, seeded(1));

/** Negated, on the unit square. Its maximum is −0.397887. */
function branin([a, b]) {
  const [x, y] = [15 * a - 5, 15 * b];
  return -(
    (y - (5.1 * x * x) / (4 * Math.PI ** 2) + (5 * x) / Math.PI - 6) ** 2 +
    10 * (1 - 1 / (8 * Math.PI)) * Math.cos(x) +
    10
  );
}

function search(dimensions, strategy, seed, objective) {
  const optimiser = new Optimiser(dimensions, strategy, seed);
  const told = [];
  for (let batch = optimiser.ask(); batch.length > 0; batch = optimiser.ask()) {
    for (const x of batch) {
      told.push({ x, y: objective(x) });
      optimiser.tell(x, objective(x));
    }
  }
  return { told, best: Math.max(...told.map(({ y }) => y ?? -Infinity)) };
}

test('a Latin hypercube has one point in each strip', () => {
  fc.assert(
    fc.property(
      fc.integer({ min: 1, max: 60 }),
      fc.integer({ min: 1, max: 5 }),
      fc.nat(),
      (count, dimensions, seed) => {
        const design = latinHypercube(count, dimensions, seeded(seed));
        for (let axis = 0; axis < dimensions; axis++)
          expect(new Set(design.map((x) => Math.floor(x[axis] * count))).size).toBe(count);
      },
    ),
  );
});

test.each([1, 5, 130])('the addon inverts a matrix of order %d', (order) => {
  const matrix = Float64Array.from(
    { length: order * order },
    (_, at) => 0.9 ** Math.abs((at % order) - Math.floor(at / order)),
  );
  const [factor, inverse] = [matrix.slice(), new Float64Array(order * order)];
  expect(linalg().cholesky(factor)).toBe(true);
  linalg().invert(factor, inverse);
  for (const [i, j] of [
    [0, 0],
    [order - 1, order - 1],
    [order - 1, order >> 1],
  ]) {
    const product = Array.from(
      { length: order },
      (_, k) => matrix[i * order + k] * inverse[Math.min(j, k) * order + Math.max(j, k)],
    );
    expect(product.reduce((sum, term) => sum + term)).toBeCloseTo(Number(i === j), 9);
  }
  expect(linalg().cholesky(Float64Array.of(1, 2, 2, 1))).toBe(false);
});

test('the minimiser finds the bottom of a valley, or its lowest point in a box', () => {
  const rosenbrock = ([x, y]) => ({
    value: 100 * (y - x * x) ** 2 + (1 - x) ** 2,
    gradient: [-400 * x * (y - x * x) - 2 * (1 - x), 200 * (y - x * x)],
  });
  expect(
    minimise(
      rosenbrock,
      [-1.2, 1],
      [
        [-2, 2],
        [-2, 2],
      ],
      1e-14,
    ).x,
  ).toEqual([expect.closeTo(1, 3), expect.closeTo(1, 3)]);
  expect(
    minimise(
      rosenbrock,
      [-1.2, 1],
      [
        [-2, 0.5],
        [-2, 2],
      ],
      1e-14,
    ).x,
  ).toEqual([0.5, expect.closeTo(0.25, 4)]);
});

test.each(Object.keys(STRATEGIES))("the %s surrogate's gradient agrees with finite differences", (name) => {
  const gp = new GaussianProcess(STRATEGIES[name].surrogate, points, points.map(wave));
  const at = gp.logParameters.map((_, index) => -1 - 0.3 * index);
  gp.loss(at).gradient.forEach((slope, index) => {
    const [up, down] = [1e-5, -1e-5].map((step) => gp.loss(at.with(index, at[index] + step)).value);
    expect(slope).toBeCloseTo((up - down) / 2e-5, 4);
  });
});

test('a GP predicts a smooth function, and expecting a point removes its doubt there', () => {
  const fresh = latinHypercube(20, 2, seeded(2));
  const belief = new GaussianProcess(STRATEGIES.default.surrogate, points, points.map(wave)).believe([
    ...fresh,
    [1.5, 1.5],
  ]);
  fresh.forEach((x, index) => {
    expect(Math.abs(belief.mean[index] - wave(x))).toBeLessThan(Math.min(0.1, 4 * Math.sqrt(belief.variance[index])));
  });
  const before = belief.variance[20];
  belief.expect(20);
  expect(belief.variance[20]).toBeLessThan(before / 100);
});

test.each([-6, -1, 0, 2])('the entropy lost by truncation at %d agrees with quadrature', (gamma) => {
  let entropy = 0;
  for (let z = gamma - 5e-5; z > -14; z -= 1e-4)
    entropy -= 1e-4 * Math.exp(logPdf(z) - logCdf(gamma)) * (logPdf(z) - logCdf(gamma));
  expect(truncationEntropy(gamma)).toBeCloseTo(0.5 * Math.log(2 * Math.PI * Math.E) - entropy, 4);
});

test("the paper's strategy is 25 + 25, and the default fills batches of 32", () => {
  const paper = search(2, STRATEGIES.paper, 1, branin);
  expect(paper.told).toHaveLength(50);
  expect(paper.best).toBeGreaterThan(-0.6);
  const usual = search(2, STRATEGIES.default, 1, branin);
  expect(usual.told.length % 32).toBe(0);
  expect(usual.best).toBeGreaterThan(-0.4);
});

test.each([1, 2, 3, 4])('a narrow peak on a bound is found beside a broad rival (seed %d)', (seed) => {
  const hills = ([a, b, c]) =>
    0.85 * Math.exp(-((a - 0.6) ** 2 + (b - 0.5) ** 2 + (c - 0.6) ** 2) / 0.15) +
    Math.exp(-((a / 0.3) ** 2 + ((b - 0.4) / 0.12) ** 2 + ((c - 0.1) / 0.25) ** 2));
  expect(search(3, STRATEGIES.default, seed, hills).best).toBeGreaterThan(0.995 * hills([0, 0.4, 0.1]));
});

test('constant values, and a region that always fails, do not stop a search', () => {
  expect(search(2, STRATEGIES.default, 1, () => 3).told).toHaveLength(160);
  const { told, best } = search(2, STRATEGIES.default, 1, (x) => (x[0] > 0.7 ? undefined : branin(x)));
  expect(best).toBeGreaterThan(-0.45);
  expect(told.slice(64).filter(({ y }) => y === undefined).length).toBeLessThan(0.15 * (told.length - 64));
  expect(search(2, STRATEGIES.default, 1, () => undefined).told).toHaveLength(64);
});
