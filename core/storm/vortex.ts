/** From a gradient wind to what the sea feels: the surface wind, its inflow, and the pressure that balances it. */
import { balanceIntegrals, isothermalDeficitPa } from './balance.ts';
import type { GradientProfile } from './cle15.ts';
import { PROFILE_RADII_M, type RadialProfile } from './storm.ts';

export interface SurfaceLayer {
  /** The 10-minute mean wind at 10 m, over the gradient wind. */
  windReduction: number;
  inflow: boolean;
  pressure: 'constant-density' | 'isothermal';
  ambientPa: number;
}

export interface Vortex {
  rMaxM: number;
  peakSurfaceWindMps: number;
  ambientPa: number;
  /** The surface profile with the wind scaled by `strength`, and the pressure in balance with that wind. */
  profile(strength: number): RadialProfile;
  /** With the strongest gradient wind less by this much. */
  weakened(byMps: number): Vortex;
}

const AIR_DENSITY_KGM3 = { 'constant-density': 1.225, isothermal: 1.15 };
/** Outside Rmax, the background wind fades in step with the vortex's own once that is under gale force. */
export const GALE_MPS = 17.5;
export const HURRICANE_MPS = 33;
/** The 10-minute mean wind over the 1-minute mean. */
export const TEN_MINUTE_SHARE = 0.893;

/** Phadke et al. (2003): 10° at the centre, 20° at Rmax, 25° from 1.2 Rmax. */
function phadkeInflowDeg(radiusOverRMax: number): number {
  return radiusOverRMax < 1 ? 10 + 10 * radiusOverRMax : Math.min(25, 20 + 25 * (radiusOverRMax - 1));
}

/** With I = ∫ (V²/r + fV) dr from r outward, p = p₀ − ρI at constant density and p₀ exp(−ρ₀I / p₀) if isothermal. */
export function surfaceVortex(gradient: GradientProfile, layer: SurfaceLayer): Vortex {
  const { rMaxM } = gradient;
  const { ambientPa } = layer;
  const fullWindMps = PROFILE_RADII_M.map((r) => layer.windReduction * gradient.windMps(r));
  const peakSurfaceWindMps = layer.windReduction * gradient.windMps(rMaxM);
  const inflowDeg = PROFILE_RADII_M.map((r) => (layer.inflow ? phadkeInflowDeg(r / rMaxM) : 0));
  const { centrifugal, coriolis } = balanceIntegrals(gradient, PROFILE_RADII_M);

  const scaled = (strength: number): RadialProfile => {
    // A decaying storm has one of these to each frame, so the three tables share one allocation and one loop.
    const rows = PROFILE_RADII_M.length;
    const tables = new Float64Array(3 * rows);
    const [windMps, backgroundShare, deficitPa] = [0, 1, 2].map((at) => tables.subarray(at * rows, (at + 1) * rows));
    const fadeBelowMps = Math.min(GALE_MPS, strength * peakSurfaceWindMps);
    const [densityKgM3, isIsothermal] = [AIR_DENSITY_KGM3[layer.pressure], layer.pressure === 'isothermal'];
    for (let row = 0; row < rows; row++) {
      windMps[row] = strength * fullWindMps[row];
      backgroundShare[row] = PROFILE_RADII_M[row] < rMaxM ? 1 : Math.min(1, windMps[row] / fadeBelowMps);
      const dropPa = densityKgM3 * strength * (strength * centrifugal[row] + coriolis[row]);
      deficitPa[row] = isIsothermal ? isothermalDeficitPa(dropPa, ambientPa) : dropPa;
    }
    return { windMps, inflowDeg, backgroundShare, deficitPa };
  };
  const full = scaled(1);
  return {
    rMaxM,
    peakSurfaceWindMps,
    ambientPa,
    profile: (strength) => (strength === 1 ? full : scaled(strength)),
    weakened: (byMps) => surfaceVortex(gradient.weakened(byMps), layer),
  };
}
