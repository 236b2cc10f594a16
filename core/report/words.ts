/** Small pieces of wording that the parts of a report share. */

import { titleOf } from '../figures/inputs.ts';
import type { Lengths } from '../schema/lengths.ts';
import type { Track } from '../schema/results.ts';
import { TRACK_INPUTS, type TrackInput } from '../schema/track-inputs.ts';
import { fixed } from '../schema/words.ts';
import { figures, type Table } from './document.ts';

/** For a column whose heading has the unit. */
export function cell(metres: number | null | undefined, { fromMetres }: Lengths, none = '–'): string {
  return typeof metres === 'number' ? fixed(fromMetres(metres)) : none;
}

export const trackColumns = (inputs: TrackInput[]): Table['columns'] => inputs.map((input) => figures(titleOf(input)));

export function trackCells(inputs: TrackInput[], track: Track | null): string[] {
  return inputs.map((input) =>
    track?.[input] === undefined ? '–' : fixed(track[input], TRACK_INPUTS[input].decimals),
  );
}

export const dateOf = (when: Date): string => when.toLocaleDateString('en-GB', { dateStyle: 'long' });
