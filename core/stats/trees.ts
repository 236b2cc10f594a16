/** Random regression trees (Breiman 2001) that leave whole groups of rows out of the bag. */
import { permutation, type Random, seeded } from './random.ts';

export interface Sample {
  /** A column for each feature. */
  inputs: Float32Array[];
  /** Splits lessen the squared error of these: one column, or two for the cosine and sine of an angle. */
  outputs: Float32Array[];
  /** What a leaf keeps of each of its rows: a class, or the bin of a value. */
  labels: Uint16Array;
  /** Numbered from 0. Rows of one group are in or out of a tree together. */
  groups: Int32Array;
}

export interface Growing {
  seed: number;
  /** How many features each split chooses among. */
  tries: number;
  leastLeaf: number;
  /** A tree takes half of the groups, or as many as reach this number of rows. */
  mostRows: number;
}

export interface Tree {
  /**
   * Three numbers to a node. A split has its feature, its threshold, and the place of its lower child, which the upper
   * follows. A leaf has −1, and the start and end of its labels.
   */
  nodes: Float32Array;
  labels: Uint16Array;
}

export interface GrownTree extends Tree {
  /** 1 for each group that it saw. */
  inBag: Uint8Array;
}

const LEVELS = 64;

/** A feature cut at up to 63 of its quantiles, and the level of each row. */
function levelled(column: Float32Array): { cuts: number[]; levels: Uint8Array } {
  const sorted = column.toSorted();
  const values = [...new Set(sorted)];
  // Half of the cuts are even in the rows and half in the values, which keeps some for the rare, strong storms.
  const picks = (from: ArrayLike<number>): number[] =>
    Array.from({ length: LEVELS / 2 - 1 }, (_, at) => from[Math.floor(((at + 1) * from.length) / (LEVELS / 2))]);
  const tops = new Set(values.length <= LEVELS ? values : [...picks(sorted), ...picks(values)]);
  const cuts = values.slice(0, -1).flatMap((value, at) => {
    const between = Math.fround((value + values[at + 1]) / 2);
    return tops.has(value) ? [between < values[at + 1] ? between : value] : [];
  });
  const levels = new Uint8Array(column.length);
  for (let row = 0; row < column.length; row++) {
    let level = 0;
    for (let step = LEVELS / 2; step >= 1; step >>= 1)
      if (level + step <= cuts.length && column[row] > cuts[level + step - 1]) level += step;
    levels[row] = level;
  }
  return { cuts, levels };
}

class Grower {
  private readonly sample: Sample;
  private readonly growing: Growing;
  private readonly features: ReturnType<typeof levelled>[];
  private readonly members: number[][] = [];
  private readonly rows: Int32Array;
  private readonly nodes: Float32Array;
  /** For each level of a feature: its rows, and the sum of each output. */
  private readonly sums = new Float64Array(3 * LEVELS);
  private readonly best = { gain: 0, feature: -1, level: 0 };

  constructor(sample: Sample, growing: Growing) {
    this.sample = sample;
    this.growing = growing;
    this.features = sample.inputs.map(levelled);
    sample.groups.forEach((group, row) => {
      while (this.members.length <= group) this.members.push([]);
      this.members[group].push(row);
    });
    this.rows = new Int32Array(sample.groups.length);
    this.nodes = new Float32Array(6 * sample.groups.length);
  }

  grow(random: Random): GrownTree {
    const { rows, nodes, best, members, growing } = this;
    const inBag = new Uint8Array(members.length);
    let count = 0;
    for (const group of permutation(members.length, random, Math.ceil(members.length / 2))) {
      if (count >= growing.mostRows) break;
      inBag[group] = 1;
      rows.set(members[group], count);
      count += members[group].length;
    }
    const order = this.features.map((_, feature) => feature);
    nodes.set([-1, 0, count]);
    let used = 3;
    for (let node = 0; node < used; node += 3) {
      const start = nodes[node + 1] | 0;
      const end = nodes[node + 2] | 0;
      if (end - start < 2 * growing.leastLeaf) continue;
      best.gain = 1e-9;
      best.feature = -1;
      for (let tried = 0; tried < Math.min(growing.tries, order.length); tried++) {
        const pick = tried + Math.floor(random() * (order.length - tried));
        const feature = order[pick];
        order[pick] = order[tried];
        order[tried] = feature;
        this.consider(feature, start, end);
      }
      if (best.feature < 0) continue;
      const middle = this.divide(start, end);
      nodes[node] = best.feature;
      nodes[node + 1] = this.features[best.feature].cuts[best.level];
      nodes[node + 2] = used;
      nodes[used] = nodes[used + 3] = -1;
      nodes[used + 1] = start;
      nodes[used + 2] = nodes[used + 4] = middle;
      nodes[used + 5] = end;
      used += 6;
    }
    const labels = new Uint16Array(count);
    for (let at = 0; at < count; at++) labels[at] = this.sample.labels[rows[at]];
    return { nodes: nodes.slice(0, used), labels, inBag };
  }

