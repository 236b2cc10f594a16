/** Which tracks of a cut-down search are run whole, and whether those runs bear the search out. */
import { distance } from '../optimize/designs.ts';
import { isNoHigher, type Observation, ranked } from '../optimize/peaks.ts';
import { type Run, runFinder, searchRuns, type Track } from '../schema/results.ts';
import { distinctTracks } from '../schema/track-inputs.ts';
import type { Objectives } from './objectives.ts';

/** Tracks are run whole in sets of this many. */
const SET = 16;
/** The slowest of the tracks, by these shares of them, each put their highest forward. */
const SLOWEST_SHARES = [0.04, 0.15];
/** An error of less than this share of the height moves the worst track too little to matter. */
const FAIR_ERROR = 0.03;
/** Cut-down runs that take more than this share off the leading track are a poor guide even to its neighbours. */
const FAIR_LOSS = 0.05;

/** Tracks that a finer model might find highest: rival peaks, then points along the top of a ridge, then the summit's neighbours. */
function shortlist<Each extends Observation>(observations: Each[], count: number): Each[] {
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
function slowContenders<Each extends Observation & { run: Run }>(observations: Each[]): Each[] {
  const bySpeed = observations.toSorted((a, b) => a.run.track.speedMps - b.run.track.speedMps);
  return SLOWEST_SHARES.flatMap((share) => ranked(bySpeed.slice(0, Math.ceil(share * bySpeed.length)))[0] ?? []);
}

/** Each site's best track and its best slow ones, the track that was `swept` through, and other good ones to fill the last set. */
export function tracksToConfirm(objectives: Objectives, runs: Run[], swept?: Track): Track[] {
  const [cut, twinOf] = [searchRuns(runs, 'cut-down'), runFinder(runs, 'builtin')];
  const unconfirmed = objectives.sites
    .map((_, site) => ranked(objectives.observed(cut, site)))
    .filter((all) => all.length > 0 && !all.some((each) => isNoHigher(all[0], each) && twinOf(each.run.track)));
  if (unconfirmed.length === 0) return [];
  const tracksOf = (some: { run: Run }[]): Track[] => some.map(({ run }) => run.track);
  const fresh = (tracks: Track[]): Track[] => distinctTracks(tracks).filter((track) => !twinOf(track));
  const leading = unconfirmed.flatMap((all) => tracksOf([all[0], ...slowContenders(all)]));
  const needed = fresh(swept ? [...leading, swept] : leading);
  const room = SET * Math.ceil(needed.length / SET);
  const others = unconfirmed.flatMap((all) => tracksOf(shortlist(all, Math.ceil(room / unconfirmed.length))));
  return fresh([...needed, ...others]).slice(0, room);
}

/**
 * Whether cutting down took much off the leading track, or so much more off another that as much again would put that
 * one in the lead. The search cannot then be trusted to have climbed the right peak.
 */
function isMisleading(pairs: { cutM: number; wholeM: number }[]): boolean {
  const [leader] = pairs.toSorted((a, b) => b.cutM - a.cutM);
  if (leader && leader.cutM < (1 - FAIR_LOSS) * leader.wholeM) return true;
  return pairs.some(({ cutM, wholeM }) => {
    const hiddenM = wholeM - (cutM * leader.wholeM) / leader.cutM;
    return hiddenM > Math.max(FAIR_ERROR * leader.wholeM, leader.wholeM - wholeM);
  });
}

/** At any site, going by the tracks that have been run both ways. */
export function cutDownMisleads(objectives: Objectives, runs: Run[]): boolean {
  const twinOf = runFinder(runs, 'builtin');
  const confirmed = searchRuns(runs, 'cut-down').filter(({ track }) => twinOf(track));
  const twins = confirmed.map(({ track }) => twinOf(track) as Run);
  return objectives.sites.some((_, site) => {
    const whole = objectives.trials(twins, site);
    const pairs = objectives.trials(confirmed, site).flatMap(({ y: cutM }, at) => {
      const wholeM = whole[at].y;
      return cutM === undefined || wholeM === undefined ? [] : { cutM, wholeM };
    });
    return isMisleading(pairs);
  });
}
