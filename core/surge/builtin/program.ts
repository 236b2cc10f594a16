/**
 * The order in which the kernel makes one lap's updates (native/simulation.h). A lap is one or two cycles.
 *
 * Sweeping the whole mesh at every step would wait on memory. Instead the mesh is cut into tiles that fit a core's
 * cache, and each tile is taken through the whole lap before the next. An update that needs a later tile's results
 * is put off to that tile (sparse tiling: Strout, Carter and Ferrante 2004). Threads take runs of tiles, and wait for
 * each other only where their tiles touch. Every update reads the same values in any such order, so results do not
 * depend on the tiles or the threads.
 */
import { clamp, extent } from '../../geo/units.ts';
import { incidence } from '../../mesh/incidence.ts';
import { FRINGE, type Layout, SHALLOW, SLOW_LEVELS } from './layout.ts';
import type { PackedElements } from './pack-elements.ts';
import { MAX_MEAN_UPDATES, updatesPerCycle } from './time-steps.ts';

export interface Program {
  /** Kind, first, last, part. */
  instructions: Int32Array;
  firstInstruction: Int32Array;
  items: Int32Array;
  /** How many intervals a lap spans, or 1 if it is a part of one. */
  stepsPerLap: number;
  /** How often the air near an eye is renewed in a lap. */
  partsPerLap: number;
}

/** Within a substep, the kinds run in this order. */
export const [WAIT, RECORD, WIND, FAR_WIND, EYE_WIND] = [0, 1, 2, 3, 4];
export const [SHALLOW_TRIANGLES, DEEP_TRIANGLES, DEEP_TRIANGLES_WHOLE, WEIRS] = [5, 6, 7, 8];
const [SHALLOW_NODES, DEEP_NODES, DEEP_NODES_WHOLE, FRINGE_NODES] = [9, 10, 11, 12];
const KINDS = 13;
export const INSTRUCTION_SIZE = 4;
/** The air near an eye is renewed this many levels below the interval: four times in it. */
const EYE_WIND_LEVELS = 2;
/** A mesh that fits the cache which the cores share is fastest in small tiles. A larger one waits less on memory in large ones. */
const nodesPerTile = (nodeCount: number): number => (nodeCount < 20_000 ? 150 : 300);
/** With fewer nodes than this each, threads spend their time waiting. */
export const MIN_NODES_PER_THREAD = 1200;

/** Gives each thread an equal share of the work, in tiles. Tile k belongs to thread k mod `threads`. */
function seedTiles({ nodeLevel, nodeKind }: Layout, threads: number): { tileOf: Int32Array; tileCount: number } {
  // The wind at a node costs as much as a deep step of it and its triangles, and a shallow step twice that.
  const cost = (node: number): number => 1 + (nodeKind[node] === SHALLOW ? 2 : 1) * (1 << nodeLevel[node]);
  const total = nodeLevel.reduce((sum, _, node) => sum + cost(node), 0);
  const rounds = Math.ceil(nodeLevel.length / nodesPerTile(nodeLevel.length) / threads);
  let done = 0;
  const tileOf = new Int32Array(nodeLevel.length).map((_, node) => {
    const place = Math.floor((done / total) * rounds * threads);
    done += cost(node);
    return (place % rounds) * threads + Math.floor(place / rounds);
  });
  return { tileOf, tileCount: rounds * threads };
}

