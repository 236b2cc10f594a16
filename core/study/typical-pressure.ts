/** Which central pressures are usual near a site, and which the wind models know nothing of. */
import type { LonLat } from '../geo/sphere.ts';
import { rankedAt, type TypicalPressure } from '../schema/ensemble.ts';
import { type BestTrack, type Fix, isHurricane } from '../winds/best-track.ts';
import { deficitHpa } from '../winds/formulas.ts';
import { type Features, featuresAlong, type WindModel } from '../winds/model.ts';
import { stormsNear } from '../winds/near.ts';

/** The reach is widened until it holds enough storms. */
const [REACHES_KM, ENOUGH_STORMS] = [[200, 400, 800], 5];

/** By default from the bundled tracks. Undefined where hardly a hurricane has come. */
export function typicalPressure(site: LonLat, tracks?: BestTrack[]): TypicalPressure | undefined {
  for (const reachKm of REACHES_KM) {
    const pressuresHpa = stormsNear(site, reachKm, tracks)
      .flatMap(({ strongest }) => (strongest && isHurricane(strongest.vmaxMps) ? (strongest.centralHpa ?? []) : []))
      .map(Math.round)
      .sort((a, b) => a - b);
    if (pressuresHpa.length < ENOUGH_STORMS) continue;
    const centralHpa = rankedAt(pressuresHpa, 0.5);
    return {
      centralHpa,
      basis: `${centralHpa} hPa is the median of the ${pressuresHpa.length} past storms that had hurricane force within ${reachKm} km, each at its strongest there. The deepest had ${pressuresHpa[0]} hPa.`,
    };
  }
}

/**
 * Past the last pressure that a forest was trained on, its α is the same however much further the pressure goes. That
 * tells of any forest, whatever its data were.
 */
export function trainingNotes(model: WindModel, fixes: Fix[]): string[] {
  const alphas = (features: Features): number[] => {
    const vmMps = model.vmMps(features);
    return [0.1, 0.3, 0.5, 0.7, 0.9].map((share) => vmMps(share) / Math.sqrt(deficitHpa(features)));
  };
  const deepest = featuresAlong(fixes).reduce((least, each) => (each.centralHpa < least.centralHpa ? each : least));
  const own = alphas(deepest);
  const isPast = [800, 1030].some((centralHpa) =>
    alphas({ ...deepest, centralHpa }).every((alpha, at) => Math.abs(alpha / own[at] - 1) < 1e-9),
  );
  return isPast
    ? [
        `${deepest.centralHpa} hPa is at or past the edge of what the forest for Vm was trained on, so these winds are extrapolated.`,
      ]
    : [];
}
