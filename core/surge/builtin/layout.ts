/** The mesh as the kernel steps it: renumbered, split into shallow and deep water, with a time step for each element. */
import { courantLengthM, meanOver, sidesOf, signedAreaM2, stableStepS } from '../../mesh/geometry.ts';
import { incidence } from '../../mesh/incidence.ts';
import { distancesToSitesM, type SurgeProblem, valueAt } from '../model.ts';
import { type Ordering, spatialOrdering } from './ordering.ts';
import { lengthenDeepSteps, localTimeSteps, type TimeSteps } from './time-steps.ts';
import { type Weir, weirsOf } from './weirs.ts';

/** A shallow node has only shallow triangles, a deep node only deep ones, and a fringe node both. */
export const [SHALLOW, FRINGE, DEEP] = [0, 1, 2];

/** Nodes are named by their place in the ordering. Elements are the shallow triangles, the deep ones, then the weirs. */
export interface Layout extends Ordering, TimeSteps {
  shallowCount: number;
  weirs: Weir[];
  /** Three places for each element. A weir names its front, then its back twice. */
  corners: Int32Array;
  /** For each triangle. */
  areaM2: Float64Array;
  /** How far a wave may travel in a step without extra inertia. */
  courantLengthM: Float64Array;
  /** For each node. Its area is a third of its triangles'. */
  nodeAreaM2: Float64Array;
  nodeKind: Uint8Array;
  lead: Float64Array;
  isOpen: Uint8Array;
  /** Beyond a storm's reach of the site. */
  isFar: Uint8Array;
  stillDepthM: Float64Array;
}

/**
 * A triangle is deep where all its corners are. No storm draws the sea down nearly this far. The shallow form follows
 * ADCIRC more closely on the outer shelf, which is worth its cost only within the storm's reach of the site.
 */
const [DEEP_M, FAR_DEEP_M, FAR_M] = [100, 40, 700_000];
/**
 * Nodes' heads lead their levels, which damps the shortest waves (Skamarock and Klemp 1992). Where two time steps
 * meet, waves that the longer one samples twice a period would otherwise grow, so the lead is longer there.
 */
const [LEAD, SEAM_LEAD] = [0.04, 0.3];
const SAFETY = 0.97;
const COURANT_NUMBER = SAFETY / Math.sqrt(1 + 2 * LEAD);
/** Near the site, steps leave room for any surge, so that no extra inertia touches the answer. */
const [NEAR_SITE_M, SITE_SURGE_M] = [40_000, 22];
/** How fast a shallow triangle's flux relaxes toward its nodes'. It is ADCIRC's TAU0, at its usual value. */
export const RELAXATION_PER_S = 0.005;
/** Much longer than the relaxation time, and a step no longer follows it. */
const LONGEST_SHALLOW_STEP_S = 1.2 / RELAXATION_PER_S;
/** In deep water the slow forces are renewed this many levels above the wave step: at every eighth. */
export const SLOW_LEVELS = 3;
/** (ω Δt)² of a weir's own sloshing. The triangles at its nodes leave that much of the stable 4 unused. */
export const WEIR_STIFFNESS = 1;

