/** Which of ADCIRC's boundary types the built-in solver models. */
import { InputError } from '../../io/errors.ts';
import { boundaryKind } from '../../mesh/boundary-types.ts';
import type { FlowBoundary, Mesh } from '../../mesh/mesh.ts';

/** Meshes switch a pipe off by putting it out of the water's reach, usually at 100 m. */
const UNREACHABLE_PIPE_M = 50;

function verdict({ type, weir }: FlowBoundary, riversFlow: boolean): { refusal?: string; note?: string } {
  const name = `Boundary type ${type} (${boundaryKind(type)})`;
  switch (boundaryKind(type)) {
    case 'radiation':
    case 'periodic':
      return { refusal: `${name} lets water through in a way that the built-in solver does not model.` };
    case 'given flow':
      return riversFlow
        ? { refusal: `${name} carries a flow in this fort.15, which the built-in solver does not model.` }
        : { note: `${name} is given no flow, so it is a wall.` };
    case 'levee with pipes':
      return weir?.pipeHeightM?.some((heightM) => heightM < UNREACHABLE_PIPE_M)
        ? { refusal: `${name} has pipes that water can reach, which the built-in solver does not model.` }
        : { note: `${name} has no pipe that water can reach, so it is a plain levee.` };
    default:
      return type === 64
        ? { note: `${name} stays a weir when it is drowned, where ADCIRC would join its two sides.` }
        : {};
  }
}

/**
 * Returns a note for each type that is modelled more simply. A mesh whose answer would be wrong is refused, unless the
 * built-in solver only guides ADCIRC.
 */
export function vetBoundaries(name: string, mesh: Mesh, riversFlow: boolean, onlyGuides = false): string[] {
  const verdicts = mesh.boundaries.map((boundary) => verdict(boundary, riversFlow));
  const refusal = verdicts.find((found) => found.refusal)?.refusal;
  if (refusal && !onlyGuides)
    throw new InputError(`${name}: ${refusal} Treating it as a wall would change the answer. Use --solver adcirc.`);
  return [...new Set(verdicts.flatMap(({ note, refusal }) => note ?? refusal ?? []))];
}
