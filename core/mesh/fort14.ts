/** ADCIRC's mesh file, in the order that its src/mesh.F reads it. */
import { type LengthUnit, METRES_PER_UNIT } from '../geo/units.ts';
import { errorAtLine } from '../io/errors.ts';
import type { InputFile } from '../io/files.ts';
import { FortranRecords } from '../io/fortran-records.ts';
import { LIMITS, overLimit } from '../io/limits.ts';
import { boundaryKind } from './boundary-types.ts';
import { type FlowBoundary, type Mesh, nodeFinder } from './mesh.ts';

/** In any unit that a mesh is made in. */
const FURTHEST_COORDINATE = 1e9;

type NodeReader = () => number;

/** `unit` is that of the file's depths and crests. */
export function readFort14(file: InputFile, unit: LengthUnit = 'm'): Mesh {
  const records = new FortranRecords(file);
  const toMetres = METRES_PER_UNIT[unit];
  const title = records.title();
  const elementCount = records.next('the numbers of elements and nodes').count('the number of elements');
  const nodeCount = records.count('the number of nodes');
  if (nodeCount < 3 || elementCount < 1) throw records.error('a mesh needs at least one element and three nodes.');
  if (nodeCount > LIMITS.nodes) throw overLimit(file.name, LIMITS.nodes, 'nodes');
  if (elementCount > LIMITS.elements) throw overLimit(file.name, LIMITS.elements, 'elements');

  const [ids, lines] = [new Int32Array(nodeCount), new Int32Array(nodeCount)];
  const [lon, lat, depthM] = [0, 1, 2].map(() => new Float64Array(nodeCount));
  for (let node = 0; node < nodeCount; node++) {
    ids[node] = records.next('a node').integer("a node's id");
    lon[node] = records.number("the node's longitude");
    lat[node] = records.number("the node's latitude");
    depthM[node] = records.lastNumber("the node's depth") * toMetres;
    if (Math.max(Math.abs(lon[node]), Math.abs(lat[node]), Math.abs(depthM[node])) > FURTHEST_COORDINATE)
      throw records.error(`node ${ids[node]} is nowhere on Earth. Is that a no-data value?`);
    lines[node] = records.line;
  }
  const findNode = nodeFinder(ids);
  const twice = ids.findIndex((id, node) => findNode(id) !== node);
  if (twice >= 0) {
    const cause = `node ${ids[twice]} was already given on line ${lines[twice]}. Check the node count in the header.`;
    throw errorAtLine(file.name, lines[findNode(ids[twice]) as number], cause);
  }
  const readNode: NodeReader = () => {
    const id = records.integer('a node id');
    const node = findNode(id);
    if (node === undefined) throw records.error(`node ${id} is not in the mesh.`);
    return node;
  };

  const triangles = new Int32Array(3 * elementCount);
  for (let at = 0; at < triangles.length; at += 3) {
    records.next('an element').integer("an element's id");
    const corners = records.number("the element's number of corners");
    if (corners !== 3) {
      throw records.error(`expected an element with 3 corners, not ${corners}. Check the counts in the header.`);
    }
    for (let corner = 0; corner < 3; corner++) triangles[at + corner] = readNode();
  }

  const notes: string[] = [];
  const section = <T>(what: string, absent: string, readSegment: () => T): T[] => {
    if (!records.tryNext()) {
      notes.push(`The file ends before its ${what} boundaries, so ${absent}.`);
      return [];
    }
    const segments = records.count(`the number of ${what} boundaries`);
    const isElement = records.tryNumber() === 3 && [0, 1, 2].every(() => Number.isInteger(records.tryNumber()));
    if (isElement) throw records.error('the elements go on past the count in the header.');
    // The total of nodes is often stale, so each segment's own count is used.
    if (records.tryNext()) records.integer(`the total of ${what} boundary nodes`);
    return Array.from({ length: segments }, readSegment);
  };
  const open = section('open', 'it has no open sea', () => {
    const length = records.next('an open boundary').count("the boundary's number of nodes");
    return Int32Array.from({ length }, () => records.next('an open boundary node') && readNode());
  });
  const boundaries = section('land', 'every other edge is a wall', () => readFlowBoundary(records, readNode, toMetres));
  return { title, ids, lon, lat, depthM, triangles, open, boundaries, notes };
}

function readFlowBoundary(records: FortranRecords, readNode: NodeReader, toMetres: number): FlowBoundary {
  const length = records.next('a land boundary').count("the boundary's number of nodes");
  const type = records.integer("the boundary's type");
  const kind = boundaryKind(type);
  if (!kind) throw records.error(`${type} is not one of ADCIRC's boundary types.`);

  const column = (): Float64Array => new Float64Array(length);
  const nodes = new Int32Array(length);
  const isLevee = kind === 'levee' || kind === 'levee with pipes';
  const weir: FlowBoundary['weir'] =
    isLevee || kind === 'outer weir'
      ? {
          crestM: column(),
          supercritical: column(),
          ...(isLevee && { paired: new Int32Array(length), subcritical: column() }),
          ...(kind === 'levee with pipes' && { pipeHeightM: column() }),
        }
      : undefined;
  for (let row = 0; row < length; row++) {
    records.next('a land boundary node');
    nodes[row] = readNode();
    if (!weir) continue;
    if (weir.paired) weir.paired[row] = readNode();
    weir.crestM[row] = records.number("the crest's height") * toMetres;
    if (weir.subcritical) weir.subcritical[row] = records.number('the subcritical flow coefficient');
    weir.supercritical[row] = records.lastNumber('the supercritical flow coefficient');
    if (weir.pipeHeightM) weir.pipeHeightM[row] = records.number("the pipe's height") * toMetres;
  }
  return { type, nodes, weir };
}

/** Writes a mesh that Highwater made. A user's mesh is never rewritten: the project keeps its bytes. */
export function writeFort14(mesh: Mesh): string {
  const { ids, triangles } = mesh;
  const lines = [mesh.title.replace(/\s+/g, ' '), `${triangles.length / 3} ${ids.length}`];
  ids.forEach((id, node) => {
    lines.push(`${id} ${mesh.lon[node].toFixed(7)} ${mesh.lat[node].toFixed(7)} ${mesh.depthM[node].toFixed(3)}`);
  });
  for (let at = 0; at < triangles.length; at += 3) {
    lines.push(`${at / 3 + 1} 3 ${ids[triangles[at]]} ${ids[triangles[at + 1]]} ${ids[triangles[at + 2]]}`);
  }
  const section = (what: string, segments: FlowBoundary[]): void => {
    const total = segments.reduce((sum, { nodes }) => sum + nodes.length, 0);
    lines.push(`${segments.length} ! ${what} boundaries`, `${total} ! ${what} boundary nodes`);
    for (const { type, nodes } of segments) {
      lines.push(`${nodes.length} ${type}`);
      for (const node of nodes) lines.push(String(ids[node]));
    }
  };
  section(
    'open',
    mesh.open.map((nodes) => ({ type: 0, nodes })),
  );
  section('land', mesh.boundaries);
  return `${lines.join('\n')}\n`;
}
