/** Small pieces of wording that the parts of a report share. */
import { titleOf } from '../figures/inputs.ts';
import type { Lengths } from '../schema/lengths.ts';
import type { RunModel, Track } from '../schema/results.ts';
import { TRACK_INPUTS, type TrackInput } from '../schema/track-inputs.ts';
import { figures, type Table } from './document.ts';

export const BY_MODEL: Record<RunModel, string> = {
  'cut-down': 'the built-in solver on the cut-down mesh',
  builtin: 'the built-in solver',
  adcirc: 'ADCIRC',
};

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const counted = (count: number, noun: string, plural = `${noun}s`): string =>
  `${count.toLocaleString('en')} ${count === 1 ? noun : plural}`;

export const fixed = (value: number, decimals = 2): string =>
  (Number(value.toFixed(decimals)) + 0).toFixed(decimals).replace('-', '−');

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
