/** For each node, the places in a list of elements' corners that name it: `corner[first[node]]` up to the next node's. */
export interface Incidence {
  first: Int32Array;
  corner: Int32Array;
}

/** A counting sort. It serves any list of small whole numbers, and keeps equal ones in their order. */
export function incidence(corners: ArrayLike<number>, nodeCount: number): Incidence {
  const first = new Int32Array(nodeCount + 1);
  for (let at = 0; at < corners.length; at++) first[corners[at] + 1]++;
  for (let node = 0; node < nodeCount; node++) first[node + 1] += first[node];
  const next = first.slice(0, nodeCount);
  const corner = new Int32Array(corners.length);
  for (let at = 0; at < corners.length; at++) corner[next[corners[at]]++] = at;
  return { first, corner };
}
