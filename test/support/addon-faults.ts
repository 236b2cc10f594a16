/** Sound calls of each of the addon's exports, and ways to spoil them. The ordinary and the sanitised build share them. */
import assert from 'node:assert/strict';
import * as fc from 'fast-check';
import { outputsFor } from '../../core/surge/builtin/kernel.ts';
import { BuiltinModel } from '../../core/surge/builtin/model.ts';
import { buildProgram } from '../../core/surge/builtin/program.ts';
import { packStorms } from '../../core/surge/wind.ts';
import { basin, PHYSICS, weather } from './basins.ts';

/** A gale whose eye crosses (0, 0) toward the east. */
function gale(windMps) {
  const storm = weather({ windMps, deficitPa: (radiusM) => 5000 * Math.exp(-radiusM / 30_000) });
  const frames = [-1, 1].map((lon) => ({ ...storm.frames[0], lon, timeS: 7200 * (lon + 1) }));
  return { ...storm, frames };
}

/** Deep water, a beach, a levee with a dry polder behind it, and rough land, on two threads. */
export function coastJob(durationS) {
  const depth = (x) => (x < 0 ? 2 - x / 100 : 2 - x / 5000);
  const mesh = basin({ lengthM: 60_000, widthM: 15_000, sizeM: 3000, depth, isOpen: (x) => x < -29_999 });
  const column = (x) => Int32Array.from([...mesh.x.keys()].filter((node) => Math.abs(mesh.x[node] - x) < 1));
  const [nodes, paired] = [column(6000), column(9000)];
  const inLevee = (at) =>
    [0, 1, 2].every((corner) => Math.abs(mesh.x[mesh.triangles[at - (at % 3) + corner]] - 7500) < 2000);
  const all = (value) => new Float64Array(nodes.length).fill(value);
  const weir = { paired, crestM: all(1), subcritical: all(1), supercritical: all(1) };
  const physics = {
    ...PHYSICS,
    drag: 'powell',
    friction: { coefficient: 0.0025, hybrid: { breakM: 1, theta: 10, gamma: 1 / 3 } },
    startsDry: mesh.x.map((x) => Number(x > 7500)),
    roughness: { lengthsM: new Float64Array(12 * mesh.ids.length).fill(0.01), drownedPerM: 0.03 },
  };
  const model = new BuiltinModel({
    mesh: {
      ...mesh,
      triangles: mesh.triangles.filter((_, at) => !inLevee(at)),
      boundaries: [{ type: 24, nodes, weir }],
    },
    physics,
    durationS,
    siteNode: paired[2],
  });
  const job = model.job([gale(60), gale(0), gale(45)], 1, { stations: [nodes[2]], snapshotTimesS: [480, durationS] });
  return { ...job, program: buildProgram(model.layout, job.mesh, 2) };
}

export const withOutputs = (job) => ({ ...structuredClone(job), outputs: outputsFor(structuredClone(job)) });

function soundCalls() {
  const job = coastJob(1920);
  const matrix = () => Float64Array.from({ length: 25 }, (_, at) => (at % 6 === 0 ? 4 : 0.5));
  const sample = () => new Float32Array(2 * 19);
  const points = () => Float64Array.from({ length: 19 }, (_, point) => point / 10);
  const solve = () => [matrix(), new Float64Array(10).fill(1)];
  return {
    cholesky: () => [matrix()],
    solveLower: solve,
    solveUpper: solve,
    invert: () => [matrix(), matrix()],
    evaluateWind: () => [
      {
        storms: packStorms([gale(40)]),
        timesS: Float64Array.of(0, 9000),
        lon: points(),
        lat: points(),
        eastMps: sample(),
        northMps: sample(),
        deficitPa: sample(),
      },
    ],
    simulate: () => [withOutputs(job)],
  };
}

/** Every argument, and every field of one, as its owner and key. */
function placesIn(owner) {
  return Object.entries(owner).flatMap(([key, value]) => [
    [owner, key],
    ...(value?.constructor === Object ? placesIn(value) : []),
  ]);
}

const isArray = ArrayBuffer.isView;
const detach = (value) =>
  isArray(value) && value.buffer instanceof ArrayBuffer && !value.buffer.detached && value.buffer.transfer(0);
const sameKind = (array, length) =>
  new array.constructor(new array.buffer.constructor(Math.max(length, 0) * array.BYTES_PER_ELEMENT));

