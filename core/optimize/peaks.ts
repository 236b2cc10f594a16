/** The high places among the points evaluated. */
import { extent } from '../geo/units.ts';
import { distance, type Point } from './designs.ts';

export interface Observation {
  x: Point;
  y: number;
}

/** Two peaks are at least this far apart, times the number of inputs. */
const APART = 0.1;
/** A lesser peak is a rival if it is within this share of the range of values from the highest. */
const RIVAL_DEFICIT = 0.2;
/** The same two figures for the shoulders of the highest. */
const [SHOULDERS_APART, SHOULDER_DEFICIT] = [0.03, 0.06];

export function ranked<Each extends Observation>(observations: Each[]): Each[] {
  return observations.toSorted((a, b) => b.y - a.y);
}

/** A gain of less than this share is not worth confirming, or sweeping through, afresh. */
const NO_HIGHER = 0.002;

export const isNoHigher = (higher: Observation, lower: Observation): boolean =>
  higher.y - lower.y <= NO_HIGHER * Math.abs(higher.y);

/** A GP costs the cube of its observations, so it sees at most this many: the first of them, and the highest of the rest. */
const [FIRST_SEEN, MOST_SEEN] = [128, 400];

export function thinned(observations: Observation[]): Observation[] {
  if (observations.length <= MOST_SEEN) return observations;
  return [...observations.slice(0, FIRST_SEEN), ...ranked(observations.slice(FIRST_SEEN))].slice(0, MOST_SEEN);
}

/** Cliffs among the low values would only blur a surrogate's view of the high ground, so those are raised to one level. */
export function levelled(observations: Observation[]): Observation[] {
  const { min, max } = extent(observations.map(({ y }) => y));
  return observations.map(({ x, y }) => ({ x, y: Math.max(y, min + 0.6 * (max - min)) }));
}

/** The highest observation, then each that is the highest in its own neighbourhood, from high to low. */
export function peaksOf<Each extends Observation>(observations: Each[]): Each[] {
  return ranked(observations).filter(
    ({ x }, rank, all) => all.findIndex((other) => distance(other.x, x) <= APART * Math.max(3, x.length)) === rank,
  );
}

/** Whether a peak has close neighbours enough to show that it is a summit. */
export function isClimbed({ x }: Observation, observations: Observation[]): boolean {
  const reach = 0.035 * Math.sqrt(x.length);
  return observations.filter((other) => distance(other.x, x) < reach).length > x.length;
}

/**
 * Where to climb besides the summit: first along its ridge, whose top may rise again, and then on lesser peaks, however
 * low they look. Places that have been climbed are left out.
 */
export function unclimbed(observations: Observation[]): { shoulders: Observation[]; lesser: Observation[] } {
  const { min, max } = extent(observations.map(({ y }) => y));
  const shoulders: Observation[] = [];
  for (const each of ranked(observations.filter(({ y }) => max - y < SHOULDER_DEFICIT * (max - min))))
    if (shoulders.every(({ x }) => distance(x, each.x) > SHOULDERS_APART * Math.max(3, x.length))) shoulders.push(each);
  const isOpen = (peak: Observation): boolean => !isClimbed(peak, observations);
  return {
    shoulders: shoulders.slice(1).filter(isOpen),
    lesser: peaksOf(observations)
      .slice(1)
      .filter((peak) => isOpen(peak) && !shoulders.includes(peak)),
  };
}

/** The highest peak, and up to two that might yet beat it. */
export function rivalPeaks<Each extends Observation>(observations: Each[]): Each[] {
  const { min, max } = extent(observations.map(({ y }) => y));
  return peaksOf(observations.filter(({ y }) => max - y <= RIVAL_DEFICIT * (max - min))).slice(0, 3);
}
