import { type LengthUnit, METRES_PER_UNIT } from '../geo/units.ts';
import { toFixed } from './words.ts';

/** Heights are metres everywhere inside. This converts them at the edge, for a reader. */
export interface Lengths {
  unit: LengthUnit;
  fromMetres(metres: number): number;
  toMetres(value: number): number;
  /** With its unit, as in "4.25 m". */
  describe(metres: number, decimals?: number): string;
}

export function lengthsIn(unit: LengthUnit): Lengths {
  const fromMetres = (metres: number): number => metres / METRES_PER_UNIT[unit];
  return {
    unit,
    fromMetres,
    toMetres: (value) => value * METRES_PER_UNIT[unit],
    describe: (metres, decimals = 2) => `${toFixed(fromMetres(metres), decimals)} ${unit}`,
  };
}

export const METRES = lengthsIn('m');
