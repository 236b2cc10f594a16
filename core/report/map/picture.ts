/** The land, the sea and a field in bands of colour, as one picture whose size does not grow with the mesh. */
import { crc32, deflateSync } from 'node:zlib';
import { rgb } from 'd3-color';
import { interpolateRdBu, interpolateYlGnBu } from 'd3-scale-chromatic';
import { landMask } from '../../geo/land-mask.ts';
import { clamp, extent, roundStep } from '../../geo/units.ts';
import type { Mesh } from '../../mesh/mesh.ts';
import { rasterise } from '../../mesh/raster.ts';
import type { Lengths } from '../../schema/lengths.ts';
import { type Frame, northingOf } from './frame.ts';

export interface Field {
  mesh: Mesh;
  /** At each node. NaN is dry, and has no colour. */
  levelM: Float32Array;
  /** For the colour bar, with its unit and datum. */
  label: string;
  lengths: Lengths;
  /** Where it is given, the colours diverge from this level. */
  aboutM?: number;
}

/** Each colour stands for one `step`, upward from `least`. Both are in the reader's unit. */
export interface Bands {
  least: number;
  step: number;
  colours: string[];
}

/** Cells to each pixel of the map, which gives about 190 to the inch in print. */
const FINENESS = 2;
const MOST_BANDS = 22;
const [SEA, LAND, SHORE] = [
  [255, 255, 255],
  [226, 222, 212],
  [96, 92, 84],
];

function bandsOf(cellsM: Float32Array, { lengths, aboutM }: Field): Bands | undefined {
  const range = extent(cellsM);
  if (range.min > range.max) return undefined;
  const [low, high] = [range.min, range.max].map(lengths.fromMetres);
  const step = roundStep(Math.max(0.01, (high - low) / MOST_BANDS));
  const least = step * Math.floor(low / step);
  const count = Math.floor((high - least) / step) + 1;
  const colourOf = (band: number): string => {
    if (aboutM === undefined) return interpolateYlGnBu(0.1 + (0.85 * (band + 0.5)) / count);
    const about = lengths.fromMetres(aboutM);
    const reach = Math.max(high - about, about - low) + step / 2;
    return interpolateRdBu(0.5 - (0.48 * (least + (band + 0.5) * step - about)) / reach);
  };
  return { least, step, colours: Array.from({ length: count }, (_, band) => colourOf(band)) };
}

/** `rows` are RGB, each after a zero for "no filter". */
function png(rows: Uint8Array, width: number, height: number): Buffer {
  const word = (value: number): Buffer => Buffer.from(new Uint32Array([value]).buffer).swap32();
  const chunk = (name: string, ...parts: Uint8Array[]): Buffer[] => {
    const body = Buffer.concat([Buffer.from(name), ...parts]);
    return [word(body.length - 4), body, word(crc32(body))];
  };
  return Buffer.concat([
    Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'),
    ...chunk('IHDR', word(width), word(height), Uint8Array.of(8, 2, 0, 0, 0)),
    ...chunk('IDAT', deflateSync(rows, { level: 4 })),
    ...chunk('IEND'),
  ]);
}

export function pictureOf(frame: Frame, field?: Field): { png: Buffer; bands?: Bands } {
  const [width, height] = [FINENESS * frame.width, FINENESS * frame.height];
  const land = landMask({ ...frame, width, height });
  const grid = {
    ...frame,
    south: northingOf(frame.south),
    north: northingOf(frame.north),
    columns: width,
    rows: height,
  };
  const cellsM = field && rasterise({ ...field.mesh, lat: field.mesh.lat.map(northingOf) }, field.levelM, grid);
  const bands = cellsM && bandsOf(cellsM, field);
  const palette = bands?.colours.map((colour) => rgb(colour)).map(({ r, g, b }) => [r, g, b]) ?? [];
  const perMetre = field?.lengths.fromMetres(1) ?? 1;

  const rows = new Uint8Array((3 * width + 1) * height);
  for (let row = 0, at = 0, cell = 0; row < height; row++) {
    at++;
    for (let column = 0; column < width; column++, cell++) {
      const band = bands && cellsM ? Math.floor((cellsM[cell] * perMetre - bands.least) / bands.step) : Number.NaN;
      const fill = Number.isNaN(band) ? (land[cell] > 0.5 ? LAND : SEA) : palette[clamp(band, 0, palette.length - 1)];
      const across = land[column + 1 < width ? cell + 1 : cell] - land[column > 0 ? cell - 1 : cell];
      const down = land[row + 1 < height ? cell + width : cell] - land[row > 0 ? cell - width : cell];
      const shore = Math.min(0.7, 0.7 * (across * across + down * down));
      for (let part = 0; part < 3; part++) rows[at++] = fill[part] + shore * (SHORE[part] - fill[part]) + 0.5;
    }
  }
  return { png: png(rows, width, height), bands };
}
