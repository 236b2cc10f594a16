/** What takes energy out of the water, besides the relaxation and the lead of layout.ts. */
import { GRAVITY_MPS2 } from '../../geo/sphere.ts';
import { valueAt, type WaterPhysics } from '../model.ts';
import type { Layout } from './layout.ts';
import { stepAt } from './time-steps.ts';

/**
 * Cf at a node, with Manning's law taken at `depthM`. On the open boundary there is also the loss of one velocity
 * head across the cell: otherwise water would be drawn in already moving, for nothing, and such jets grow for ever.
 */
export function nodeFriction({ friction }: WaterPhysics, layout: Layout, place: number, depthM: number): number {
  const node = layout.nodes[place];
  const manning = (GRAVITY_MPS2 * valueAt(friction.manningN ?? 0, node) ** 2) / Math.cbrt(Math.max(depthM, 1));
  const entryLoss = layout.isOpen[place]
    ? Math.max(layout.stillDepthM[place], 0) / Math.sqrt(2 * layout.nodeAreaM2[place] || 1)
    : 0;
  return Math.max(valueAt(friction.coefficient, node), manning) + entryLoss;
}

/** An eddy viscosity of 0.07 m/s times the side: about ADCIRC's usual Smagorinsky term where the current varies by 1 m/s. */
const USUAL_MIXING_MPS = 0.4;
const [STRONG_CURRENT_MPS, USUAL_FRICTION] = [4, 0.0025];

/**
 * The rate at which a shallow triangle draws its nodes' velocities toward their mean. A forward step of advection
 * undoes a viscosity of u²Δt/2. Bottom friction makes up for that unless the triangle is only a few depths wide, and
 * there the mixing does.
 */
export function mixingPerS(layout: Layout, element: number, depthM: number): number {
  const sideM = Math.sqrt(2 * layout.areaM2[element]);
  const neededMps = (2.6 * STRONG_CURRENT_MPS ** 2 * stepAt(layout, layout.elementLevel[element])) / sideM;
  const fromFrictionMps = (4 * USUAL_FRICTION * STRONG_CURRENT_MPS * sideM) / Math.max(depthM + 5, 5);
  return Math.min(
    Math.max(USUAL_MIXING_MPS, neededMps - fromFrictionMps) / sideM,
    0.5 / stepAt(layout, layout.elementLevel[element]),
  );
}
