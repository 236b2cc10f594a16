/** The tracks that test a worst track: each input varied alone, and taken just past any bound that it lies on. */
import { clamp } from '../geo/units.ts';
import type { OnBound } from '../schema/evidence.ts';
import type { Track } from '../schema/results.ts';
import type { TrackInput } from '../schema/track-inputs.ts';
import type { SearchSpace } from './search-space.ts';

/** A sweep's steps each way, as shares of the input's range. They start small, to show whether this is a summit. */
const STEPS = [0.02, 0.06, 0.15, 0.33];
/** Within this share of its range from an end, an input is on the bound. */
const ON_BOUND = 0.02;
/** It is tried this far past it. A ridge may cross the bound at a slant, so that only a short step stays on it. */
const PAST_BOUND = [0.05, 0.015, 0.12];

/** `beyond` has the track with that input past its bound, as far as the input can go. */
export function boundsOf(space: SearchSpace, track: Track): (Omit<OnBound, 'past' | 'gainM'> & { beyond: Track[] })[] {
  return space.axes.flatMap((input) => {
    const share = space.shareOf(input, track[input]);
    const end = Math.round(share);
    if (Math.abs(share - end) > ON_BOUND || space.isCircular(input)) return [];
    const bound = space.ranges[input][end];
    const values = PAST_BOUND.map((past) =>
      clamp(space.valueAt(input, end ? 1 + past : -past), ...space.limitsOf(input)),
    );
    const beyond = [...new Set(values)]
      .filter((value) => value !== bound)
      .map((value) => ({ ...track, [input]: value }));
    return [{ input, side: end ? 'greatest' : 'least', bound, beyond }];
  });
}

/** With `steps`, only so many past each bound. */
export function tracksPastBounds(space: SearchSpace, track: Track, steps?: number): Track[] {
  return boundsOf(space, track).flatMap(({ beyond }) => beyond.slice(0, steps));
}

/** From the least value to the greatest, through the track itself. */
export function sweepOf(space: SearchSpace, track: Track, input: TrackInput): Track[] {
  const centre = space.shareOf(input, track[input]);
  const shares = STEPS.flatMap((step) => [centre - step, centre + step]).filter(
    (share) => Math.abs(share - 0.5) < 0.49,
  );
  const values = new Set([
    track[input] as number,
    ...[0, ...shares, 1]
      .filter((share) => Math.abs(share - centre) > 0.002)
      .map((share) => space.valueAt(input, share)),
  ]);
  return [...values].sort((a, b) => a - b).map((value) => ({ ...track, [input]: value }));
}
