import { distanceM, type LonLat } from '../geo/sphere.ts';

/** A boundary through which water flows, or does not. Its type is ADCIRC's IBTYPE. */
export interface FlowBoundary {
  type: number;
  nodes: Int32Array;
  /** Present for weirs and levees, with a value for each node. */
  weir?: {
    crestM: Float64Array;
    supercritical: Float64Array;
    /** A levee's other side. An outer weir has none, and spills out of the mesh. */
    paired?: Int32Array;
    subcritical?: Float64Array;
    pipeHeightM?: Float64Array;
  };
}

/** A triangular mesh. Nodes are referred to by index; `ids` holds the labels that the user's file gives them. */
export interface Mesh {
  title: string;
  ids: Int32Array;
  lon: Float64Array;
  lat: Float64Array;
  /** Positive below the datum, negative on land. */
  depthM: Float64Array;
  /** Three node indices for each triangle. */
  triangles: Int32Array;
  /** Chains of nodes whose level is given. */
  open: Int32Array[];
  boundaries: FlowBoundary[];
  /** What the file lacked, in words for the user. */
  notes: string[];
}

export function nodeAt(mesh: Pick<Mesh, 'lon' | 'lat'>, node: number): LonLat {
  return { lon: mesh.lon[node], lat: mesh.lat[node] };
}

/** False where the coordinates cannot be degrees. A fort.14 does not say what they are. */
export function isGeographic(mesh: Mesh): boolean {
  return mesh.lon.every((lon) => Math.abs(lon) <= 360) && mesh.lat.every((lat) => Math.abs(lat) <= 90);
}

/** The nearest node that is `eligible`, or -1 where none is. */
export function nearestNode(mesh: Mesh, point: LonLat, eligible: (node: number) => boolean): number {
  let [nearest, leastM] = [-1, Infinity];
  for (let node = 0; node < mesh.lon.length; node++) {
    const awayM = eligible(node) ? distanceM(point, nodeAt(mesh, node)) : Infinity;
    if (awayM < leastM) [nearest, leastM] = [node, awayM];
  }
  return nearest;
}

/** Finds a node's index from its id, in constant time and with no table where the ids run 1, 2, 3, … */
export function nodeFinder(ids: Int32Array): (id: number) => number | undefined {
  if (ids.every((id, node) => id === node + 1)) return (id) => (id >= 1 && id <= ids.length ? id - 1 : undefined);
  const nodes = new Map<number, number>();
  for (let node = 0; node < ids.length; node++) nodes.set(ids[node], node);
  return (id) => nodes.get(id);
}
