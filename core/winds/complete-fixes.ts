/** Gives every fix of a best track the wind, pressure and size that a vortex needs, and marks what was not recorded. */
import { coriolisPerS, distanceM } from '../geo/sphere.ts';
import { clamp } from '../geo/units.ts';
import { linearThrough } from '../stats/interpolate.ts';
import { mean } from '../stats/summary.ts';
import { type Fix, HOUR_MS } from './best-track.ts';
import type { Features } from './features.ts';
import { RM_FORMULAS, VM_FORMULAS } from './formulas.ts';

export type Estimable = 'vmaxMps' | 'centralHpa' | 'rMaxKm';

export interface WholeFix extends Fix {
  vmaxMps: number;
  centralHpa: number;
  rMaxKm: number;
  /** How each value that the file lacks was got, in words. */
  estimates: Partial<Record<Estimable, string>>;
}

export interface SkippedFix {
  timeMs: number;
  cause: string;
}

/** A value is interpolated between two that were recorded at most this far apart. */
export const LONGEST_GAP_MS = 24 * HOUR_MS;
/** A recorded radius is the furthest in its quadrant, and the mean there is this much of it (DeMaria et al. 2009). */
export const MEAN_OF_FURTHEST = 0.85;
const FASTEST_MPS = 50;
const POSSIBLE: Record<Estimable, [number, number]> = { vmaxMps: [2, 105], centralHpa: [850, 1030], rMaxKm: [2, 800] };
const BETWEEN = 'interpolation between its neighbours';

/** Atkinson and Holliday (1977): Vm = 3.4 (1010 − Pc)^0.644, and its inverse. It reads no other feature. */
const windOfPressure = (centralHpa: number): number =>
  VM_FORMULAS['Atkinson and Holliday 1977']({ centralHpa } as Features);
const pressureOfWind = (vmaxMps: number): number => 1010 - (vmaxMps / 3.4) ** (1 / 0.644);

/** Chavas and Knaff (2022), from the angular momentum that is lost inside the gale radius; or else Willoughby and Rahn. */
function estimatedRMax({ lat, radiiKm }: Fix, vmaxMps: number): [km: number, source: string] {
  const galesKm = radiiKm?.[34]?.filter((km) => km > 0) ?? [];
  if (galesKm.length < 3 || vmaxMps < 33)
    return [
      RM_FORMULAS['Willoughby and Rahn 2004']({ latDeg: lat } as Features, vmaxMps),
      'Willoughby and Rahn (2004)',
    ];
  const [f, galeM, excessMps] = [Math.abs(coriolisPerS(lat)), 1000 * MEAN_OF_FURTHEST * mean(galesKm), vmaxMps - 17.5];
  const kept = 0.699 * Math.exp(-0.00618 * excessMps - 0.0021 * excessMps * 0.5 * f * galeM);
  const momentum = kept * galeM * (17.5 + 0.5 * f * galeM);
  const rMaxM = (2 * momentum) / (vmaxMps + Math.sqrt(vmaxMps ** 2 + 2 * f * momentum));
  return [clamp(rMaxM / 1000, ...POSSIBLE.rMaxKm), 'Chavas and Knaff (2022)'];
}

/** The nearest fixes on both sides that pass the test, from this one outward, unless they are over a day apart. */
export function sidesOf<Each extends { timeMs: number }>(
  fixes: Each[],
  at: number,
  has: (fix: Each) => unknown,
): Each[] {
  const sides = [-1, 1].flatMap((step) => {
    for (let near = at; Math.abs(fixes[near]?.timeMs - fixes[at].timeMs) <= LONGEST_GAP_MS; near += step)
      if (has(fixes[near])) return [fixes[near]];
    return [];
  });
  return sides.length === 2 && sides[1].timeMs - sides[0].timeMs <= LONGEST_GAP_MS ? sides : [];
}

/** The fix's own value, or one from the nearest fixes on both sides that have it. */
function valueNear(fixes: Fix[], at: number, key: Estimable): number | undefined {
  const sides = sidesOf(fixes, at, (fix) => fix[key] !== undefined);
  if (sides.length === 0) return undefined;
  const [timesMs, values] = [sides.map(({ timeMs }) => timeMs), sides.map((fix) => fix[key] as number)];
  return fixes[at][key] ?? linearThrough(timesMs, values)(fixes[at].timeMs);
}

function nonsenseIn(fix: Fix, at: number, fixes: Fix[]): string | undefined {
  const isLeap = (a?: Fix, b?: Fix): boolean =>
    Boolean(a && b && distanceM(a, b) > 50_000 + (FASTEST_MPS * Math.abs(a.timeMs - b.timeMs)) / 1000);
  const neighbours = [fixes[at - 1], fixes[at + 1]].filter(Boolean);
  const isEndBesideLeap = neighbours.length === 1 && isLeap(neighbours[0], fixes[at === 0 ? 2 : at - 2]);
  if (neighbours.length > 0 && neighbours.every((other) => isLeap(fix, other)) && !isEndBesideLeap)
    return 'no storm moves so fast to or from its position';
  const isOutside = (key: Estimable): boolean =>
    fix[key] !== undefined && fix[key] !== clamp(fix[key], ...POSSIBLE[key]);
  if (isOutside('vmaxMps')) return 'its wind is impossible';
  if (isOutside('centralHpa')) return 'its pressure is impossible';
  if (isOutside('rMaxKm')) return 'its radius of maximum wind is impossible';
  if (fix.vmaxMps && fix.centralHpa && Math.abs(fix.vmaxMps - windOfPressure(fix.centralHpa)) > 35)
    return 'its wind and pressure contradict each other';
}

export function completeFixes(recorded: Fix[]): { fixes: WholeFix[]; skipped: SkippedFix[] } {
  const skipped: SkippedFix[] = [];
  const sound = recorded.filter((fix, at) => {
    const cause = nonsenseIn(fix, at, recorded);
    if (cause) skipped.push({ timeMs: fix.timeMs, cause });
    return !cause;
  });
  const fixes = sound.flatMap((fix, at): WholeFix[] => {
    const [windMps, pressureHpa, radiusKm] = (['vmaxMps', 'centralHpa', 'rMaxKm'] as const).map((key) =>
      valueNear(sound, at, key),
    );
    if (windMps === undefined && pressureHpa === undefined) {
      skipped.push({ timeMs: fix.timeMs, cause: 'it has neither wind nor pressure' });
      return [];
    }
    const vmaxMps = windMps ?? windOfPressure(pressureHpa as number);
    const [rMaxKm, sizeSource] = radiusKm === undefined ? estimatedRMax(fix, vmaxMps) : [radiusKm, BETWEEN];
    const sourceOf = (near?: number): string => (near === undefined ? 'Atkinson and Holliday (1977)' : BETWEEN);
    const estimates = {
      ...(fix.vmaxMps === undefined && { vmaxMps: sourceOf(windMps) }),
      ...(fix.centralHpa === undefined && { centralHpa: sourceOf(pressureHpa) }),
      ...(fix.rMaxKm === undefined && { rMaxKm: sizeSource }),
    };
    return [{ ...fix, vmaxMps, centralHpa: pressureHpa ?? pressureOfWind(vmaxMps), rMaxKm, estimates }];
  });
  return { fixes, skipped };
}
