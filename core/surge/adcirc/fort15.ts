/** ADCIRC's control file for a 2D run, read by position as its src/read_input.F does. Remarks are never searched. */
import { type InputFile, textOf } from '../../io/files.ts';
import { FortranRecords } from '../../io/fortran-records.ts';
import { LIMITS, overLimit } from '../../io/limits.ts';
import { attributeName } from '../../mesh/fort13.ts';
import type { Mesh } from '../../mesh/mesh.ts';

/** A line of numbers, with the name that ADCIRC's manual gives to its first. */
export interface Entry {
  line: number;
  values: number[];
}

export interface Fort15 {
  name: string;
  /** Its lines end in LF. */
  text: string;
  entries: Map<string, Entry>;
  /** The first number of an entry that every deck has. */
  value(name: string): number;
  /** Only these of the fort.13's attributes apply. */
  attributes: string[];
  /** Whether a tide is forced, on the open boundary or by its potential. */
  hasTides: boolean;
  riversFlow: boolean;
}

const FLOW_TYPES = [2, 12, 22, 32, 52];
const FRICTION_VALUES = [1, 1, 4, 3];
const FRACTIONAL = ['G', 'TAU0', 'DT', 'STATIM', 'REFTIM', 'RNDAY', 'DRAMP', 'H0', 'CF', 'ESLM', 'CORI'];

export function readFort15(file: InputFile, mesh: Mesh): Fort15 {
  if (file.bytes.length > 1e6 * LIMITS.deckMb) throw overLimit(file.name, LIMITS.deckMb, 'MB');
  const records = new FortranRecords(file);
  const entries = new Map<string, Entry>();
  const read = (name: string, count = 1): number => {
    records.next(name);
    const what = count > 1 ? `${count} numbers, from ${name} on` : name;
    const values = FRACTIONAL.includes(name)
      ? records.numbers(count, what)
      : Array.from({ length: count }, () => records.number(what));
    entries.set(name, { line: records.line, values });
    return values[0];
  };
  const readCount = (name: string, least = 0): number => {
    const count = read(name);
    if (!Number.isInteger(count) || count < least || count > file.bytes.length)
      throw records.error(`${name} cannot be ${count}.`);
    return count;
  };
  const skip = (lines: number, what: string): void => {
    for (let line = 0; line < lines; line++) records.next(what);
  };
  const readOneOf = (name: string, allowed: (value: number) => boolean, why: string): number => {
    const value = read(name);
    if (!allowed(value)) throw records.error(`${name} is ${value}: ${why}.`);
    return value;
  };

  records.title();
  records.title();
  for (const name of ['NFOVER', 'NABOUT', 'NSCREEN', 'IHOT']) read(name);
  readOneOf('ICS', (ics) => ics !== 1, 'the mesh is Cartesian, and a storm needs one in longitude and latitude');
  readOneOf(
    'IM',
    (im) => im === 0 || (im >= 111111 && im < 700000),
    'only two-dimensional runs without transport are supported',
  );
  const nolibf = readOneOf('NOLIBF', (law) => law in FRICTION_VALUES, 'ADCIRC has no such friction law');
  for (const name of ['NOLIFA', 'NOLICA', 'NOLICAT']) read(name);
  const attributes = Array.from({ length: readCount('NWP') }, () =>
    attributeName(records.next('the name of a nodal attribute').rest()),
  );
  read('NCOR');
  read('NTIP');
  const nws = read('NWS');
  const nramp = readOneOf(
    'NRAMP',
    (count) => Number.isInteger(count) && count >= 0 && count <= 8,
    'it must be from 0 to 8',
  );
  readOneOf('G', (g) => Math.abs(g - 9.81) < 0.05, 'the deck is not in metres and seconds');
  const tau0 = read('TAU0');
  if (tau0 > -6 && tau0 <= -5) read('Tau0FullDomainMin', 2);
  // A negative step asks for the predictor-corrector scheme.
  readOneOf('DT', (dt) => Math.abs(dt) >= 1e-3 && Math.abs(dt) <= 3600, 'the time step must be from 0.001 to 3600 s');
  for (const name of ['STATIM', 'REFTIM']) read(name);
  // The hundreds and thousands of NWS are waves and ice, whose intervals go on the end of the same line.
  const base = Math.abs(nws) % 100;
  if (Math.abs(nws) >= 100 || ![0, 1, 11].includes(base)) read('WTIMINC');
  if (base === 3) read('NWLAT');
  read('RNDAY');
  read('DRAMP', nramp > 1 ? nramp + 1 : 1);
  read('A00', 3);
  read('H0');
  read('SLAM0', 2);
  read('CF', FRICTION_VALUES[nolibf]);
  read('ESLM');
  read('CORI');

  const readConstituents = (name: string, least = 0): number => {
    const count = readCount(name, least);
    skip(2 * count, `a constituent of ${name}`);
    return count;
  };
  const hasPotential = readConstituents('NTIF') > 0 && entries.get('NTIP')?.values[0] !== 0;
  /** Whether any amplitude is not zero. */
  const amplitudes = (count: number, nodes: number): boolean => {
    let forced = false;
    for (let constituent = 0; constituent < count; constituent++) {
      records.next("a constituent's name");
      for (let node = 0; node < nodes; node++)
        forced = records.next('an amplitude').number('an amplitude for each boundary node') !== 0 || forced;
    }
    return forced;
  };
  const total = (chains: Int32Array[]): number => chains.reduce((sum, { length }) => sum + length, 0);
  const hasTides = amplitudes(readConstituents('NBFR'), total(mesh.open)) || hasPotential;
  read('ANGINN');
  let riversFlow = false;
  if (mesh.boundaries.some(({ type }) => FLOW_TYPES.includes(type) || type === 122)) {
    const count = readConstituents('NFFR', -1);
    const nodes = total(mesh.boundaries.filter(({ type }) => FLOW_TYPES.includes(type)).map(({ nodes }) => nodes));
    // With no constituents, the flow comes from a fort.20.
    riversFlow = count <= 0 || amplitudes(count, nodes);
  }

  for (const output of nws === 0 ? ['E', 'V'] : ['E', 'V', 'M']) {
    read(`NOUT${output}`, 4);
    // A negative number of stations says that they are in a file of their own.
    skip(readCount(`NSTA${output}`, -Infinity), 'a station');
  }
  for (const output of nws === 0 ? ['E', 'V'] : ['E', 'V', 'W']) read(`NOUTG${output}`, 4);
  readConstituents('NFREQ');
  read('THAS', 4);
  read('NHASE', 4);
  read('NHSTAR', 2);
  read('ITITER', 4);
  const value = (name: string): number => (entries.get(name) as Entry).values[0];
  return {
    name: file.name,
    text: textOf(file).replace(/\r\n?/g, '\n'),
    entries,
    value,
    attributes,
    hasTides,
    riversFlow,
  };
}
