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

/** The numbers from 0 to count − 1 in random order, or the first `wanted` of them (Fisher and Yates). */
export function permutation(count: number, random: Random, wanted = count): number[] {
  const moved = new Map<number, number>();
  return Array.from({ length: Math.min(count, wanted) }, (_, place) => {
    const pick = place + Math.floor(random() * (count - place));
    const picked = moved.get(pick) ?? pick;
    moved.set(pick, moved.get(place) ?? place);
    return picked;
  });
}

export function drawnFrom<Each>(values: Each[], count: number, random: Random): Each[] {
  return permutation(values.length, random, count).map((at) => values[at]);
}
