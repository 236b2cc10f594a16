/** Changes in a fort.15 only what a storm run needs, and says what it changed. */
import type { LonLat } from '../../geo/sphere.ts';
import { DAY_S } from '../../geo/units.ts';
import { InputError } from '../../io/errors.ts';
import { LIMITS } from '../../io/limits.ts';
import type { WaterPhysics } from '../model.ts';
import { dragOf } from './deck-physics.ts';
import { COLD_START } from './forcing.ts';
import type { Entry, Fort15 } from './fort15.ts';
import { INITIAL_LEVEL } from './initial-level.ts';
import { readNamelist, withNamelist } from './namelists.ts';
import { EYE_GROUP } from './nws13.ts';

export interface DeckRun {
  nws: 12 | 13;
  endS: number;
  intervalS: number;
  /** A point just inside the mesh at the site, and how often its level is recorded. */
  station: LonLat;
  stationIntervalS: number;
  /** Further points, whose levels follow the site's in fort.61. */
  gauges?: LonLat[];
  /** The still water at the site, where it is not the deck's own. */
  stillWaterM?: number;
}

/** The site is listed twice, because padcirc writes no rows to a file that has only one station (src/globalio.F). */
export const SITE_STATIONS = 2;

export interface PatchedDeck {
  text: string;
  /** One line for each, such as "RNDAY: 2 → 7". */
  changes: string[];
}

/** Decks that need what Highwater does not have: other input files, or another program. */
export function requireRunnable(deck: Fort15): void {
  const reasons: [boolean, string][] = [
    [
      Math.abs(deck.value('NWS')) >= 100,
      'it couples waves or ice (NWS is 100 or more), which a storm of ours does not drive',
    ],
    [deck.value('NTIP') === 2, 'NTIP is 2, which needs a fort.24'],
    [(deck.entries.get('NFFR')?.values[0] ?? 1) <= 0, 'its rivers come from a fort.20'],
    [
      keepsRamp(deck) && spinUpS(deck) > LIMITS.spinUpDays * DAY_S,
      `its ramps (DRAMP) take more than the limit of ${LIMITS.spinUpDays} days to settle`,
    ],
  ];
  const reason = reasons.find(([applies]) => applies)?.[1];
  if (reason) throw new InputError(`${deck.name} cannot be run: ${reason}.`);
}

/** Tides and rivers keep the deck's own ramp, and the storm then carries one of its own. */
export function keepsRamp(deck: Fort15): boolean {
  return deck.hasTides || deck.riversFlow;
}

/** By when the deck's ramps are over. ADCIRC's is tanh(2t / DRAMP), which needs twice DRAMP to come within 0.1%. */
export function spinUpS(deck: Fort15): number {
  const [days, ...others] = (deck.entries.get('DRAMP') as Entry).values;
  const settlingDays = (others[1] ?? 0) + (others[7] ?? 0);
  return DAY_S * Math.max(1, deck.value('NRAMP') === 0 ? 0 : settlingDays + 2 * Math.max(days, ...others));
}

