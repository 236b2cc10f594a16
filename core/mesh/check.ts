/** What an engineer wants to know of a mesh before trusting it. */
import { extent } from '../geo/units.ts';
import { InputError } from '../io/errors.ts';
import { type BoundaryKind, boundaryKind } from './boundary-types.ts';
import { courantLengthM, meanOver, sidesOf, signedAreaM2, smallestAngleDeg, stableStepS } from './geometry.ts';
import { isGeographic, type Mesh } from './mesh.ts';
import { edgeTwins, lastCorner, pieces } from './topology.ts';

export interface MeshFault {
  /** A study refuses a mesh with a fatal fault. */
  fatal: boolean;
  message: string;
}

interface Spread {
  min: number;
  median: number;
  max: number;
}

export interface MeshCheck {
  title: string;
  nodes: number;
  elements: number;
  coordinates: 'degrees' | 'projected';
  x: { min: number; max: number };
  y: { min: number; max: number };
  depthM: { min: number; max: number };
  nodesAboveDatum: number;
  /** The side of an equilateral triangle of the same area. A projected mesh is taken to be in metres. */
  sizeM: Spread;
  smallestAngleDeg: Spread;
  elementsUnder20Deg: number;
  /** The longest explicit step that each element allows. */
  stableStepS: Spread;
  boundaries: { kind: BoundaryKind | 'open sea'; type?: number; segments: number; nodes: number }[];
  faults: MeshFault[];
}

/** The median is that of an even sample of at most 100,000 values. */
function spread(values: Float32Array): Spread {
  const stride = Math.ceil(values.length / 100_000);
  const sample = values.filter((_, at) => at % stride === 0).sort();
  return { ...extent(values), median: sample[sample.length >> 1] };
}

function findFaults(mesh: Mesh, geographic: boolean): MeshFault[] {
  const { ids, triangles, depthM } = mesh;
  const faults: MeshFault[] = [];
  const report = (
    fatal: boolean,
    count: number,
    fault: (index: number) => unknown,
    what: string,
    name: (index: number) => string,
  ): void => {
    let [found, first] = [0, -1];
    for (let index = count - 1; index >= 0; index--) if (fault(index)) [found, first] = [found + 1, index];
    if (found > 0) faults.push({ fatal, message: `${what}: ${found}, the first ${name(first)}.` });
  };
  const atNode = (node: number): string => `at node ${ids[node]}`;
  const atElement = (element: number): string =>
    `with nodes ${Array.from(triangles.subarray(3 * element, 3 * element + 3), (node) => ids[node]).join(', ')}`;

  if (!geographic)
    faults.push({
      fatal: true,
      message: 'The coordinates are not longitude and latitude. A study needs a mesh in degrees.',
    });
  if (extent(depthM).max <= 0)
    faults.push({ fatal: true, message: 'No node is under water. Depths in a fort.14 are positive down.' });
  report(
    true,
    ids.length,
    (node) => depthM[node] > 11_500 || depthM[node] < -9000,
    'Depths beyond any on Earth (a no-data value, or feet?)',
    atNode,
  );

  const elements = triangles.length / 3;
  const winding = new Int8Array(elements).map((_, element) => {
    const sides = sidesOf(mesh, element, geographic);
    return smallestAngleDeg(sides) > 1e-3 ? Math.sign(signedAreaM2(sides)) : 0;
  });
  const twins = edgeTwins(triangles, ids.length);
  // Neighbours lie on opposite sides of their edge when, once wound alike, they run along it in opposite ways.
  const overlaps = (edge: number): boolean =>
    twins[edge] >= 0 &&
    (twins[twins[edge]] !== edge ||
      winding[Math.floor(edge / 3)] * winding[Math.floor(twins[edge] / 3)] ===
        (triangles[edge] === triangles[twins[edge]] ? 1 : -1));
  report(true, elements, (element) => winding[element] === 0, 'Elements with no area', atElement);
  report(
    true,
    elements,
    (element) => overlaps(3 * element) || overlaps(3 * element + 1) || overlaps(3 * element + 2),
    'Elements that overlap a neighbour',
    atElement,
  );
  report(
    false,
    elements,
    (element) => winding[element] < 0,
    'Clockwise elements, which both solvers turn over',
    atElement,
  );

  const [used, rimEdges, listed] = [0, 1, 2].map(() => new Uint8Array(ids.length));
  triangles.forEach((node, corner) => {
    used[node] = 1;
    rimEdges[node] += Number(twins[corner] < 0) + Number(twins[lastCorner(corner)] < 0);
  });
  for (const nodes of [...mesh.open, ...mesh.boundaries.flatMap(({ nodes, weir }) => [nodes, weir?.paired ?? []])]) {
    for (const node of nodes) listed[node] = 1;
  }
  report(false, ids.length, (node) => !used[node], 'Nodes in no element', atNode);
  report(false, ids.length, (node) => rimEdges[node] > 2, 'Nodes where the edge of the mesh touches itself', atNode);
  report(
    false,
    ids.length,
    (node) => listed[node] && !rimEdges[node],
    'Boundary nodes that are not on the edge of the mesh',
    atNode,
  );
  report(
    false,
    ids.length,
    (node) => rimEdges[node] && !listed[node],
    'Edge nodes in no boundary, which act as walls',
    atNode,
  );
  const parts = pieces(twins, () => true).sizes.length;
  if (parts > 1 && !mesh.boundaries.some(({ weir }) => weir?.paired))
    faults.push({ fatal: false, message: `The mesh is in ${parts} separate pieces.` });
  return [...faults, ...mesh.notes.map((message) => ({ fatal: false, message }))];
}

