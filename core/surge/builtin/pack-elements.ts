/** The kernel's numbers for each element: ShallowTerms, DeepTerms, WeirTerms and Inflow, in the order of native/. */
import { coriolisPerS, GRAVITY_MPS2 } from '../../geo/sphere.ts';
import { meanOver, sidesOf, signedAreaM2, stableDepthM } from '../../mesh/geometry.ts';
import { incidence } from '../../mesh/incidence.ts';
import type { SurgeProblem } from '../model.ts';
import { mixingPerS, nodeFriction } from './dissipation.ts';
import { type Layout, RELAXATION_PER_S, SHALLOW, SLOW_LEVELS, WEIR_STIFFNESS } from './layout.ts';
import { stepAt } from './time-steps.ts';

export interface PackedElements {
  corners: Int32Array;
  shallowTerms: Float32Array;
  deepTerms: Float32Array;
  weirTerms: Float32Array;
  /** Each node's elements, and their parts in its step. */
  firstInflow: Int32Array;
  inflowElement: Int32Array;
  inflows: Float32Array;
}

/** The most of a node's water that one element may take in one step. */
const DRAIN_SHARE = 0.3;
const MAX_ADVECTIVE_COURANT = 0.4;
const [SHALLOW_TERMS, DEEP_TERMS] = [12, 16];

export function packElements({ mesh, physics }: SurgeProblem, layout: Layout): PackedElements {
  const { nodes, triangles, shallowCount, corners, areaM2, nodeAreaM2, elementLevel, nodeLevel, weirs } = layout;
  /** For each corner: what a unit of its element's flux east, and north, adds to its volume. */
  const cornerInflows = new Float64Array(2 * corners.length);
  const stillVolumeM3 = new Float64Array(nodes.length);

  const shallowTerms = new Float32Array(SHALLOW_TERMS * shallowCount);
  const deepTerms = new Float32Array(DEEP_TERMS * (triangles.length - shallowCount));
  triangles.forEach((triangle, element) => {
    const sides = sidesOf(mesh, triangle);
    const [twiceArea, area] = [2 * signedAreaM2(sides), areaM2[element]];
    const [x1, y1, x2, y2] = [sides.y2 / twiceArea, -sides.x2 / twiceArea, -sides.y1 / twiceArea, sides.x1 / twiceArea];
    const own = [corners[3 * element], corners[3 * element + 1], corners[3 * element + 2]];
    const [level, depthM] = [elementLevel[element], meanOver(mesh, triangle, mesh.depthM)];
    const stepS = stepAt(layout, level);
    const advection = own.some((place) => layout.isOpen[place]) ? 0 : 1 / 3;
    cornerInflows.set([-area * (x1 + x2), -area * (y1 + y2), area * x1, area * y1, area * x2, area * y2], 6 * element);
    for (const place of own) stillVolumeM3[place] += area * depthM;

    const stableM = stableDepthM(layout.courantLengthM[element], stepS);
    if (element < shallowCount) {
      const drains = own.map((place) => (area * stepS) / (DRAIN_SHARE * nodeAreaM2[place]));
      shallowTerms.set(
        [
          x1,
          y1,
          x2,
          y2,
          stepS / 3,
          RELAXATION_PER_S * stepS,
          1 / (3 * stableM),
          advection,
          mixingPerS(layout, element, depthM) / 3,
          ...drains,
        ],
        SHALLOW_TERMS * element,
      );
      return;
    }
    // Extra inertia shortens the time for which forces act. They act at the middle of the step, so feel half its turn.
    const kickS = stepS * Math.min(1, stableM / depthM);
    const turn = coriolisPerS(meanOver(mesh, triangle, mesh.lat)) * kickS;
    const [cos, sin] = [
      GRAVITY_MPS2 * depthM * kickS * Math.cos(turn / 2),
      GRAVITY_MPS2 * depthM * kickS * Math.sin(turn / 2),
    ];
    const friction = own.reduce((sum, place) => sum + nodeFriction(physics, layout, place, depthM) / 3, 0);
    const slowStepS = stepAt(layout, Math.max(0, level - SLOW_LEVELS));
    deepTerms.set(
      [
        ...[
          cos * x1 + sin * y1,
          cos * y1 - sin * x1,
          cos * x2 + sin * y2,
          cos * y2 - sin * x2,
          Math.cos(turn),
          Math.sin(turn),
        ],
        ...[depthM, kickS, friction, slowStepS, MAX_ADVECTIVE_COURANT / slowStepS, advection, x1, y1, x2, y2],
      ],
      DEEP_TERMS * (element - shallowCount),
    );
  });

  const weirsAt = new Int32Array(nodes.length);
  for (const { front, behind } of weirs) for (const place of [front, behind]) weirsAt[place]++;
  const weirTerms = Float32Array.from(
    weirs.flatMap(({ front, behind, lengthM, crestM, supercritical, subcritical }, weir) => {
      const element = triangles.length + weir;
      const stepS = stepAt(layout, elementLevel[element]);
      const sharesM2 = [front, behind].map((place) => nodeAreaM2[place] / weirsAt[place]);
      cornerInflows.set([-1, 0, front === behind ? 0 : 1], 6 * element);
      return [
        ...[
          crestM,
          supercritical * lengthM,
          subcritical * lengthM,
          WEIR_STIFFNESS / stepS / (1 / sharesM2[0] + 1 / sharesM2[1]),
        ],
        ...[
          mesh.depthM[nodes[front]],
          mesh.depthM[nodes[behind]],
          ...sharesM2.map((share) => (DRAIN_SHARE * share) / stepS),
        ],
      ];
    }),
  );

  const { first: firstInflow, corner: inflowCorner } = incidence(corners, nodes.length);
  const inflowElement = inflowCorner.map((corner) => corner / 3);
  const inflows = new Float32Array(4 * inflowCorner.length);
  const asIntegers = new Int32Array(inflows.buffer);
  inflowCorner.forEach((corner, inflow) => {
    const [place, element] = [corners[corner], inflowElement[inflow]];
    const risePerFlux = nodeAreaM2[place] > 0 ? stepAt(layout, nodeLevel[place]) / nodeAreaM2[place] : 0;
    const total = layout.nodeKind[place] === SHALLOW ? 3 * nodeAreaM2[place] : stillVolumeM3[place];
    asIntegers[4 * inflow] = element;
    inflows[4 * inflow + 1] = cornerInflows[2 * corner] * risePerFlux;
    inflows[4 * inflow + 2] = cornerInflows[2 * corner + 1] * risePerFlux;
    inflows[4 * inflow + 3] = element < triangles.length ? areaM2[element] / total : 0;
  });
  return { corners, shallowTerms, deepTerms, weirTerms, firstInflow, inflowElement, inflows };
}
