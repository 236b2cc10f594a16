/** Local time steps: each element steps at the longest of cycle, cycle / 2, cycle / 4, … that is stable for it. */

export interface TimeSteps {
  cyclesPerInterval: number;
  cycleS: number;
  /** How many times the cycle is halved, for each element and each node. A node follows its fastest element. */
  elementLevel: Uint8Array;
  nodeLevel: Uint8Array;
}

/** A triangle too small for the finest level is given extra inertia instead. */
const MAX_LEVEL = 7;
/** Longer cycles than this would make the program that lists their updates outgrow the mesh itself. */
export const MAX_MEAN_UPDATES = 10;

/** The most that extra inertia may add to the deep sea's, by area. Long waves then run slower by half as much. */
const INERTIA_BUDGET = 0.03;
const MAX_INERTIA = 3;

/**
 * Lets deep triangles that just miss a longer step take it, with the extra inertia that makes it stable, which leaves
 * volume and static slopes as they are. Small triangles in very deep water cost the most updates and cover the least
 * sea, so the budget goes to them first.
 */
export function lengthenDeepSteps(stableS: Float64Array, areaM2: Float64Array, intervalS: number): void {
  const longerS = stableS.map((stepS) => intervalS / 2 ** Math.floor(Math.log2(intervalS / stepS)));
  const addedM2 = areaM2.map((area, triangle) => area * ((longerS[triangle] / stableS[triangle]) ** 2 - 1));
  const candidates = new Int32Array(stableS.length)
    .map((_, triangle) => triangle)
    .filter((triangle) => longerS[triangle] <= intervalS && addedM2[triangle] <= (MAX_INERTIA - 1) * areaM2[triangle])
    .sort((a, b) => addedM2[a] * longerS[a] - addedM2[b] * longerS[b]);
  let budgetM2 = INERTIA_BUDGET * areaM2.reduce((sum, area) => sum + area, 0);
  for (const triangle of candidates) {
    budgetM2 -= addedM2[triangle];
    if (budgetM2 < 0) return;
    stableS[triangle] = longerS[triangle];
  }
}

export function stepAt({ cycleS }: TimeSteps, level: number): number {
  return cycleS / 2 ** level;
}

export function updatesPerCycle(levels: Uint8Array): number {
  return levels.reduce((sum, level) => sum + (1 << level), 0);
}

function nodeLevels(corners: Int32Array, elementLevel: Uint8Array, nodeCount: number): Uint8Array {
  const nodeLevel = new Uint8Array(nodeCount);
  for (let at = 0; at < corners.length; at++) {
    nodeLevel[corners[at]] = Math.max(nodeLevel[corners[at]], elementLevel[(at / 3) | 0]);
  }
  return nodeLevel;
}

/** Raises levels until the elements around each node are within one level of each other. */
function grade(corners: Int32Array, elementLevel: Uint8Array, nodeCount: number): Uint8Array {
  for (;;) {
    const nodeLevel = nodeLevels(corners, elementLevel, nodeCount);
    let raised = false;
    for (let at = 0; at < corners.length; at++) {
      const element = (at / 3) | 0;
      if (elementLevel[element] >= nodeLevel[corners[at]] - 1) continue;
      elementLevel[element] = nodeLevel[corners[at]] - 1;
      raised = true;
    }
    if (!raised) return nodeLevel;
  }
}

/** `corners` has three nodes for each element, and `stableS` each element's longest stable step. */
export function localTimeSteps(
  corners: Int32Array,
  stableS: Float64Array,
  nodeCount: number,
  intervalS: number,
): TimeSteps {
  for (let cyclesPerInterval = 1; ; cyclesPerInterval *= 2) {
    const cycleS = intervalS / cyclesPerInterval;
    const elementLevel = new Uint8Array(stableS.length).map((_, element) =>
      Math.min(MAX_LEVEL, Math.max(0, Math.ceil(Math.log2(cycleS / stableS[element])))),
    );
    if (updatesPerCycle(elementLevel) > MAX_MEAN_UPDATES * stableS.length) continue;
    const nodeLevel = grade(corners, elementLevel, nodeCount);
    return { cyclesPerInterval, cycleS, elementLevel, nodeLevel };
  }
}
