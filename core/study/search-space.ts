import type { Point } from '../optimize/gp.ts';
import type { Setting, Track } from '../schema/results.ts';

/** The tracks that a study may try, as the unit cube that the optimiser sees. Fixed inputs take no axis. */
export class SearchSpace {
  readonly axes: (keyof Track)[];
  private readonly ranges: Setting['ranges'];

  constructor(ranges: Setting['ranges']) {
    this.ranges = ranges;
    this.axes = (Object.keys(ranges) as (keyof Track)[]).filter((input) => ranges[input][0] < ranges[input][1]);
  }

  trackAt(point: Point): Track {
    const entries = Object.entries(this.ranges).map(([input, [least, greatest]]) => {
      const share = point[this.axes.indexOf(input as keyof Track)] ?? 0;
      // Six decimals are finer than any mesh, and a reported track can then be typed back in exactly.
      return [input, Number((least + share * (greatest - least)).toFixed(6))];
    });
    return Object.fromEntries(entries) as Track;
  }

  pointOf(track: Track): Point {
    return this.axes.map(
      (input) => (track[input] - this.ranges[input][0]) / (this.ranges[input][1] - this.ranges[input][0]),
    );
  }
}
