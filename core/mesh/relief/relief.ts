import type { LonLat } from '../../geo/sphere.ts';

/** The user's own heights of sea floor and land. */
export interface Relief {
  /** Metres above mean sea level. NaN where there is no cover; infinite for land whose height is not known. */
  elevationM(point: LonLat): number;
  /** The spacing of the data at a point. */
  spacingM(point: LonLat): number;
  /** Whether it gives the land any height. */
  hasLand: boolean;
  /** What is lost by using it, in words for the user. */
  notes: string[];
}
