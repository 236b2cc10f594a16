import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { mersenne } from 'pure-rand/generator/mersenne';

/** Uniform on [0, 1). */
export type Random = () => number;

/** Each pair of seed and stream gives its own sequence, so a step of a search can be repeated without those before it. */
export function seeded(seed: number, stream = 0): Random {
  const generator = mersenne((Math.imul(seed, 0x9e3779b1) + Math.imul(stream, 0x85ebca6b)) | 0);
  return () => uniformFloat64(generator);
}

/** Box and Muller (1958). */
export function normal(random: Random): number {
  return Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
}

/** The numbers from 0 to count − 1, in random order. */
export function permutation(count: number, random: Random): number[] {
  const order = Array.from({ length: count }, (_, index) => index);
  for (let last = count - 1; last > 0; last--) {
    const pick = Math.floor(random() * (last + 1));
    [order[last], order[pick]] = [order[pick], order[last]];
  }
  return order;
}
