/** The columns of the table of runs, and how it is filtered. */

import { titleOf } from '../../core/figures/inputs.ts';
import type { Lengths } from '../../core/schema/lengths.ts';
import { MODEL_NAMES } from '../../core/schema/models.ts';
import { type Run, type Setting, surgeOf } from '../../core/schema/results.ts';
import { inputsOf, TRACK_INPUTS, type TrackInput } from '../../core/schema/track-inputs.ts';
import { sortedBy } from '../ui/sorted.ts';

export type Quantity = TrackInput | 'surge';

export interface Column {
  key: Quantity;
  title: string;
  decimals: number;
  /** In the unit of its title. NaN for a run that has none. */
  read(run: Run): number;
}

/** The inputs, then the surge. */
export function columnsOf(setting: Setting, { unit, fromMetres }: Lengths): Column[] {
  return [
    ...inputsOf(setting.ranges).map((key) => ({
      key,
      title: titleOf(key),
      decimals: TRACK_INPUTS[key].decimals,
      read: ({ track }: Run) => track[key] as number,
    })),
    {
      key: 'surge',
      title: `Surge (${unit})`,
      decimals: 2,
      read: (run) => (run.state === 'complete' ? fromMetres(surgeOf(run, setting)) : Number.NaN),
    },
  ];
}

export const KINDS = {
  all: 'All runs',
  search: 'The search',
  check: 'Checks',
  complete: 'Complete',
  dry: 'Dry',
  failed: 'Failed',
  pending: 'Pending',
  'cut-down': MODEL_NAMES['cut-down'].short,
  builtin: MODEL_NAMES.builtin.short,
  adcirc: MODEL_NAMES.adcirc.short,
};
export type Kind = keyof typeof KINDS;

export function isOfKind({ state, model, purpose }: Run, kind: Kind): boolean {
  return kind === 'all' || kind === state || kind === model || kind === (purpose === 'search' ? 'search' : 'check');
}

export interface Filter {
  kind: Kind;
  limits: Partial<Record<Quantity, { from?: number; to?: number }>>;
}

export const NO_FILTER: Filter = { kind: 'all', limits: {} };

/** Undefined where the column is not limited. An end that is empty, or no number, is open. */
export function keptOf({ limits }: Filter, key: Quantity): [number, number] | undefined {
  const [from, to] = [limits[key]?.from, limits[key]?.to].map((end) => (Number.isNaN(end) ? undefined : end));
  return from === undefined && to === undefined ? undefined : [from ?? -Infinity, to ?? Infinity];
}

export function filtered(runs: Run[], filter: Filter, columns: Column[]): Run[] {
  return columns.reduce(
    (left, { key, read }) => {
      const kept = keptOf(filter, key);
      return kept ? left.filter((run) => read(run) >= kept[0] && read(run) <= kept[1]) : left;
    },
    runs.filter((run) => isOfKind(run, filter.kind)),
  );
}

/** At most `most` runs, spread evenly from the highest surge down. The highest come last, to be drawn on top. */
export function sample(runs: Run[], most: number, columns: Column[]): Run[] {
  const ranked = sortedBy(runs, columns[columns.length - 1].read, true);
  const count = Math.min(most, ranked.length);
  return Array.from({ length: count }, (_, at) => ranked[Math.floor((at * ranked.length) / count)]).reverse();
}
