import { closeSync, openSync, readSync } from 'node:fs';
import { errorAtLine, type InputError } from './errors.ts';
import { type InputFile, onFile } from './files.ts';

const [TAB, LF, CR, SPACE, PLUS, COMMA, MINUS, POINT, ZERO] = [9, 10, 13, 32, 43, 44, 45, 46, 48];
const POWERS_OF_TEN = Array.from({ length: 309 }, (_, power) => Number(`1e${power}`));

const LONGEST_TEXT = 1000;
const DOUBTFUL_COMMA = 'a comma here could be a decimal mark or a separator. Write decimals with a point.';

const isDigit = (byte: number): boolean => byte >= ZERO && byte <= ZERO + 9;
const isBlank = (byte: number): boolean => byte === SPACE || byte === TAB;
const isExponentLetter = (byte: number): boolean => (byte | 32) === 100 || (byte | 32) === 101;
/** Whether a byte may follow a number: a separator, the line's end, or the start of a remark (! # = : /). */
const endsNumber = (byte: number): boolean =>
  !(byte > SPACE) || byte === COMMA || byte === 33 || byte === 35 || byte === 61 || byte === 58 || byte === 47;

/**
 * Reads a file line by line as Fortran's list-directed input does: numbers are parted by blanks or commas, may have
 * `D` or bare exponents (1.0-100), and whatever follows the wanted ones is a remark. Blank lines are passed over.
 * It works on the bytes, because a large mesh has tens of millions of numbers.
 */
export class FortranRecords {
  /** The number of the line being read, from 1. */
  line = 0;
  private readonly name: string;
  protected bytes: Uint8Array;
  protected at = 0;
  private partedByBlank = false;
  private partedByBareComma = false;

  constructor(file: InputFile) {
    this.name = file.name;
    this.bytes = file.bytes;
  }

  /** The next line as text, even if it is blank. */
  title(): string {
    if (this.line > 0) this.leaveLine();
    else this.line = 1;
    return this.rest();
  }

  /** Moves to the next line that holds anything. False at the end of the file. */
  tryNext(): boolean {
    const { bytes } = this;
    do {
      this.leaveLine();
      while (isBlank(bytes[this.at]) || bytes[this.at] === COMMA) this.at++;
    } while (bytes[this.at] === LF || bytes[this.at] === CR);
    this.partedByBlank = this.partedByBareComma = false;
    return this.at < bytes.length;
  }

  next(what: string): this {
    if (!this.tryNext()) throw this.error(`the file ends where ${what} should be.`);
    return this;
  }

  /** The bytes from here to the end of the line, as their first place and the one after their last. */
  get span(): [number, number] {
    return [this.at, this.endOfLine()];
  }

  /** What is left of this line, or the start of that. */
  rest(): string {
    return new TextDecoder().decode(this.bytes.subarray(this.at, this.endOfLine()).subarray(0, LONGEST_TEXT)).trim();
  }

  /** The next number on this line, or NaN, with nothing consumed, if none comes next. */
  tryNumber(): number {
    const { bytes } = this;
    let at = this.at;
    const bareComma = bytes[at] === COMMA && isDigit(bytes[at + 1]);
    let commas = 0;
    for (; isBlank(bytes[at]) || (bytes[at] === COMMA && commas === 0); at++) if (bytes[at] === COMMA) commas++;
    const blank = at > this.at && commas === 0;

    const sign = bytes[at] === MINUS ? -1 : 1;
    if (bytes[at] === MINUS || bytes[at] === PLUS) at++;
    let [mantissa, digits, exponent] = [0, 0, 0];
    for (; isDigit(bytes[at]); at++, digits++) mantissa = mantissa * 10 + (bytes[at] - ZERO);
    if (bytes[at] === POINT) {
      for (at++; isDigit(bytes[at]); at++, digits++) {
        if (mantissa >= 9e14) continue; // beyond double precision
        mantissa = mantissa * 10 + (bytes[at] - ZERO);
        exponent--;
      }
    }
    if (digits === 0) return Number.NaN;
    if (isExponentLetter(bytes[at]) || bytes[at] === MINUS || bytes[at] === PLUS) {
      if (isExponentLetter(bytes[at])) at++;
      const exponentSign = bytes[at] === MINUS ? -1 : 1;
      if (bytes[at] === MINUS || bytes[at] === PLUS) at++;
      if (!isDigit(bytes[at])) return Number.NaN;
      let power = 0;
      for (; isDigit(bytes[at]); at++) power = power * 10 + (bytes[at] - ZERO);
      exponent += exponentSign * power;
    }
    const size = exponent < 0 ? mantissa / (POWERS_OF_TEN[-exponent] ?? Infinity) : mantissa * POWERS_OF_TEN[exponent];
    if (!endsNumber(bytes[at]) || !Number.isFinite(size)) return Number.NaN;

    this.partedByBlank ||= blank;
    this.partedByBareComma ||= bareComma;
    if (this.partedByBlank && this.partedByBareComma) throw this.error(DOUBTFUL_COMMA);
    this.at = at;
    return sign * size;
  }