const NUMBERS = [
  Number.NaN,
  Infinity,
  -Infinity,
  -1,
  0,
  0.5,
  1e-40,
  3e38,
  -3e38,
  1e300,
  2 ** 31 - 1,
  -(2 ** 31),
  2 ** 32,
  2 ** 53,
];
const NONSENSE = [undefined, null, true, 'text', 7n, Symbol.iterator, [], [1, 2], {}, () => 1];

/** Each takes the value that it spoils, the fault's own choices, and another of the call's values. */
const FAULTS = {
  type: (_, { pick }) => NONSENSE[pick % NONSENSE.length],
  arrayType: (value, { pick }) =>
    new [Float32Array, Float64Array, Int32Array, Uint8Array, BigInt64Array][pick % 5](value?.length ?? 1),
  length(value, { pick }) {
    if (!isArray(value)) return value;
    const resized = sameKind(value, [0, 1, 2 * value.length, value.length + (pick % 33) - 16][pick % 4]);
    for (let at = 0; at < resized.length && at < value.length; at++) resized[at] = value[at];
    return resized;
  },
  number(value, { pick, number }) {
    if (!isArray(value) || value instanceof BigInt64Array) return number;
    value[pick % value.length] = number;
    return value;
  },
  everyNumber: (value, { number }) =>
    value?.length > 0 && isArray(value) && !(value instanceof BigInt64Array) ? value.fill(number) : number,
  alias: (_value, _choices, other) => other,
  overlap: (value, _, other) =>
    isArray(value) && isArray(other) && other.buffer.byteLength >= value.byteLength && !other.buffer.detached
      ? new value.constructor(other.buffer, 0, value.length)
      : value,
  detached(value) {
    detach(value);
    return value;
  },
};

/** These strike once the addon has begun: from a getter while it reads its arguments, or while its threads run. */
const LATE_FAULTS = ['detachedByGetter', 'detachedLater', 'changedLater'];

const faults = fc.record({
  kind: fc.constantFrom(...Object.keys(FAULTS), 'number', 'number', 'number', ...LATE_FAULTS),
  place: fc.noBias(fc.nat(9999)),
  otherPlace: fc.noBias(fc.nat(9999)),
  pick: fc.noBias(fc.nat(999_999)),
  number: fc.oneof(fc.constantFrom(...NUMBERS), fc.integer({ min: -2, max: 300 })),
});

/** Returns what is left to do once the call has been made. */
function spoil(places, fault) {
  const [[owner, key], [otherOwner, otherKey]] = [fault.place, fault.otherPlace].map(
    (at) => places[at % places.length],
  );
  const [value, other] = [owner[key], otherOwner[otherKey]];
  if (fault.kind === 'detachedLater') return () => detach(value);
  if (fault.kind === 'changedLater') return () => FAULTS.everyNumber(value, fault);
  const spoilt =
    fault.kind === 'detachedByGetter'
      ? {
          get() {
            detach(other);
            return value;
          },
        }
      : { value: FAULTS[fault.kind](value, fault, other) };
  Object.defineProperty(owner, key, spoilt);
  return () => undefined;
}

export const EXPORTS = ['cholesky', 'solveLower', 'solveUpper', 'invert', 'evaluateWind', 'simulate'];

/** A spoilt call must end, and may fail only by saying what was wrong. Counts how the calls ended. */
export async function fuzz(addon, name, numRuns) {
  const sound = soundCalls()[name];
  const counts = { refused: 0, accepted: 0 };
  await addon[name](...sound());
  const property = fc.asyncProperty(fc.array(faults, { minLength: 1, maxLength: 2 }), async (chosen) => {
    const args = sound();
    const places = placesIn(args);
    const afterwards = chosen.map((fault) => spoil(places, fault));
    try {
      const outcome = addon[name](...args);
      for (const strike of afterwards) strike();
      await outcome;
      counts.accepted++;
    } catch (error) {
      assert.match(error.message, /^The (addon was called with a bad [\w -]+|solver was cancelled)\.$/);
      counts.refused++;
    }
  });
  await fc.assert(property, { seed: 10, numRuns });
  return counts;
}

/** The highest level behind the levee in each of `coastJob`'s storms. */
export async function floodPolder(addon) {
  const job = withOutputs(coastJob(12 * 3600));
  await addon.simulate(job);
  return [0, 1, 2].map((storm) => job.outputs.peakM[storm * job.mesh.initialM.length + job.stations[0]]);
}
