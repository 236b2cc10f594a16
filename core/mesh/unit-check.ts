/** A fort.14 does not state its unit, but the real sea's depths can tell feet from metres. */
import { METRES_PER_UNIT } from '../geo/units.ts';
import { InputError } from '../io/errors.ts';
import { type Mesh, nodeAt } from './mesh.ts';
import { bundledDepths } from './relief/bundled.ts';

/** The bundled relief is too coarse to judge shallower water. */
const LEAST_DEPTH_M = 15;
const [FEWEST_NODES, MOST_NODES] = [50, 5000];

/** Refuses a mesh most of whose depths match the sea's in the other unit. One that matches in neither is the user's own affair. */
export function requireRightUnit(name: string, mesh: Mesh, unit: 'm' | 'ft'): void {
  const [seaM, other] = [bundledDepths(), unit === 'm' ? 'ft' : 'm'] as const;
  const ratios: number[] = [];
  for (let node = 0; node < mesh.ids.length; node += Math.ceil(mesh.ids.length / MOST_NODES)) {
    const depthM = seaM(nodeAt(mesh, node));
    if (depthM > LEAST_DEPTH_M) ratios.push(mesh.depthM[node] / depthM);
  }
  const inOther = ratios.filter(
    (ratio) => Math.abs((ratio * METRES_PER_UNIT[other]) / METRES_PER_UNIT[unit] - 1) < 0.25,
  );
  if (ratios.length < FEWEST_NODES || inOther.length < 0.6 * ratios.length) return;
  const words = { m: 'metres', ft: 'feet' };
  throw new InputError(
    `${name} was read in ${words[unit]}, but its depths match the sea's in ${words[other]}. Set its unit to ${other} with --unit or mesh.unit.`,
  );
}