export function patchDeck(deck: Fort15, physics: WaterPhysics, run: DeckRun): PatchedDeck {
  const lines = deck.text.split('\n');
  const [changes, dropped] = [[] as string[], new Set<number>()];
  const entry = (name: string): Entry | undefined => deck.entries.get(name);
  const format = (name: string, values: number[]): string => `${values.join(' ').padEnd(32)} ! ${name}`;
  /** Rewrites an entry, or inserts it after the line of the entry named `after`. */
  const set = (name: string, values: number[], after?: string): void => {
    const old = entry(name);
    if (old?.values.join() === values.join()) return;
    changes.push(`${name}: ${old?.values.join(' ') ?? 'absent'} → ${values.join(' ')}`);
    if (old) lines[old.line - 1] = format(name, values);
    else lines[(entry(after as string) as Entry).line - 1] += `\n${format(name, values)}`;
  };
  /** Drops the lines between two entries. */
  const dropBetween = (first: string, next: string): void => {
    for (let line = (entry(first) as Entry).line; line < (entry(next) as Entry).line - 1; line++) dropped.add(line);
  };

  const stepS = Math.abs(deck.value('DT'));
  const days = Number(((run.endS + stepS / 2) / DAY_S).toFixed(8));
  const steps = Math.floor(run.endS / stepS);
  // NSCREEN = 0 would switch off ADCIRC's check for a blow-up, and its progress.
  set('NSCREEN', [Math.max(1, Math.min(500, Math.floor(steps / 100)))]);
  set('IHOT', [0]);
  if (run.stillWaterM !== undefined) {
    changes.push(`fort.13 ${INITIAL_LEVEL}: ${run.stillWaterM.toFixed(3)} at the site`);
    if (!deck.attributes.includes(INITIAL_LEVEL)) {
      set('NWP', [deck.attributes.length + 1]);
      lines[(entry('NWP') as Entry).line - 1] += `\n${INITIAL_LEVEL}`;
    }
  }
  set('NWS', [run.nws]);
  set('STATIM', [0]);
  set('REFTIM', [Number((deck.value('REFTIM') - deck.value('STATIM')).toFixed(8))]);
  // The storm takes the place of the deck's own winds, whatever their line held.
  if (entry('WTIMINC')) {
    dropBetween('WTIMINC', 'RNDAY');
    lines[(entry('WTIMINC') as Entry).line - 1] = format('WTIMINC', [run.intervalS]);
  }
  set('WTIMINC', [run.intervalS], 'REFTIM');
  set('RNDAY', [days]);
  if (!keepsRamp(deck)) {
    set('NRAMP', [1]);
    set('DRAMP', [physics.rampS / DAY_S || 1e-6]);
  }

  // The site's level, wind and pressure, and the peak field, in ASCII, which every build writes. Nothing else.
  const recording = [1, 0, Math.ceil(days) + 1, Math.max(1, Math.round(run.stationIntervalS / stepS))];
  const listed = ({ lon, lat }: LonLat, name: string): string => `\n${lon.toFixed(9)} ${lat.toFixed(9)} ! ${name}`;
  const station = listed(run.station, 'the site').repeat(SITE_STATIONS);
  const gauges = (run.gauges ?? []).map((gauge, at) => listed(gauge, `gauge ${at + 1}`));
  const hadWind = entry('NOUTM') !== undefined;
  const off = (name: string): number[] => [0, ...(entry(name)?.values.slice(1) ?? [0, 0, 0])];
  set('NOUTE', recording);
  set('NSTAE', [SITE_STATIONS + gauges.length]);
  lines[(entry('NSTAE') as Entry).line - 1] += station + gauges.join('');
  dropBetween('NSTAE', 'NOUTV');
  set('NOUTV', off('NOUTV'));
  set('NSTAV', [0]);
  dropBetween('NSTAV', hadWind ? 'NOUTM' : 'NOUTGE');
  set('NOUTM', recording, 'NSTAV');
  set('NSTAM', [SITE_STATIONS], 'NSTAV');
  lines[(entry(hadWind ? 'NSTAM' : 'NSTAV') as Entry).line - 1] += station;
  if (hadWind) dropBetween('NSTAM', 'NOUTGE');
  set('NOUTGE', [...recording.slice(0, 3), steps]);
  set('NOUTGV', off('NOUTGV'));
  set('NOUTGW', off('NOUTGW'), 'NOUTGV');
  set('NFREQ', [0]);
  dropBetween('NFREQ', 'THAS');
  set('NHASE', [0, 0, 0, 0]);
  set('NHSTAR', [0, (entry('NHSTAR') as Entry).values[1]]);

  let text = lines.filter((_, line) => !dropped.has(line)).join('\n');
  const setKeys = (group: string, values: Record<string, string | false>): void => {
    const old = readNamelist(text, group);
    const changed = Object.entries(values).filter(
      (pair): pair is [string, string] => pair[1] !== false && old.get(pair[0].toLowerCase()) !== pair[1],
    );
    for (const [key, value] of changed)
      changes.push(`&${group} ${key}: ${old.get(key.toLowerCase()) ?? 'absent'} → ${value}`);
    if (changed.length > 0) text = withNamelist(text, group, Object.fromEntries(changed));
  };
  const own = dragOf(deck);
  setKeys('metControl', {
    DragLawString: physics.drag !== own.drag && `'${physics.drag}'`,
    WindDragLimit: physics.drag === 'garratt' && physics.dragLimit !== own.dragLimit && String(physics.dragLimit),
    invertedBarometerOnElevationBoundary:
      physics.inverseBarometer !== own.inverseBarometer && (physics.inverseBarometer ? 'T' : 'F'),
    // A deck made for NWS = 13 may hold a density that had no effect there.
    rhoAir: run.nws === 12 && readNamelist(text, 'metControl').has('rhoair') && String(physics.airDensityKgM3),
  });
  if (run.nws === 13) {
    const given = readNamelist(text, 'owiWindNetcdf');
    setKeys('owiWindNetcdf', {
      NWS13ColdStartString: `'${COLD_START.toISOString().slice(0, 19).replace(/[-:]/g, '').replace('T', '.')}'`,
      NWS13GroupForPowell: `'${EYE_GROUP}'`,
      NWS13File: given.has('nws13file') && "'fort.22.nc'",
      NWS13WindMultiplier: given.has('nws13windmultiplier') && "'1.0'",
    });
  }
  // Above WarnElev, ADCIRC prints a warning at every step in place of its progress.
  setKeys('WarnElevControl', { WarnElev: '60.0', ErrorElev: '100.0' });
  return { text: `${text.trimEnd()}\n`, changes };
}
