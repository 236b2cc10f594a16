/**
 * The order in which the kernel makes one cycle's updates (native/simulation.h).
 *
 * Sweeping the whole mesh at every step would wait on memory. Instead the mesh is cut into tiles that fit a core's
 * cache, and each tile is taken through the whole cycle before the next. An update that needs a later tile's results
 * is put off to that tile (sparse tiling: Strout, Carter and Ferrante 2004). Threads take runs of tiles, and wait for
 * each other only where their tiles touch. Every update reads the same values in any such order, so results do not
 * depend on the tiles or the threads.
 */
import { extent } from '../../geo/units.ts';
import { incidence } from '../../mesh/incidence.ts';
import { FRINGE, type Layout, SHALLOW, SLOW_LEVELS } from './layout.ts';
import type { PackedElements } from './pack-elements.ts';
import { updatesPerCycle } from './time-steps.ts';

export interface Program {
  /** Kind, first, last. */
  instructions: Int32Array;
  firstInstruction: Int32Array;
  items: Int32Array;
}

const [WIND, SHALLOW_TRIANGLES, DEEP_TRIANGLES, DEEP_TRIANGLES_WHOLE, WEIRS] = [0, 1, 2, 3, 4];
const [SHALLOW_NODES, DEEP_NODES, DEEP_NODES_WHOLE, WAIT] = [5, 6, 7, 8];
const KINDS = 8;
const NODES_PER_TILE = 300;
/** With fewer nodes than this each, threads spend their time waiting. */
export const MIN_NODES_PER_THREAD = 3000;

/** Gives each thread an equal share of the work, in tiles. Tile k belongs to thread k mod `threads`. */
function seedTiles({ nodeLevel, nodeKind }: Layout, threads: number): { tileOf: Int32Array; tileCount: number } {
  // The wind at a node costs as much as a deep step of it and its triangles, and a shallow step twice that.
  const cost = (node: number): number => 1 + (nodeKind[node] === SHALLOW ? 2 : 1) * (1 << nodeLevel[node]);
  const total = nodeLevel.reduce((sum, _, node) => sum + cost(node), 0);
  const rounds = Math.ceil(nodeLevel.length / NODES_PER_TILE / threads);
  let done = 0;
  const tileOf = new Int32Array(nodeLevel.length).map((_, node) => {
    const place = Math.floor((done / total) * rounds * threads);
    done += cost(node);
    return (place % rounds) * threads + Math.floor(place / rounds);
  });
  return { tileOf, tileCount: rounds * threads };
}

export function buildProgram(layout: Layout, { firstInflow, inflowElement }: PackedElements, threads: number): Program {
  const { corners, elementLevel, nodeLevel } = layout;
  const { tileOf: nodeTile, tileCount } = seedTiles(layout, threads);
  const elementTile = new Int32Array(elementLevel.length);
  const finest = extent(nodeLevel).max;
  const slotsPerTile = KINDS << finest;

  const startsSlowStep = (level: number, substep: number): boolean =>
    substep % (1 << (finest - Math.max(0, level - SLOW_LEVELS))) === 0;
  const elementKind = (element: number, substep: number): number => {
    if (element < layout.shallowCount) return SHALLOW_TRIANGLES;
    if (element >= layout.triangles.length) return WEIRS;
    return startsSlowStep(elementLevel[element], substep) ? DEEP_TRIANGLES_WHOLE : DEEP_TRIANGLES;
  };
  const nodeKind = (node: number, substep: number): number => {
    if (layout.nodeKind[node] === SHALLOW) return SHALLOW_NODES;
    const isRead =
      layout.nodeKind[node] === FRINGE || startsSlowStep(nodeLevel[node], substep + (1 << (finest - nodeLevel[node])));
    return isRead ? DEEP_NODES_WHOLE : DEEP_NODES;
  };

  // Walk the cycle in time order, and put each update in the latest tile of those that it follows.
  const slots = new Int32Array(nodeLevel.length + updatesPerCycle(nodeLevel) + updatesPerCycle(elementLevel));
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
  for (let node = 0; node < nodeLevel.length; node++) add(nodeTile[node], 0, WIND, node);
  // Nodes with equally many elements go together, so that the processor predicts the loop over them.
  const valence = nodeTile.map((_, node) => Math.min(15, firstInflow[node + 1] - firstInflow[node]));
  const nodesByValence = incidence(valence, 16).corner;
  const allElements = elementTile.map((_, element) => element);
  const due = Array.from({ length: finest + 1 }, (_, level) => ({
    elements: allElements.filter((element) => elementLevel[element] >= level),
    nodes: nodesByValence.filter((node) => nodeLevel[node] >= level),
  }));
  for (let substep = 0; substep < 1 << finest; substep++) {
    const { elements, nodes } = due[substep === 0 ? 0 : finest - Math.log2(substep & -substep)];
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

  const { first, corner: order } = incidence(slots, tileCount * slotsPerTile);
  const perThread = Array.from({ length: threads }, (): number[] => []);
  const doneAfter = new Int32Array(tileCount);
  for (let tile = 0; tile < tileCount; tile++) {
    const own = perThread[tile % threads];
    for (let other = 0; other < threads; other++) {
      const earlier = awaited[tile * threads + other];
      if (earlier >= 0 && other !== tile % threads) own.push(WAIT, other, doneAfter[earlier]);
    }
    for (let slot = tile * slotsPerTile; slot < (tile + 1) * slotsPerTile; slot++) {
      if (first[slot] < first[slot + 1]) own.push(slot % KINDS, first[slot], first[slot + 1]);
    }
    doneAfter[tile] = own.length / 3;
  }
  const firstInstruction = new Int32Array(threads + 1);
  perThread.forEach((own, thread) => {
    firstInstruction[thread + 1] = firstInstruction[thread] + own.length / 3;
  });
  return {
    instructions: Int32Array.from(perThread.flat()),
    firstInstruction,
    items: order.map((update) => subjects[update]),
  };
}
