/** Two sets of storms compared, and a few storms picked to stand for many. */
import { z } from 'zod';
import type { LonLat } from '../geo/sphere.ts';
import { seed, whole } from './fields.ts';

/** In place of a path, the bundled tracks. */
export const BUNDLED = 'bundled';
export const BASINS = {
  NA: 'North Atlantic',
  EP: 'East Pacific',
  WP: 'West Pacific',
  NI: 'North Indian Ocean',
  SI: 'South Indian Ocean',
  SP: 'South Pacific',
  SA: 'South Atlantic',
};
export type Basin = keyof typeof BASINS;

const source = z.string().min(1).max(4096);
const basin = z.enum(Object.keys(BASINS) as Basin[]).optional();

export const dataComparisonSchema = z.strictObject({
  sources: z.tuple([source, source]),
  basin,
  hurricanes: z.boolean().default(false),
  seed: seed.default(1),
});
export type DataComparisonRequest = z.output<typeof dataComparisonSchema>;

export const subsetSchema = z.strictObject({
  source,
  basin,
  size: whole(4, 1000).default(30),
  clusters: whole(1, 12).default(4),
  candidates: whole(1, 100_000).default(500),
  seed: seed.default(1),
});
export type SubsetRequest = z.output<typeof subsetSchema>;

export const PROPERTIES = {
  lon: 'Longitude (°E)',
  lat: 'Latitude (°N)',
  speed: 'Forward speed (m/s)',
  bearing: 'Bearing (°)',
  pc: 'Central pressure (hPa)',
  vm: 'Vm, 1-minute (m/s)',
  rm: 'Rm (km)',
  am: 'Am (° from the heading)',
};
export type Property = keyof typeof PROPERTIES;

export interface DataSet {
  name: string;
  storms: number;
  fixes: number;
  /** A value for each fix, and NaN where it has none. */
  values: Record<Property, Float32Array>;
}

export interface PropertyComparison {
  property: Property;
  /** Of each set. An angle's mean and deviation are circular. */
  summaries: { count: number; mean: number; deviation: number }[];
  crps: number;
  ks: number;
  pValue: number;
  meanPValue: number;
}

export interface DataComparison {
  sets: DataSet[];
  /** Those that both sets have. */
  rows: PropertyComparison[];
  notes: string[];
}

export interface SubsetStorm {
  id: string;
  label: string;
  /** From 1. */
  cluster: number;
  lowestHpa: number;
  isChosen: boolean;
  path: LonLat[];
}

export interface Subset {
  name: string;
  /** Of the subset chosen, where 0.5 is no skill; and of every candidate. */
  auc: number;
  aucs: number[];
  clusters: { storms: number; chosen: number }[];
  storms: SubsetStorm[];
  notes: string[];
}

const describePValue = (pValue: number): string => (pValue < 0.001 ? '< 0.001' : pValue.toFixed(3));

/** The cells of a comparison's table, under these headings. */
export const COMPARISON_HEADINGS = ['A: mean ± SD', 'B: mean ± SD', 'CRPS', 'KS distance', 'Mean p'];

export function comparisonCells({ summaries, crps, ks, meanPValue }: PropertyComparison): string[] {
  const spreads = summaries.map(({ mean, deviation }) => `${mean.toFixed(1)} ± ${deviation.toFixed(1)}`);
  return [...spreads, crps.toFixed(3), ks.toFixed(3), describePValue(meanPValue)];
}
