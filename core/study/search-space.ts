import type { Point } from '../optimize/designs.ts';
import type { Setting, Track } from '../schema/results.ts';
import { inputsOf, TRACK_INPUTS, type TrackInput } from '../schema/track-inputs.ts';

/**
 * The tracks that a study may try, as the unit cube that the optimiser sees. Fixed inputs take no axis.
 *
 * A small storm raises its surge only on a thin sheet of tracks that pass close to the site. With a `focusDeg`, the
 * offset's axis is even in asinh(offset / focus), which gives that sheet room among the far misses.
 */
export class SearchSpace {
  readonly axes: TrackInput[];
  readonly ranges: Required<Setting['ranges']>;

  private readonly limits: Setting['limits'];
  private readonly focusDeg?: number;

  constructor({ ranges, limits, focusDeg }: Pick<Setting, 'ranges' | 'limits' | 'focusDeg'>) {
    this.limits = limits;
    this.focusDeg = focusDeg;
    this.ranges = ranges as Required<Setting['ranges']>;
    this.axes = inputsOf(ranges).filter((input) => this.ranges[input][0] < this.ranges[input][1]);
  }

  /** How far along its range a value lies. */
  shareOf(input: TrackInput, value = 0): number {
    const [least, greatest] = this.ranges[input];
    return (value - least) / (greatest - least);
  }

  /** Six decimals are finer than any mesh, and a reported track can then be typed back in exactly. */
  valueAt(input: TrackInput, share: number): number {
    const [least, greatest] = this.ranges[input];
    return Number((least + share * (greatest - least)).toFixed(6)) + 0;
  }

  trackAt(point: Point): Track {
    const entries = inputsOf(this.ranges).map((input) => {
      const [along, focus] = [point[this.axes.indexOf(input)] ?? 0, this.focusOf(input)];
      if (!focus) return [input, this.valueAt(input, along)];
      const [from, to] = this.ranges[input].map((end) => Math.asinh(end / focus));
      return [input, this.valueAt(input, this.shareOf(input, focus * Math.sinh(from + along * (to - from))))];
    });
    return Object.fromEntries(entries) as Track;
  }

  pointOf(track: Track): Point {
    return this.axes.map((input) => {
      const focus = this.focusOf(input);
      if (!focus) return this.shareOf(input, track[input]);
      const [from, to, at] = [...this.ranges[input], track[input] ?? 0].map((value) => Math.asinh(value / focus));
      return (at - from) / (to - from);
    });
  }

  private focusOf(input: TrackInput): number | undefined {
    return input === 'offsetDeg' && this.axes.includes(input) ? this.focusDeg : undefined;
  }

  /** How far an input can go, past its range. */
  limitsOf(input: TrackInput): [number, number] {
    return this.limits?.[input] ?? TRACK_INPUTS[input].limits;
  }

  /** Whether the range of an input comes round to its start, and so has no bounds. */
  isCircular(input: TrackInput): boolean {
    return input === 'bearingDeg' && this.ranges[input][1] - this.ranges[input][0] >= 360;
  }
}