export function layOut(problem: SurgeProblem, intervalS: number): Layout {
  const { mesh, physics } = problem;
  const { nodes, placeOf, triangles: nearby } = spatialOrdering(mesh);
  const stillDepthM = mesh.depthM.map((depthM, node) => depthM + valueAt(physics.stillWaterM, node));
  const weirs = weirsOf(mesh).map((weir) => ({ ...weir, front: placeOf[weir.front], behind: placeOf[weir.behind] }));
  const onWeir = new Uint8Array(nodes.length);
  for (const { front, behind } of weirs) onWeir[front] = onWeir[behind] = 1;
  const isOpen = new Uint8Array(nodes.length);
  for (const chain of mesh.open) for (const node of chain) isOpen[placeOf[node]] = 1;
  const awayM = distancesToSitesM(problem);
  const anyCorner = (triangle: number, test: (node: number) => unknown): boolean =>
    Boolean(
      test(mesh.triangles[3 * triangle]) ||
        test(mesh.triangles[3 * triangle + 1]) ||
        test(mesh.triangles[3 * triangle + 2]),
    );

  const lengthM = new Float64Array(nearby.length).map((_, triangle) => {
    const room = anyCorner(triangle, (node) => onWeir[placeOf[node]]) ? Math.sqrt(1 - WEIR_STIFFNESS / 4) : 1;
    return room * courantLengthM(sidesOf(mesh, triangle));
  });
  const waveStepS = lengthM.map((length, triangle) =>
    stableStepS(
      COURANT_NUMBER * length,
      meanOver(mesh, triangle, stillDepthM),
      anyCorner(triangle, (node) => awayM[node] < NEAR_SITE_M) ? SITE_SURGE_M : undefined,
    ),
  );
  const isShallow = (node: number): unknown =>
    stillDepthM[node] < (awayM[node] < FAR_M ? DEEP_M : FAR_DEEP_M) ||
    onWeir[placeOf[node]] ||
    valueAt(physics.startsDry ?? 0, node);
  const isDeep = nearby.map((triangle) => Number(!anyCorner(triangle, isShallow)));
  const { first, corner: byKind } = incidence(isDeep, 2);
  const [shallowCount, triangles] = [first[1], byKind.map((at) => nearby[at])];

  const corners = new Int32Array(3 * (triangles.length + weirs.length));
  const stableS = new Float64Array(triangles.length + weirs.length);
  const areaM2 = Float64Array.from(triangles, (triangle) => Math.abs(signedAreaM2(sidesOf(mesh, triangle))));
  const [nodeAreaM2, nodeStableS] = [new Float64Array(nodes.length), new Float64Array(nodes.length).fill(intervalS)];
  const nodeKind = new Uint8Array(nodes.length).fill(DEEP);
  triangles.forEach((triangle, element) => {
    stableS[element] = Math.min(waveStepS[triangle], element < shallowCount ? LONGEST_SHALLOW_STEP_S : Infinity);
    for (let corner = 0; corner < 3; corner++) {
      const place = placeOf[mesh.triangles[3 * triangle + corner]];
      corners[3 * element + corner] = place;
      nodeAreaM2[place] += areaM2[element] / 3;
      nodeStableS[place] = Math.min(nodeStableS[place], stableS[element]);
      if (element < shallowCount) nodeKind[place] = SHALLOW;
      else if (nodeKind[place] === SHALLOW) nodeKind[place] = FRINGE;
    }
  });
  lengthenDeepSteps(stableS.subarray(shallowCount, triangles.length), areaM2.subarray(shallowCount), intervalS);
  weirs.forEach(({ front, behind }, weir) => {
    corners.set([front, behind, behind], 3 * (triangles.length + weir));
    stableS[triangles.length + weir] = Math.min(nodeStableS[front], nodeStableS[behind]);
  });

  const steps = localTimeSteps(corners, stableS, nodes.length, intervalS);
  const lead = new Float64Array(nodes.length).fill(LEAD);
  corners.forEach((place, at) => {
    if (steps.nodeLevel[place] > steps.elementLevel[Math.floor(at / 3)]) lead[place] = SEAM_LEAD;
  });
  // A lead of θ steps lowers the stable (ω Δt)² from 4 to 4 / (1 + 2θ).
  const safeLengthM = Float64Array.from(triangles, (triangle, element) => {
    const own = corners.subarray(3 * element, 3 * element + 3);
    const leads = own.reduce(
      (sum, place) => sum + lead[place] / 2 ** (steps.nodeLevel[place] - steps.elementLevel[element]),
      0,
    );
    return (SAFETY * lengthM[triangle]) / Math.sqrt(1 + (2 * leads) / 3);
  });
  return {
    nodes,
    placeOf,
    triangles,
    shallowCount,
    weirs,
    corners,
    areaM2,
    nodeAreaM2,
    nodeKind,
    lead,
    isOpen,
    isFar: Uint8Array.from(nodes, (node) => Number(awayM[node] >= FAR_M)),
    stillDepthM: Float64Array.from(nodes, (node) => stillDepthM[node]),
    courantLengthM: safeLengthM,
    ...steps,
  };
}