export function buildProgram(layout: Layout, { firstInflow, inflowElement }: PackedElements, threads: number): Program {
  const { corners, elementLevel, nodeLevel, isFar } = layout;
  const { tileOf: nodeTile, tileCount } = seedTiles(layout, threads);
  const elementTile = new Int32Array(elementLevel.length);
  const finest = extent(nodeLevel).max;
  // Two intervals to a lap halve the traffic with memory, where the program can afford the length.
  const isShort =
    layout.cyclesPerInterval === 1 && 2 * updatesPerCycle(elementLevel) <= MAX_MEAN_UPDATES * elementLevel.length;
  const cycles = isShort ? 2 : 1;
  const slotsPerTile = (KINDS * cycles) << finest;
  const windLevel = clamp(EYE_WIND_LEVELS - Math.log2(layout.cyclesPerInterval), 0, finest);
  const substepsPerPart = 1 << (finest - windLevel);

  const startsSlowStep = (level: number, substep: number): boolean =>
    substep % (1 << (finest - Math.max(0, level - SLOW_LEVELS))) === 0;
  const elementKind = (element: number, substep: number): number => {
    if (element < layout.shallowCount) return SHALLOW_TRIANGLES;
    if (element >= layout.triangles.length) return WEIRS;
    return startsSlowStep(elementLevel[element], substep) ? DEEP_TRIANGLES_WHOLE : DEEP_TRIANGLES;
  };
  const nodeKind = (node: number, substep: number): number => {
    if (layout.nodeKind[node] === SHALLOW) return SHALLOW_NODES;
    if (layout.nodeKind[node] === FRINGE) return FRINGE_NODES;
    const isRead = startsSlowStep(nodeLevel[node], substep + (1 << (finest - nodeLevel[node])));
    return isRead ? DEEP_NODES_WHOLE : DEEP_NODES;
  };

  // Walk the lap in time order, and put each update in the latest tile of those that it follows.
  const eyeWinds = updatesPerCycle(nodeLevel.map((level) => Math.min(level, windLevel)));
  const perCycle = 2 * nodeLevel.length + eyeWinds + updatesPerCycle(nodeLevel) + updatesPerCycle(elementLevel);
  const slots = new Int32Array(cycles * perCycle);
  const subjects = new Int32Array(slots.length);
  /** For each tile and thread, the last of that thread's tiles that it must wait for. */
  const awaited = new Int32Array(tileCount * threads).fill(-1);
  let count = 0;
  const add = (tile: number, substep: number, kind: number, subject: number): void => {
    slots[count] = tile * slotsPerTile + substep * KINDS + kind;
    subjects[count++] = subject;
  };
  /** The latest of tile `own` and of the tiles of `neighbours[from]` up to `neighbours[to]`, made to wait for the rest. */
  const follow = (own: number, tiles: Int32Array, neighbours: Int32Array, from: number, to: number): number => {
    let tile = own;
    for (let at = from; at < to; at++) tile = Math.max(tile, tiles[neighbours[at]]);
    for (let at = from; at <= to && threads > 1; at++) {
      const earlier = at < to ? tiles[neighbours[at]] : own;
      const cell = tile * threads + (earlier % threads);
      awaited[cell] = Math.max(awaited[cell], earlier);
    }
    return tile;
  };
  // Nodes with equally many elements go together, so that the processor predicts the loop over them.
  const valence = nodeTile.map((_, node) => Math.min(15, firstInflow[node + 1] - firstInflow[node]));
  const nodesByValence = incidence(valence, 16).corner;
  const allElements = elementTile.map((_, element) => element);
  const due = Array.from({ length: finest + 1 }, (_, level) => ({
    elements: allElements.filter((element) => elementLevel[element] >= level),
    nodes: nodesByValence.filter((node) => nodeLevel[node] >= level),
  }));
  for (let substep = 0; substep < cycles << finest; substep++) {
    const level = substep % (1 << finest) === 0 ? 0 : finest - Math.log2(substep & -substep);
    const { elements, nodes } = due[level];
    for (let node = 0; substep % substepsPerPart === 0 && node < nodeLevel.length; node++) {
      if (nodeLevel[node] >= level) add(nodeTile[node], substep, EYE_WIND, node);
      if (level > 0) continue;
      add(nodeTile[node], substep, RECORD, node);
      if (substep === 0 || !isFar[node]) add(nodeTile[node], substep, isFar[node] ? FAR_WIND : WIND, node);
    }
    for (const element of elements) {
      elementTile[element] = follow(
        nodeTile[corners[3 * element]],
        nodeTile,
        corners,
        3 * element + 1,
        3 * element + 3,
      );
      add(elementTile[element], substep, elementKind(element, substep), element);
    }
    for (const node of nodes) {
      nodeTile[node] = follow(nodeTile[node], elementTile, inflowElement, firstInflow[node], firstInflow[node + 1]);
      add(nodeTile[node], substep, nodeKind(node, substep), node);
    }
  }

  const { first, corner: order } = incidence(slots.subarray(0, count), tileCount * slotsPerTile);
  const perThread = Array.from({ length: threads }, (): number[] => []);
  const doneAfter = new Int32Array(tileCount);
  for (let tile = 0; tile < tileCount; tile++) {
    const own = perThread[tile % threads];
    for (let other = 0; other < threads; other++) {
      const earlier = awaited[tile * threads + other];
      if (earlier >= 0 && other !== tile % threads) own.push(WAIT, other, doneAfter[earlier], 0);
    }
    for (let slot = tile * slotsPerTile; slot < (tile + 1) * slotsPerTile; slot++) {
      const part = Math.floor((slot % slotsPerTile) / KINDS / substepsPerPart);
      if (first[slot] < first[slot + 1]) own.push(slot % KINDS, first[slot], first[slot + 1], part);
    }
    doneAfter[tile] = own.length / INSTRUCTION_SIZE;
  }
  const firstInstruction = new Int32Array(threads + 1);
  perThread.forEach((own, thread) => {
    firstInstruction[thread + 1] = firstInstruction[thread] + own.length / INSTRUCTION_SIZE;
  });
  return {
    instructions: Int32Array.from(perThread.flat()),
    firstInstruction,
    items: order.map((update) => subjects[update]),
    stepsPerLap: cycles,
    partsPerLap: cycles << windLevel,
  };
}
