/** Which tracks of a cut-down search are run whole, and whether those runs bear the search out. */
import { distance } from '../optimize/designs.ts';
import { type Observation, ranked } from '../optimize/peaks.ts';
import type { Run } from '../schema/results.ts';

/** The slowest of the tracks, by these shares of them, each put their highest forward. */
const SLOWEST_SHARES = [0.04, 0.15];
/** An error of less than this share of the height moves the worst track too little to matter. */
const FAIR_ERROR = 0.03;
/** Cut-down runs that take more than this share off the leading track are a poor guide even to its neighbours. */
const FAIR_LOSS = 0.05;

/** Tracks that a finer model might find highest: rival peaks, then points along the top of a ridge, then the summit's neighbours. */
export function shortlist<Each extends Observation>(observations: Each[], count: number): Each[] {
  const all = ranked(observations);
  const chosen: Each[] = [];
  for (const [apart, deficit] of [
    [0.3, 0.1],
    [0.08, 0.03],
    [0.03, 0.015],
    [0.01, Infinity],
  ]) {
    const room = Math.min(count, chosen.length + (apart > 0.01 ? Math.max(1, count / 4) : count));
    for (const next of all.filter(({ y }) => !(all[0].y - y > deficit * Math.abs(all[0].y))))
      if (chosen.length < room && chosen.every(({ x }) => distance(x, next.x) > apart)) chosen.push(next);
  }
  return chosen;
}

/** A slow storm loses most by an abridged run, which gives it less time to fill a lagoon. */
export function slowContenders<Each extends Observation & { run: Run }>(observations: Each[]): Each[] {
  const bySpeed = observations.toSorted((a, b) => a.run.track.speedMps - b.run.track.speedMps);
  return SLOWEST_SHARES.flatMap((share) => ranked(bySpeed.slice(0, Math.ceil(share * bySpeed.length)))[0] ?? []);
}

/**
 * Whether cutting down took much off the leading track, or so much more off another that as much again would put that
 * one in the lead. The search cannot then be trusted to have climbed the right peak.
 */
export function isMisleading(pairs: { cutM: number; wholeM: number }[]): boolean {
  const [leader] = pairs.toSorted((a, b) => b.cutM - a.cutM);
  if (leader && leader.cutM < (1 - FAIR_LOSS) * leader.wholeM) return true;
  return pairs.some(({ cutM, wholeM }) => {
    const hiddenM = wholeM - (cutM * leader.wholeM) / leader.cutM;
    return hiddenM > Math.max(FAIR_ERROR * leader.wholeM, leader.wholeM - wholeM);
  });
}
