/** How triangles join. An edge is named by the corner that it leaves: its index in the list of triangles' nodes. */
import { incidence } from './incidence.ts';
import type { FlowBoundary, Mesh } from './mesh.ts';

export const nextCorner = (corner: number): number => (corner % 3 === 2 ? corner - 2 : corner + 1);
export const lastCorner = (corner: number): number => (corner % 3 === 0 ? corner + 2 : corner - 1);

/** For each edge, the same edge in the next triangle, or -1 on the rim. Triangles may be wound either way. */
export function edgeTwins(triangles: Int32Array, nodeCount: number): Int32Array {
  const lower = triangles.map((node, corner) => Math.min(node, triangles[nextCorner(corner)]));
  const { first, corner: edges } = incidence(lower, nodeCount);
  const twins = new Int32Array(triangles.length).fill(-1);
  const seen = new Int32Array(nodeCount).fill(-1);
  for (let node = 0; node < nodeCount; node++) {
    for (let at = first[node]; at < first[node + 1]; at++) {
      const edge = edges[at];
      const other = triangles[edge] + triangles[nextCorner(edge)] - node;
      const earlier = seen[other];
      if (earlier >= 0 && lower[earlier] === node) [twins[edge], twins[earlier]] = [earlier, edge];
      else seen[other] = edge;
    }
  }
  return twins;
}

/** Numbers the pieces into which the chosen triangles fall, joined by edges. The others get -1. */
export function pieces(
  twins: Int32Array,
  chosen: (triangle: number) => unknown,
): { pieceOf: Int32Array; sizes: number[] } {
  const pieceOf = new Int32Array(twins.length / 3).fill(-1);
  const sizes: number[] = [];
  const queue = new Int32Array(pieceOf.length);
  for (let seed = 0; seed < pieceOf.length; seed++) {
    if (pieceOf[seed] >= 0 || !chosen(seed)) continue;
    let size = 0;
    queue[size++] = seed;
    pieceOf[seed] = sizes.length;
    for (let at = 0; at < size; at++) {
      for (let edge = 3 * queue[at]; edge < 3 * queue[at] + 3; edge++) {
        const next = Math.floor(twins[edge] / 3);
        if (next < 0 || pieceOf[next] >= 0 || !chosen(next)) continue;
        pieceOf[next] = sizes.length;
        queue[size++] = next;
      }
    }
    sizes.push(size);
  }
  return { pieceOf, sizes };
}

/** The chosen triangles as a mesh of their own, with no boundaries yet, and the node that each of its nodes was. */
export function subMesh(
  mesh: Mesh,
  chosen: (triangle: number) => unknown,
): { mesh: Mesh; nodes: Int32Array; indexOf: Int32Array } {
  const corners = mesh.triangles.filter((_, corner) => chosen(Math.floor(corner / 3)));
  const indexOf = new Int32Array(mesh.ids.length).fill(-1);
  for (const node of corners) indexOf[node] = 0;
  const nodes = indexOf.map((_, node) => node).filter((node) => indexOf[node] === 0);
  nodes.forEach((node, index) => {
    indexOf[node] = index;
  });
  const [lon, lat, depthM] = [mesh.lon, mesh.lat, mesh.depthM].map((values) =>
    Float64Array.from(nodes, (node) => values[node]),
  );
  const [ids, triangles] = [nodes.map((node) => mesh.ids[node]), corners.map((node) => indexOf[node])];
  return { mesh: { ...mesh, ids, lon, lat, depthM, triangles, open: [], boundaries: [] }, nodes, indexOf };
}

const [MAINLAND, ISLAND] = [20, 21];

/**
 * Cuts the rim of a mesh into open and land boundaries as ADCIRC wants them: the outer rim anticlockwise, then the
 * islands clockwise and closed. Triangles must be anticlockwise, and no node may be on the rim twice.
 */
export function traceBoundaries(mesh: Mesh, isOpen: (node: number) => boolean): Pick<Mesh, 'open' | 'boundaries'> {
  const { triangles, lon, lat } = mesh;
  const next = new Map<number, number>();
  edgeTwins(triangles, lon.length).forEach((twin, edge) => {
    if (twin < 0) next.set(triangles[edge], triangles[nextCorner(edge)]);
  });
  const open: Int32Array[] = [];
  const [mainland, islands]: FlowBoundary[][] = [[], []];
  for (const [start] of next) {
    const loop: number[] = [];
    for (let node = start; next.has(node); next.delete(loop[loop.length - 1])) {
      loop.push(node);
      node = next.get(node) as number;
    }
    const at = (index: number): number => loop[index % loop.length];
    const twiceArea = loop.reduce(
      (sum, node, index) => sum + (lon[node] - lon[at(index + 1)]) * (lat[node] + lat[at(index + 1)]),
      0,
    );
    if (twiceArea < 0) {
      islands.push({ type: ISLAND, nodes: Int32Array.from([...loop, start]) });
      continue;
    }
    const opens = (index: number): boolean => isOpen(at(index)) && isOpen(at(index + 1));
    const turns = loop.flatMap((_, index) => (opens(index) !== opens(index + loop.length - 1) ? [index] : []));
    (turns.length > 0 ? turns : [0]).forEach((from, turn, all) => {
      const length = (all[turn + 1] ?? all[0] + loop.length) - from + 1;
      const nodes = Int32Array.from({ length }, (_, step) => at(from + step));
      if (opens(from)) open.push(turns.length > 0 ? nodes : nodes.slice(0, -1));
      else mainland.push({ type: MAINLAND, nodes });
    });
  }
  return { open, boundaries: [...mainland, ...islands] };
}