  /** Consumes a lower-case word, in any letter case, if it comes next. */
  tryWord(word: string): boolean {
    let at = this.at;
    while (isBlank(this.bytes[at]) || this.bytes[at] === COMMA) at++;
    for (let letter = 0; letter < word.length; letter++)
      if ((this.bytes[at++] | 32) !== word.charCodeAt(letter)) return false;
    this.at = at;
    return true;
  }

  number(what: string): number {
    const value = this.tryNumber();
    if (!Number.isNaN(value)) return value;
    const found = this.rest().slice(0, 30).replace(/\p{C}/gu, '?');
    throw this.error(`expected ${what}, but ${found ? `found "${found}"` : 'the line ends'}.`);
  }

  /** The last that is wanted of a line. Fortran would read 0,025 as 0 and a remark. */
  lastNumber(what: string): number {
    const [from, value] = [this.at, this.number(what)];
    if (this.bytes[this.at] !== COMMA || this.partedByBareComma) return value;
    const written = new TextDecoder().decode(this.bytes.subarray(from, this.at + 40));
    if (/^[\s,]*[+-]?\d+,\d+(?![\d.,])/.test(written)) throw this.error(DOUBTFUL_COMMA);
    return value;
  }

  /** So many, of which the last ends what is wanted of the line. */
  numbers(count: number, what: string): number[] {
    const values: number[] = [];
    while (values.length < count) values.push(values.length < count - 1 ? this.number(what) : this.lastNumber(what));
    return values;
  }

  integer(what: string): number {
    const value = this.number(what);
    if ((value | 0) !== value) throw this.error(`${what} must be a whole number under 2^31, but is ${value}.`);
    return value | 0;
  }

  /** A number of lines still to come. It is held to the file's size before anything is allocated for it. */
  count(what: string): number {
    const value = this.integer(what);
    if (value < 0) throw this.error(`${what} cannot be ${value}.`);
    if (value > this.bytes.length) throw this.error(`${what} is ${value}, far more than this file can hold.`);
    return value;
  }

  error(cause: string): InputError {
    return errorAtLine(this.name, this.line, cause);
  }

  private endOfLine(): number {
    const { bytes } = this;
    let at = this.at;
    while (at < bytes.length && bytes[at] !== LF && bytes[at] !== CR) at++;
    return at;
  }

  private leaveLine(): void {
    const end = this.endOfLine();
    if (end < this.bytes.length) this.line++;
    this.at = Math.min(this.bytes.length, end + (this.bytes[end] === CR && this.bytes[end + 1] === LF ? 2 : 1));
  }
}

const CHUNK_BYTES = 1 << 22;

/** The same, for a file of any size: only a few megabytes of it are held at a time. */
export class StreamedRecords extends FortranRecords {
  private readonly file: number;
  private readonly buffer = Buffer.alloc(CHUNK_BYTES);
  private isDrained = false;
  private lastLineEnd = -1;

  constructor(path: string) {
    super({ name: path, bytes: Buffer.alloc(0) });
    this.file = onFile(path, 'read', () => openSync(path, 'r'));
    this.refill();
  }

  override tryNext(): boolean {
    if (!this.isDrained && this.at > CHUNK_BYTES / 2) this.refill();
    const found = super.tryNext();
    if (this.at <= this.lastLineEnd) return found;
    if (!this.isDrained) throw this.error('megabytes go by here with no line of numbers.');
    // A last line with no end was cut off, and half a number would read as a wrong one.
    if (found) throw this.error('the file ends in the middle of a line.');
    return false;
  }

  close(): void {
    closeSync(this.file);
  }

  private refill(): void {
    const kept = this.buffer.copy(this.buffer, 0, this.at, this.bytes.length);
    const length = kept + readSync(this.file, this.buffer, kept, CHUNK_BYTES - kept, null);
    this.isDrained = length < CHUNK_BYTES;
    this.bytes = this.buffer.subarray(0, length);
    this.lastLineEnd = Math.max(this.bytes.lastIndexOf(LF), this.bytes.lastIndexOf(CR));
    this.at = 0;
  }
}
