/** What a trial run shows of this machine's ADCIRC. */

export interface AdcircCheck {
  programs: Record<string, string | undefined>;
  version: string;
  hasNetcdf: boolean;
  hasMpi: boolean;
  nws: 12 | 13;
  builtinM: number;
  passed: boolean;
  verdict: string;
  log?: string;
}

export function describeAdcirc({ version, hasNetcdf, hasMpi, nws }: AdcircCheck): string {
  const having = (has: boolean): string => (has ? 'with' : 'without');
  return `ADCIRC ${version}, ${having(hasNetcdf)} NetCDF and ${having(hasMpi)} MPI. Winds go to it as NWS = ${nws}.`;
}