export function checkMesh(mesh: Mesh): MeshCheck {
  const geographic = isGeographic(mesh);
  const elements = mesh.triangles.length / 3;
  const [sizeM, angleDeg, stepS] = [0, 1, 2].map(() => new Float32Array(elements));
  for (let element = 0; element < elements; element++) {
    const sides = sidesOf(mesh, element, geographic);
    sizeM[element] = Math.sqrt((4 * Math.abs(signedAreaM2(sides))) / Math.sqrt(3));
    angleDeg[element] = smallestAngleDeg(sides);
    stepS[element] = stableStepS(courantLengthM(sides), meanOver(mesh, element, mesh.depthM));
  }
  const tally = (chains: Int32Array[]): { segments: number; nodes: number } => ({
    segments: chains.length,
    nodes: chains.reduce((sum, nodes) => sum + nodes.length, 0),
  });
  const types = [...Map.groupBy(mesh.boundaries, ({ type }) => type)].sort(([a], [b]) => a - b);
  return {
    title: mesh.title,
    nodes: mesh.ids.length,
    elements,
    coordinates: geographic ? 'degrees' : 'projected',
    x: extent(mesh.lon),
    y: extent(mesh.lat),
    depthM: extent(mesh.depthM),
    nodesAboveDatum: mesh.depthM.reduce((count, depthM) => count + Number(depthM < 0), 0),
    sizeM: spread(sizeM),
    smallestAngleDeg: spread(angleDeg),
    elementsUnder20Deg: angleDeg.reduce((count, angle) => count + Number(angle < 20), 0),
    stableStepS: spread(stepS),
    boundaries: [
      { kind: 'open sea', ...tally(mesh.open) },
      ...types.map(([type, found]) => ({
        kind: boundaryKind(type) as BoundaryKind,
        type,
        ...tally(found.map(({ nodes }) => nodes)),
      })),
    ],
    faults: findFaults(mesh, geographic),
  };
}

/** Returns the mesh, or refuses it for its first fatal fault. */
export function requireUsable(name: string, mesh: Mesh): Mesh {
  const fault = findFaults(mesh, isGeographic(mesh)).find(({ fatal }) => fatal);
  if (fault) throw new InputError(`${name}: ${fault.message}`);
  return mesh;
}
