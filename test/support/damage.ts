/** Ways to damage a file, and what a reader must make of the result. */
import { gzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import { InputError } from '../../core/io/errors.ts';

const TOKENS = [
  ...['', '0', '-1', '2.5', '1e9', '2147483647', '4294967296', '1e308', '-1e308', '1e999', '1e-320', '-99999', 'NaN'],
  ...['inf', 'null', '"', "'", '#', '&', '/', ',', '{}', '[]', '\0', '__proto__', 'constructor', '9999-12-31'],
];
/** Each could make a careless regular expression go back over its steps. */
export const FILLERS = [' ', '1', 'a', ',', '\n', '\r', '"', '-', '.', '[', '1 ', 'a=', '&metControl\n', '{"a":'];

const splice = (text, at, length, put) => text.slice(0, at) + put + text.slice(at + length);
const place = fc.noBias(fc.nat(1 << 20));
const onLines = (change) =>
  fc.tuple(place, place).map((places) => (text) => {
    const lines = text.split('\n');
    return change(lines, ...places.map((at) => at % lines.length)).join('\n');
  });
const onToken = (tokens) =>
  fc.tuple(place, tokens).map(([at, put]) => (text) => {
    const found = [...text.matchAll(/[\w.+-]+/g)];
    const token = found[at % found.length];
    return token ? splice(text, token.index, token[0].length, put) : text;
  });
const noise = fc.uint8Array({ minLength: 1, maxLength: 12 }).map((bytes) => String.fromCharCode(...bytes));
const cut = place.map((at) => (text) => text.slice(0, at % (text.length + 1)));
const spoilt = fc.tuple(place, noise).map(
  ([at, put]) =>
    (text) =>
      splice(text, at % (text.length + 1), put.length, put),
);

/** Each byte is one character. */
const together = (...changes) =>
  fc.array(fc.oneof(...changes), { minLength: 1, maxLength: 3 }).map(
    (all) => (bytes) =>
      Buffer.from(
        all.reduce((text, change) => change(text), Buffer.from(bytes).toString('latin1')),
        'latin1',
      ),
  );

export const textDamage = together(
  cut,
  spoilt,
  onLines((lines, a, b) => lines.with(a, lines[b]).with(b, lines[a])),
  onLines((lines, a, b) => lines.toSpliced(a, 0, ...Array(b + 1).fill(lines[a]))),
  onLines((lines, a) => lines.toSpliced(a, 1)),
  { weight: 5, arbitrary: onToken(fc.constantFrom(...TOKENS)) },
  onToken(fc.constantFrom(...FILLERS).map((filler) => filler.repeat(20_000))),
  fc.constant((text) => gzipSync(Buffer.from(text, 'latin1')).toString('latin1')),
);

/** Sizes and offsets are whole words near the start of a file, in either byte order. */
const WORDS = [
  '\0\0\0\0',
  '\0\0\0\x01',
  '\0\0\x2e\xe0',
  '\x01\0\0\0',
  '\x07\xff\xff\xff',
  '\x7f\xff\xff\xff',
  '\xff\xff\xff\xff',
];
export const binaryDamage = (headerBytes) =>
  together(cut, spoilt, {
    weight: 6,
    arbitrary: fc.tuple(place, fc.constantFrom(...WORDS), fc.boolean()).map(
      ([at, word, isLittle]) =>
        (text) =>
          splice(text, 2 * (at % (headerBytes / 2)), 4, isLittle ? [...word].reverse().join('') : word),
    ),
  });

/** Undefined where the file is refused. Any other failure is thrown. */
export async function readOrRefused(read, path) {
  try {
    return await read(path);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return undefined;
  }
}

/** Where a value holds NaN or an infinity. */
export function unsoundIn(value, path = '') {
  if (typeof value === 'number') return Number.isFinite(value) ? [] : [path];
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, each]) => unsoundIn(each, `${path}.${key}`));
}
