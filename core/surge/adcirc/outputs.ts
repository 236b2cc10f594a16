/** ADCIRC's elevation outputs (maxele.63, fort.63, fort.61) and its station winds, in ASCII, sparse ASCII or NetCDF. */
import { InputError } from '../../io/errors.ts';
import { StreamedRecords } from '../../io/fortran-records.ts';
import { LIMITS, overLimit } from '../../io/limits.ts';
import { isNetcdf, withNetcdf } from '../../io/netcdf.ts';
import { nodeFinder } from '../../mesh/mesh.ts';

/** One time's values, `perPoint` for each node or station in turn. NaN is dry. The array is reused for the next time. */
export type VisitRecord = (timeS: number, values: Float32Array) => unknown;

/** ADCIRC writes -99999 for dry. A value that is not a number means a blow-up, and must not pass for dry. */
const cleaned = (value: number): number =>
  value < -9e4 && value > -1.1e5 ? Number.NaN : Number.isNaN(value) ? Infinity : value;

function readAscii(path: string, ids: Int32Array | undefined, visit: VisitRecord): void {
  const records = new StreamedRecords(path);
  try {
    records.title();
    records.next('the header').integer('the number of records');
    const points = records.integer('the number of nodes or stations');
    records.number('the time between records');
    records.number('the steps between records');
    const perPoint = records.integer('the number of values at a point');
    if (ids && points !== ids.length)
      throw records.error(`this file is for ${points} nodes, but the mesh has ${ids.length}.`);
    if (points < 1 || perPoint < 1 || perPoint > 3) throw records.error('the header is not that of an ADCIRC output.');
    if (!ids && points > LIMITS.stations) throw overLimit(path, LIMITS.stations, 'stations');
    const find = nodeFinder(ids ?? Int32Array.from({ length: points }, (_, station) => station + 1));
    const values = new Float32Array(points * perPoint);
    // The count of records in the header is only a plan, so the file is read to its end.
    while (records.tryNext()) {
      const timeS = records.number("a record's time");
      records.number("the record's step");
      const listed = records.tryNumber();
      const isSparse = !Number.isNaN(listed);
      if (isSparse && !(Number.isInteger(listed) && listed >= 0 && listed <= points))
        throw records.error(`a record cannot list ${listed} of ${points} nodes or stations.`);
      if (isSparse) values.fill(cleaned(records.number("the record's default value")));
      for (let row = 0; row < (isSparse ? listed : points); row++) {
        const id = records.next('the rest of a record').integer('a node or station');
        // ADCIRC numbers rows by the mesh's ids, or in some versions from 1.
        const point = !isSparse && id === row + 1 ? row : find(id);
        if (point === undefined || (!isSparse && point !== row))
          throw records.error(`${id} is not the next node or station.`);
        for (let at = point * perPoint; at < (point + 1) * perPoint; at++) {
          values[at] = records.tryWord('nan') || records.tryWord('inf') ? Infinity : cleaned(records.number('a value'));
        }
      }
      if (visit(timeS, values) === false) return;
    }
  } finally {
    records.close();
  }
}

function readNetcdf(path: string, ids: Int32Array | undefined, visit: VisitRecord): Promise<void> {
  return withNetcdf(path, (variables) => {
    const named = (wanted: string) => variables.find(({ name }) => name === wanted);
    const [levels, times] = [named('zeta_max') ?? named('zeta'), named('time')?.read() ?? []];
    if (!levels)
      throw new InputError(`${path} has neither zeta_max nor zeta, so it is not an ADCIRC elevation output.`);
    if (ids && levels.shape.at(-1) !== ids.length)
      throw new InputError(`${path} is for ${levels.shape.at(-1)} nodes, but the mesh has ${ids.length}.`);
    // ADCIRC makes the file when it starts, and a time appears only with its record.
    for (let record = 0; record < times.length && !Number.isNaN(times[record]); record++) {
      const values = levels.read(levels.shape.length > 1 ? record : undefined, Infinity);
      if (visit(times[record], new Float32Array(values)) === false) return;
    }
  });
}

/**
 * Visits each record in turn, holding only one, until `visit` returns false. `ids` are the mesh's, for a file of nodes;
 * a file of stations needs none.
 */
export async function readRecords(path: string, ids: Int32Array | undefined, visit: VisitRecord): Promise<void> {
  if (isNetcdf(path)) await readNetcdf(path, ids, visit);
  else readAscii(path, ids, visit);
}

/** The first record of a maxele file. Its second holds the times of the peaks. */
export async function readMaxele(path: string, ids: Int32Array): Promise<Float32Array> {
  let peaksM: Float32Array | undefined;
  await readRecords(path, ids, (_, values) => {
    peaksM = values;
    return false;
  });
  if (!peaksM) throw new InputError(`${path} holds no peaks. ADCIRC writes them only at its last step.`);
  return peaksM;
}

/** All the records of a file of stations. */
export async function readStations(path: string): Promise<{ timesS: number[]; records: Float32Array[] }> {
  const [timesS, records]: [number[], Float32Array[]] = [[], []];
  await readRecords(path, undefined, (timeS, values) => {
    if (timesS.push(timeS) * values.length > LIMITS.stationValues)
      throw overLimit(path, LIMITS.stationValues, 'values');
    records.push(values.slice());
  });
  return { timesS, records };
}
