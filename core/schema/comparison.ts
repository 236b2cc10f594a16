/** Heights set side by side: a campaign's rows, a project's studies, or two solvers' runs of the same tracks. */

import { distanceM, type LonLat, lonNear } from '../geo/sphere.ts';
import type { CampaignResult, CampaignRow } from './campaign.ts';
import type { Lengths } from './lengths.ts';
import { SOLVER_NAMES } from './models.ts';
import {
  describeMesh,
  formatLonLat,
  type Height,
  type Run,
  runFinder,
  type Setting,
  type StudyResult,
  searchRuns,
  surgeOf,
} from './results.ts';
import { signed } from './words.ts';

/** Sites this close are one place. */
const SAME_SITE_M = 1000;

type Basis = Pick<StudyResult, 'solver' | 'mesh'>;

export interface Compared extends Height, Basis {
  study: number;
  name: string;
  /** Equal for those at one site. */
  place: string;
  climate?: string;
  /** A shortcut's height, and so its change, may be under what a search would find. */
  isLowerBound: boolean;
  /** Of the search that gave the height. */
  converged: boolean;
  change?: { from: string; byM: number; percent: number };
  /** Where the height is the highest of several seeds'. */
  seeds?: Pick<CampaignRow, 'meanM' | 'spreadM'> & { count: number };
}

/** What a height has to be read with, as in "built-in solver, fort.14 (496 nodes)". */
export function describeBasis(basis: Basis): string {
  return `${SOLVER_NAMES[basis.solver]} solver, ${describeMesh(basis)}${basis.mesh.generated ? ', screening estimate' : ''}`;
}

/** A height, or why there is none. */
export function describeHeight(
  { state, potentialHeightM, isLowerBound }: Pick<Height, 'state' | 'potentialHeightM'> & { isLowerBound?: boolean },
  lengths: Lengths,
): string {
  return potentialHeightM === null ? state : `${isLowerBound ? '≥ ' : ''}${lengths.describe(potentialHeightM)}`;
}

/** As in "+0.52 m (+10.1%)". */
export function describeChange(byM: number, lengths: Lengths, percent?: number): string {
  const share = percent === undefined ? '' : ` (${signed(percent, 1)}%)`;
  return `${signed(lengths.fromMetres(byM))} ${lengths.unit}${share}`;
}

export const caseOf = ({ place, climate }: CampaignRow): string => `${place} ${climate}`.trim();

export function comparedRows({ rows, changes }: CampaignResult): Compared[] {
  return rows.map((row) => {
    const { place, climate, search, isShortcut, meanM, spreadM, seeds } = row;
    const change = changes.find(
      (each) => each.place === place && each.to === climate && each.search === search && each.isShortcut === isShortcut,
    );
    return {
      ...row,
      name: [caseOf(row), isShortcut ? 'shortcut' : search].filter(Boolean).join(', '),
      isLowerBound: isShortcut,
      converged: seeds.some(({ study, converged }) => study === row.study && converged),
      change: change && { from: change.from, byM: change.changeM, percent: change.changePercent },
      seeds: seeds.length > 1 ? { meanM, spreadM, count: seeds.length } : undefined,
    };
  });
}

export function comparedSeeds(row: CampaignRow): Compared[] {
  return row.seeds.map((repeat) => ({
    ...row,
    ...repeat,
    name: `${caseOf(row)}, seed ${repeat.seed}`,
    isLowerBound: row.isShortcut,
    seeds: undefined,
  }));
}

/** By site. Changes are from `baseline` at its own site, and at any other from the first study with a height. */
export function comparedStudies(studies: { id: number; result: StudyResult }[], baseline?: number): Compared[] {
  const bySite = Map.groupBy(
    studies,
    (study) => studies.find(({ result }) => distanceM(result.site, study.result.site) < SAME_SITE_M) ?? study,
  );
  return [...bySite].flatMap(([first, here]) => {
    const usable = here.filter(({ result }) => (result.potentialHeightM ?? 0) > 0);
    const from = (usable.find(({ id }) => id === baseline) ?? usable.at(0))?.result;
    return here.map(({ id, result }) => {
      const [fromM, toM] = [from?.potentialHeightM, result.potentialHeightM];
      return {
        ...result,
        study: id,
        place: formatLonLat(first.result.site),
        isLowerBound: false,
        converged: result.evidence?.converged ?? false,
        change:
          from && fromM && from !== result && toM !== null
            ? { from: from.name, byM: toM - fromM, percent: 100 * (toM / fromM - 1) }
            : undefined,
      };
    });
  });
}

/** Each surge is null unless its run is complete. */
export interface SolverPair {
  adcirc: Run;
  builtin?: Run;
  adcircM: number | null;
  builtinM: number | null;
}

/** Each of the search's ADCIRC runs, with the built-in solver's run of the same track on the whole mesh. */
export function solverPairs(runs: Run[], setting: Pick<Setting, 'stillWaterM'>): SolverPair[] {
  const twinAt = runFinder(runs, 'builtin');
  const surgeM = (run?: Run): number | null => (run?.state === 'complete' ? surgeOf(run, setting) : null);
  return searchRuns(runs, 'adcirc').map((adcirc) => {
    const builtin = twinAt(adcirc.track);
    return { adcirc, builtin, adcircM: surgeM(adcirc), builtinM: surgeM(builtin) };
  });
}

/** Longitudes are within half a turn of the study's site, as its tracks' are. */
export function placesOfCoast({ site: centre, coast = [] }: Pick<Setting, 'site' | 'coast'>): LonLat[] {
  return coast.map(({ site }) => ({ lon: lonNear(site.lon, centre.lon), lat: site.lat }));
}
