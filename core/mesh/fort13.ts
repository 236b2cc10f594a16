/** ADCIRC's nodal attributes, in the order that its src/nodalattr.F reads them. */
import type { InputFile } from '../io/files.ts';
import { FortranRecords } from '../io/fortran-records.ts';
import { type Mesh, nodeFinder } from './mesh.ts';

/** By name, in lower case. Each node's values stand together. The spans are where its two parts are in the file. */
export type NodalAttributes = Map<
  string,
  { perNode: number; values: Float64Array } & Record<'headerBytes' | 'rowBytes', [number, number]>
>;

export function attributeName(line: string): string {
  return line.split(/[\s!,]/)[0].toLowerCase();
}

/** Attributes that are not `wanted` are listed, but their values are not kept. */
export function readFort13(file: InputFile, mesh: Mesh, wanted: (name: string) => boolean): NodalAttributes {
  const records = new FortranRecords(file);
  const findNode = nodeFinder(mesh.ids);
  records.title();
  const nodeCount = records.next('the number of nodes').integer('the number of nodes');
  if (nodeCount !== mesh.ids.length)
    throw records.error(`this file is for ${nodeCount} nodes, but the mesh has ${mesh.ids.length}.`);

  const attributes: NodalAttributes = new Map();
  const count = records.next('the number of attributes').count('the number of attributes');
  for (let attribute = 0; attribute < count; attribute++) {
    const name = attributeName(records.next("an attribute's name").rest());
    if (attributes.has(name)) throw records.error(`${name.slice(0, 60)} is described twice.`);
    const [start] = records.span;
    records.title(); // The units, which may be blank.
    const perNode = records.next(`the number of values of ${name}`).count('the number of values at a node');
    if (perNode < 1 || perNode > 100) throw records.error(`${name} cannot have ${perNode} values at a node.`);
    records.next(`the default of ${name}`);
    const defaults = records.numbers(perNode, `a default value of ${name}`);
    attributes.set(name, {
      perNode,
      headerBytes: [start, records.span[1]],
      rowBytes: [0, 0],
      values: new Float64Array(wanted(name) ? perNode * nodeCount : 0).map((_, at) => defaults[at % perNode]),
    });
  }

  for (let attribute = 0; attribute < count; attribute++) {
    const name = attributeName(records.next("an attribute's name").rest());
    const [start] = records.span;
    const { perNode, values, rowBytes } = attributes.get(name) ?? {};
    if (!perNode || !values || !rowBytes)
      throw records.error(
        `expected the name of an attribute from the top of the file, but found "${name.slice(0, 40)}".`,
      );
    if (rowBytes[1] > 0) throw records.error(`the rows of ${name} are given twice.`);
    const [aRow, aValue] = [`a row of ${name}`, `a value of ${name}`];
    for (let rows = records.next(`the number of rows of ${name}`).count('the number of rows'); rows > 0; rows--) {
      const id = records.next(aRow).integer('a node id');
      const node = findNode(id);
      if (node === undefined) throw records.error(`node ${id} is not in the mesh.`);
      if (values.length > 0) values.set(records.numbers(perNode, aValue), perNode * node);
    }
    rowBytes.splice(0, 2, start, records.span[1]);
  }
  return attributes;
}
