/** Bootstrap intervals for return levels, and the test of a bound. Each draws its records from a fitted GEV. */

import { drawGev, type Gev, type GevFit, gumbelVariate, type Interval, levelAt, returnLevel } from './gev.ts';
import { GevLikelihood, SHAPE_LIMIT } from './gev-fit.ts';
import { fitGumbel, toUnitRange } from './gumbel.ts';
import { bracket } from './interpolate.ts';
import { seeded } from './random.ts';

export const CONFIDENCE = 0.95;
const NORMAL_QUANTILE = 1.96;

/** One more than each is a multiple of 40, so that the ends of an interval fall on a record. */
const RECORDS = { bounded: 3999, free: 599, test: 399 };

/** In the bend. It leaves a log-likelihood within about 0.001 of its peak. */
const ROUGH = 0.02;

const SHAPES = [-1, -0.75, -0.5, -0.25, 0, 0.25, 0.5, 0.75, 1].map((share) => share * SHAPE_LIMIT);
const PERIODS = [2, 10, 100, 500];
const LONGEST_DRAWN = 100;

const standard = (shape: number): Gev => ({ location: 0, scale: 1, shape });

function middleOf(values: number[]): Interval {
  const sorted = Float64Array.from(values).sort();
  const outside = Math.round(((values.length + 1) * (1 - CONFIDENCE)) / 2);
  return { lower: sorted[outside - 1], upper: sorted[values.length - outside] };
}

/** Linear between the knots and level beyond them. It asks only for the values that it needs. */
function interpolate(knots: number[], x: number, valueAt: (knot: number) => number): number {
  const { from, to, share } = bracket(knots, x);
  return (share < 1 ? (1 - share) * valueAt(from) : 0) + (share > 0 ? share * valueAt(to) : 0);
}

/**
 * A parametric bootstrap-t for records of this length. Under a known bound, −ln(bound − level) is a Gumbel, so the
 * true level's place on the fitted Gumbel scale has one distribution whatever the GEV, and the interval is exact.
 */
export function boundedIntervals(count: number, seed: number): (fit: Gev, period: number) => Interval {
  const random = seeded(seed);
  const records = Math.min(RECORDS.bounded, 40 * Math.ceil(25_000 / count) - 1);
  const refits = Array.from({ length: records }, () => {
    const { unit, min, span } = toUnitRange(drawGev(standard(0), count, random));
    const { rate, offset } = fitGumbel(unit);
    return (variate: number): number => (rate * (variate - min)) / span + offset;
  });
  return (fit, period) => {
    const variate = gumbelVariate(period);
    const { lower, upper } = middleOf(refits.map((placeOf) => placeOf(variate)));
    return { lower: levelAt(fit, lower), upper: levelAt(fit, upper) };
  };
}

/** The signed root of the likelihood ratio: positive where the fit held to `level` is the lower. */
function signedRoot(free: GevFit, held: GevFit, level: number, period: number): number {
  const ratio = 2 * Math.max(0, free.logLikelihood - held.logLikelihood);
  return Math.sign(returnLevel(free, period) - level) * Math.sqrt(ratio);
}

/** The middle of the signed root's distribution. It depends only on the shape, the period and the record's length. */
function rootLimits(count: number, seed: number): (shape: number, period: number, end: keyof Interval) => number {
  const drawn = Math.min(count, LONGEST_DRAWN);
  const refits: { likelihood: GevLikelihood; free: GevFit }[][] = [];
  const limits: Interval[][] = SHAPES.map(() => []);
  const simulate = (shapeAt: number, period: number): Interval => {
    const [truth, random] = [standard(SHAPES[shapeAt]), seeded(seed, 1)];
    refits[shapeAt] ??= Array.from({ length: RECORDS.free }, () => {
      const likelihood = new GevLikelihood(drawGev(truth, drawn, random), ROUGH);
      return { likelihood, free: likelihood.free() };
    });
    const level = returnLevel(truth, period);
    return middleOf(
      refits[shapeAt].map(({ likelihood, free }) => signedRoot(free, likelihood.through(level, period), level, period)),
    );
  };
  const variates = PERIODS.map(gumbelVariate);
  return (shape, period, end) => {
    const limit = interpolate(SHAPES, shape, (shapeAt) =>
      interpolate(variates, gumbelVariate(period), (periodAt) => {
        limits[shapeAt][periodAt] ??= simulate(shapeAt, PERIODS[periodAt]);
        return limits[shapeAt][periodAt][end];
      }),
    );
    // The root departs from a standard normal as 1 / √length.
    const normal = end === 'lower' ? -NORMAL_QUANTILE : NORMAL_QUANTILE;
    return normal + (limit - normal) * Math.sqrt(drawn / count);
  };
}

/**
 * A profile likelihood, calibrated by the bootstrap, for records of this length. A level is inside where its signed
 * root is no rarer than chance allows among records drawn from the best GEV with that level.
 */
export function freeIntervals(count: number, seed: number): (likelihood: GevLikelihood, period: number) => Interval {
  const limitOf = rootLimits(count, seed);
  return (likelihood, period) => {
    const free = likelihood.free();
    const estimate = returnLevel(free, period);
    const endToward = (sign: number): number => {
      const isInside = (distance: number): boolean => {
        const level = estimate + sign * distance;
        const held = likelihood.through(level, period);
        const root = Math.abs(signedRoot(free, held, level, period));
        // No limit is as far out as 4, so nothing need be drawn for such a level.
        return root < 4 && root <= -sign * limitOf(held.shape, period, sign > 0 ? 'lower' : 'upper');
      };
      let [inside, outside] = [0, free.scale / Math.sqrt(count)];
      while (isInside(outside)) [inside, outside] = [outside, 1.5 * outside];
      for (let halving = 0; halving < 12; halving++) {
        const middle = (inside + outside) / 2;
        if (isInside(middle)) inside = middle;
        else outside = middle;
      }
      return estimate + sign * outside;
    };
    return { lower: endToward(-1), upper: endToward(1) };
  };
}

/** The likelihood-ratio test: the share of records drawn from the bounded fit that disagree with the bound as much. */
export function testBound(values: readonly number[], bound: number, seed: number): { ratio: number; pValue: number } {
  const ratioOf = (likelihood: GevLikelihood): number =>
    2 * Math.max(0, likelihood.free().logLikelihood - likelihood.bounded(bound).logLikelihood);
  const [likelihood, random] = [new GevLikelihood(values), seeded(seed, 2)];
  const [ratio, truth] = [ratioOf(likelihood), likelihood.bounded(bound)];
  let asLarge = 1;
  for (let record = 0; record < RECORDS.test; record++)
    if (!(ratioOf(new GevLikelihood(drawGev(truth, values.length, random), ROUGH)) < ratio)) asLarge++;
  return { ratio, pValue: asLarge / (RECORDS.test + 1) };
}
