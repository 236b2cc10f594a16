/** The kernel's numbers for each node: native/water.h's NodeTerms, the initial level and the wind's shelter. */
import { coriolisPerS, GRAVITY_MPS2, RAD_PER_DEG } from '../../geo/sphere.ts';
import { meanOver, sidesOf, signedAreaM2, stableDepthM } from '../../mesh/geometry.ts';
import type { Mesh } from '../../mesh/mesh.ts';
import { type SurgeProblem, valueAt } from '../model.ts';
import { mixingPerS, nodeFriction } from './dissipation.ts';
import { DEEP, type Layout, SHALLOW } from './layout.ts';
import { stepAt } from './time-steps.ts';

export interface PackedNodes {
  positions: Float64Array;
  nodeTerms: Float32Array;
  initialM: Float32Array;
  windFactor: Float32Array;
  roughness: Float32Array;
}

const [FREE, WALL, OPEN] = [0, 1, 2];
const NODE_TERMS = 16;
/** A little before the 0.95 of its stable depth at which a triangle's inertia grows, since a node that lags only damps. */
const HEAVY_FROM = 0.93;
/** Water in a sharper corner of a wall than this does not slip. It is the usual value of ADCIRC's ANGINN. */
const SHARP_CORNER_RAD = 110 * RAD_PER_DEG;

/**
 * The direction in which water may move at each node where ADCIRC constrains it: along the wall for types 0 to 2, and
 * not at all for 10 to 13. Elsewhere a wall holds the water back only by passing no flux.
 */
function wallDirections(mesh: Mesh): Map<number, [number, number]> {
  const walls = new Map<number, { slips: boolean; x: number; y: number; angleRad: number }>();
  for (const { type, nodes } of mesh.boundaries) {
    const slips = type <= 2;
    if (slips || (type >= 10 && type <= 13))
      for (const node of nodes) walls.set(node, { slips, x: 0, y: 0, angleRad: 0 });
  }
  mesh.triangles.forEach((node, at) => {
    const wall = walls.get(node);
    if (!wall) return;
    const sides = sidesOf(mesh, Math.floor(at / 3));
    const [x, y] = [
      [0, sides.x1, sides.x2],
      [0, sides.y1, sides.y2],
    ];
    const [here, next, last] = [at % 3, (at + 1) % 3, (at + 2) % 3];
    // The sides that face a node join up into the chord between its two neighbours on the wall.
    const turn = Math.sign(signedAreaM2(sides));
    wall.x += turn * (x[last] - x[next]);
    wall.y += turn * (y[last] - y[next]);
    const dot = (x[next] - x[here]) * (x[last] - x[here]) + (y[next] - y[here]) * (y[last] - y[here]);
    wall.angleRad += Math.atan2(2 * Math.abs(signedAreaM2(sides)), dot);
  });
  return new Map(
    [...walls].map(([node, { slips, x, y, angleRad }]) => {
      const length = Math.hypot(x, y);
      return [node, slips && angleRad > SHARP_CORNER_RAD && length > 0 ? [x / length, y / length] : [0, 0]];
    }),
  );
}

export function packNodes({ mesh, physics }: SurgeProblem, layout: Layout): PackedNodes {
  const { nodes, corners } = layout;
  const walls = wallDirections(mesh);
  const [mixingRate, meanDepthM] = [new Float64Array(nodes.length), new Float64Array(nodes.length)];
  const [heavyLevelM, heavyDepthM] = [new Float64Array(nodes.length).fill(1e4), new Float64Array(nodes.length).fill(1)];
  layout.triangles.forEach((triangle, element) => {
    const depthM = meanOver(mesh, triangle, mesh.depthM);
    const limitM =
      HEAVY_FROM * stableDepthM(layout.courantLengthM[element], stepAt(layout, layout.elementLevel[element]));
    for (let at = 3 * element; at < 3 * element + 3; at++) {
      const weight = layout.areaM2[element] / (3 * layout.nodeAreaM2[corners[at]]);
      mixingRate[corners[at]] += weight * mixingPerS(layout, element, depthM);
      meanDepthM[corners[at]] += weight * depthM;
      if (limitM - depthM < heavyLevelM[corners[at]])
        [heavyLevelM[corners[at]], heavyDepthM[corners[at]]] = [limitM - depthM, limitM];
    }
  });

  const packed = {
    positions: new Float64Array(2 * nodes.length),
    nodeTerms: new Float32Array(NODE_TERMS * nodes.length),
    initialM: new Float32Array(nodes.length),
    windFactor: new Float32Array(nodes.length),
    roughness: new Float32Array(physics.roughness ? 13 * nodes.length : 0),
  };
  const asIntegers = new Int16Array(packed.nodeTerms.buffer);
  nodes.forEach((node, place) => {
    const [depthM, stillM] = [mesh.depthM[node], valueAt(physics.stillWaterM, node)];
    const manning = GRAVITY_MPS2 * valueAt(physics.friction.manningN ?? 0, node) ** 2;
    const friction = nodeFriction(physics, layout, place, layout.nodeKind[place] === SHALLOW ? Infinity : depthM);
    const wall = layout.isOpen[place] ? undefined : walls.get(node);
    const [stepS, coriolis] = [stepAt(layout, layout.nodeLevel[place]), coriolisPerS(mesh.lat[node])];
    const halfTurn = wall ? 0 : (coriolis * stepS) / 2;
    packed.nodeTerms.set(
      [
        ...[depthM, stepS, 1 / stepS, coriolis, Math.cos(halfTurn), Math.sin(halfTurn), friction, manning],
        ...[
          mixingRate[place] * stepS,
          layout.lead[place],
          heavyLevelM[place],
          heavyDepthM[place],
          meanDepthM[place] || 1,
          ...(wall ?? [stillM, Number(physics.inverseBarometer)]),
        ],
      ],
      NODE_TERMS * place,
    );
    asIntegers[2 * NODE_TERMS * (place + 1) - 2] = layout.isOpen[place] ? OPEN : wall ? WALL : FREE;
    asIntegers[2 * NODE_TERMS * (place + 1) - 1] = Number(layout.nodeKind[place] === DEEP);
    packed.positions.set([mesh.lon[node], mesh.lat[node]], 2 * place);
    packed.initialM[place] = valueAt(physics.startsDry ?? 0, node) ? -depthM : Math.max(stillM, -depthM);
    packed.windFactor[place] = valueAt(physics.canopy ?? 1, node);
    if (!physics.roughness) return;
    packed.roughness.set(physics.roughness.lengthsM.subarray(12 * node, 12 * node + 12), 13 * place);
    packed.roughness[13 * place + 12] = valueAt(physics.roughness.drownedPerM, node);
  });
  return packed;
}
