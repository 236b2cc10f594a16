/**
 * The sea depths that ship with Highwater: ETOPO1 (Amante and Eakins 2009, NOAA) at 0.1°.
 * scripts/make-relief.ts writes the file. Each value is round(100 · ln(1 + depth)), 0 on land, stored as its 16-bit
 * difference from the one before: all the low bytes, then all the high ones, which is what compresses best.
 */
import { readFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import type { LonLat } from '../../geo/sphere.ts';
import { installedPath } from '../../io/install.ts';

export const BUNDLED_RELIEF_PATH = installedPath('core', 'mesh', 'relief', 'etopo1.bin');
/** Columns run east from 0°, and rows north from 90°S. */
export const [BUNDLED_COLUMNS, BUNDLED_ROWS, CELLS_PER_DEG] = [3600, 1801, 10];
const CODES_PER_LOG = 100;

export function encodeRelief(depthM: Float64Array): Buffer {
  const bytes = new Uint8Array(2 * depthM.length);
  let last = 0;
  depthM.forEach((depth, cell) => {
    const code = Math.round(CODES_PER_LOG * Math.log1p(Math.max(depth, 0)));
    // Offset by 128, so that small steps of either sign have a high byte of zero.
    [bytes[cell], bytes[depthM.length + cell]] = [code - last + 128, (code - last + 128) >> 8];
    last = code;
  });
  return gzipSync(bytes, { level: 9 });
}

function decodeRelief(): Uint16Array {
  const bytes = gunzipSync(readFileSync(BUNDLED_RELIEF_PATH), { chunkSize: 2 * BUNDLED_COLUMNS * BUNDLED_ROWS + 1 });
  const codes = new Uint16Array(bytes.length / 2);
  for (let cell = 0, last = 0; cell < codes.length; cell++) {
    last = (last + bytes[cell] + (bytes[codes.length + cell] << 8) - 128) & 0xffff;
    codes[cell] = last;
  }
  return codes;
}

let decoded: Uint16Array | undefined;

/** Interpolates ln(1 + depth), which follows a shelf and its slope much better than depth itself does. */
export function bundledDepths(): (point: LonLat) => number {
  decoded ??= decodeRelief();
  const codes = decoded;
  return ({ lon, lat }) => {
    const [x, y] = [
      (((lon % 360) + 360) % 360) * CELLS_PER_DEG,
      Math.min((lat + 90) * CELLS_PER_DEG, BUNDLED_ROWS - 1.001),
    ];
    const [column, row] = [Math.floor(x), Math.floor(y)];
    const along = (first: number): number =>
      codes[first + (column % BUNDLED_COLUMNS)] * (column + 1 - x) +
      codes[first + ((column + 1) % BUNDLED_COLUMNS)] * (x - column);
    return Math.expm1(
      (along(row * BUNDLED_COLUMNS) * (row + 1 - y) + along((row + 1) * BUNDLED_COLUMNS) * (y - row)) / CODES_PER_LOG,
    );
  };
}