  /** Keeps this feature's best split of these rows, if it is the best so far. */
  private consider(feature: number, start: number, end: number): void {
    const { rows, sums, best } = this;
    const { levels } = this.features[feature];
    const { outputs } = this.sample;
    const first = outputs[0];
    let lowest = 3 * LEVELS;
    let highest = 0;
    let allFirst = 0;
    let allSecond = 0;
    for (let at = start; at < end; at++) {
      const place = 3 * levels[rows[at]];
      const value = first[rows[at]];
      sums[place]++;
      sums[place + 1] += value;
      allFirst += value;
      lowest = Math.min(lowest, place);
      highest = Math.max(highest, place);
    }
    if (outputs.length > 1)
      for (let at = start; at < end; at++) {
        sums[3 * levels[rows[at]] + 2] += outputs[1][rows[at]];
        allSecond += outputs[1][rows[at]];
      }
    const count = end - start;
    const least = this.growing.leastLeaf;
    let below = 0;
    let offFirst = 0;
    let offSecond = 0;
    const meanFirst = allFirst / count;
    const meanSecond = allSecond / count;
    for (let place = lowest; place <= highest; place += 3) {
      const here = sums[place];
      if (here === 0) continue;
      below += here;
      offFirst += sums[place + 1] - here * meanFirst;
      offSecond += sums[place + 2] - here * meanSecond;
      sums[place] = sums[place + 1] = sums[place + 2] = 0;
      if (below < least || count - below < least) continue;
      const square = (offFirst * offFirst + offSecond * offSecond) * count;
      const pairs = below * (count - below);
      if (square > best.gain * pairs) {
        best.gain = square / pairs;
        best.feature = feature;
        best.level = place / 3;
      }
    }
  }

  /** Puts the rows below the best split first, and says where the others start. */
  private divide(start: number, end: number): number {
    const { rows, best } = this;
    const { levels } = this.features[best.feature];
    let middle = start;
    for (let at = start; at < end; at++) {
      const row = rows[at];
      rows[at] = rows[middle];
      rows[middle] = row;
      middle += (levels[row] - best.level - 1) >>> 31;
    }
    return middle;
  }
}

/** `count` trees of a forest, from number `first`. Each is the same whichever others are grown with it. */
export function growTrees(sample: Sample, growing: Growing, count: number, first = 0): GrownTree[] {
  const grower = new Grower(sample, growing);
  return Array.from({ length: count }, (_, at) => grower.grow(seeded(growing.seed, first + at)));
}

/** The share of each label among the rows that fall in the same leaves as `point` (Meinshausen 2006). */
export function labelShares(trees: Tree[], point: Float32Array, labelCount: number): Float64Array {
  const shares = new Float64Array(labelCount);
  for (const { nodes, labels } of trees) {
    let node = 0;
    while (nodes[node] >= 0) node = (nodes[node + 2] | 0) + 3 * +(point[nodes[node] | 0] > nodes[node + 1]);
    const start = nodes[node + 1] | 0;
    const end = nodes[node + 2] | 0;
    const weight = 1 / ((end - start) * trees.length);
    for (let at = start; at < end; at++) shares[labels[at]] += weight;
  }
  return shares;
}

/** The same for a row of the sample, from the trees that never saw its group. Undefined if all did. */
export function outOfBagShares(
  trees: GrownTree[],
  { inputs, groups }: Sample,
  row: number,
  labelCount: number,
): Float64Array | undefined {
  const blind = trees.filter(({ inBag }) => !inBag[groups[row]]);
  const point = new Float32Array(inputs.length);
  for (let feature = 0; feature < point.length; feature++) point[feature] = inputs[feature][row];
  return blind.length > 0 ? labelShares(blind, point, labelCount) : undefined;
}
