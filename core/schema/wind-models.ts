/** The wind models that a project has, and how well such models predict storms that they have not seen. */

import type { Errors, Intervals } from '../stats/forecast-scores.ts';
import type { Target } from '../winds/targets.ts';
import { fixed } from './words.ts';

export type { Target };

export const QUANTITIES: Record<Target, { symbol: string; name: string; unit: string; decimals: number }> = {
  vm: { symbol: 'Vm', name: 'Strongest 1-minute wind', unit: 'm/s', decimals: 2 },
  rm: { symbol: 'Rm', name: 'Radius of the strongest wind', unit: 'km', decimals: 1 },
  am: { symbol: 'Am', name: 'Its angle from the heading', unit: 'rad', decimals: 2 },
};

export const BANDS = ['50', '70', '90'] as const;
export type Band = (typeof BANDS)[number];

export interface ModelSource {
  origin: 'bundled' | 'imported' | 'published';
  source: string;
}

export interface ProjectModels {
  models: Record<Target, ModelSource>;
  notes: string[];
}

/** The errors are the median's. */
export interface Scores extends Errors {
  fixes: number;
  pinball: number;
  /** The share of fixes inside each band. */
  coverage: Record<Band, number>;
}

export interface TargetScores extends Scores {
  unit: string;
  storms: number;
  intervals: Intervals;
  references: (Errors & { name: string; intervals: Intervals })[];
  /** By the recorded Rm. */
  bySize: (Scores & { size: string })[];
  byStorm: (Scores & { storm: string; label: string })[];
}

export interface Evaluation extends Partial<Record<Target, TargetScores>> {
  file: string;
  folds: number;
  trees: number;
  /** How the storms were left out, in words. */
  method: string;
  notes: string[];
}

export interface SeriesPoint {
  /** Hours from the first fix, or the fix's number where the file has no times. */
  at: number;
  /** An angle is spelt within half a turn of the median. */
  observed?: number;
  median: number;
  bands: Record<Band, [number, number]>;
  references: Record<string, number>;
}

export interface StormSeries extends Partial<Record<Target, SeriesPoint[]>> {
  storm: string;
  label: string;
  /** ISO 8601. Absent where the file has no times. */
  start?: string;
}

export const targetsIn = (result: Partial<Record<Target, unknown>>): Target[] =>
  (Object.keys(QUANTITIES) as Target[]).filter((target) => result[target]);

export const figure = (value: number | null, decimals: number): string =>
  value === null ? '–' : fixed(value, decimals);

export const describeInterval = (interval: [number, number] | null, decimals: number): string =>
  interval ? interval.map((end) => figure(end, decimals)).join(' to ') : '';

export const percentOf = (share: number): string => `${(100 * share).toFixed(0)}%`;

export const SIZE_NOTE =
  'Sizes are by the recorded Rm, so Rm’s own bands must miss more often among the smallest and largest storms.';

export const ERRORS = ['correlation', 'bias', 'rmse'] as const;

export function placesOf(target: Target): Record<keyof Errors, number> {
  const { decimals } = QUANTITIES[target];
  return { correlation: 2, bias: decimals, rmse: decimals };
}
