/** A study's inputs as charts and controls show them. */

import { bearingDeg, distanceM, type LonLat, lonNear, METRES_PER_DEG, RAD_PER_DEG } from '../geo/sphere.ts';
import { clamp } from '../geo/units.ts';
import { approachOf } from '../schema/paths.ts';
import type { Setting, Track } from '../schema/results.ts';
import type { Study } from '../schema/study.ts';
import { inputsOf, TRACK_INPUTS, type TrackInput } from '../schema/track-inputs.ts';
import { capitalised } from '../schema/words.ts';
import { SearchSpace } from '../study/search-space.ts';

type Ranges = Pick<Setting, 'ranges' | 'limits'>;

/** A search's tracks have six decimals, so one on a bound may lie a little past it. */
const asSearched = (value: number): number => Number(value.toFixed(6));

/** "Speed (m/s)" */
export function titleOf(input: TrackInput): string {
  const { label, unit } = TRACK_INPUTS[input];
  return `${capitalised(label)}${unit && ` (${unit.trim()})`}`;
}

export function rangeOf({ ranges }: Ranges, input: TrackInput): [number, number] {
  return ranges[input] as [number, number];
}

export function searchedInputs(setting: Ranges): TrackInput[] {
  return new SearchSpace(setting).axes;
}

/** How far an input can go. That is never less than its range, which a bearing's may carry past a full turn. */
export function limitsOf(setting: Ranges, input: TrackInput): [number, number] {
  const ends = [...new SearchSpace(setting).limitsOf(input), ...rangeOf(setting, input)].map(asSearched);
  return [Math.min(...ends), Math.max(...ends)];
}

/** Those past an end of their range, or moved from the value at which the study fixes them. */
export function inputsOutside(setting: Ranges, track: Track): TrackInput[] {
  return inputsOf(setting.ranges).filter((input) => {
    const [value, [least, greatest]] = [asSearched(track[input] as number), rangeOf(setting, input).map(asSearched)];
    return value < least || value > greatest;
  });
}

export function middleTrack(setting: Ranges): Track {
  // With no focus, every axis is even.
  const space = new SearchSpace({ ranges: setting.ranges });
  return space.trackAt(space.axes.map(() => 0.5));
}

/** A value from a handle, made fit for a track: rounded, within its limits, and for a bearing in the turn of its range. */
export function settled(setting: Ranges, input: TrackInput, value: number): number {
  const turned = input === 'bearingDeg' ? lonNear(value, middleTrack(setting).bearingDeg) : value;
  return clamp(Number(turned.toFixed(TRACK_INPUTS[input].decimals)) + 0, ...limitsOf(setting, input));
}

/** The offset whose impact point is nearest to a place. */
export function offsetNearest(study: Study, setting: Pick<Setting, 'site' | 'onshoreDeg'>, place: LonLat): number {
  const { aim, onshoreDeg } = approachOf(study, setting);
  if (onshoreDeg === undefined) return lonNear(place.lon, aim.lon) - aim.lon;
  const arc = (distanceM(aim, place) / METRES_PER_DEG) * RAD_PER_DEG;
  const across = Math.sin((bearingDeg(aim, place) - onshoreDeg) * RAD_PER_DEG);
  return Math.atan2(Math.sin(arc) * across, Math.cos(arc)) / RAD_PER_DEG;
}
