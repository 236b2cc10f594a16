/** The peak as a GeoTIFF: one band of 32-bit floats on EPSG:4326. */
import { deflateSync } from 'node:zlib';
import { type Grid, rasterise } from '../../mesh/raster.ts';
import { gridFor } from './grid.ts';
import { NOTHING_WET, notesOn, peakOf } from './peak.ts';
import { type Maker, NothingToExport } from './source.ts';

export const NO_DATA = -99999;
/** The library keeps 1,000 bytes for all the tags, and drops whatever overflows. */
const DESCRIPTION_BYTES = 600;
const DEFLATE = 8;

/** The library cannot compress, so it writes the tags, for one byte of image, and the deflated image follows them. */
async function geotiffOf(cells: Float32Array, grid: Grid, description: string): Promise<Buffer> {
  const { writeArrayBuffer } = await import('geotiff');
  const filled = cells.map((value) => (Number.isNaN(value) ? NO_DATA : value));
  const image = deflateSync(Buffer.from(filled.buffer).swap32());
  const text = Buffer.alloc(DESCRIPTION_BYTES);
  const tags = {
    width: grid.columns,
    height: grid.rows,
    BitsPerSample: [32],
    SampleFormat: [3],
    SamplesPerPixel: 1,
    Compression: DEFLATE,
    StripByteCounts: [image.length],
    ImageDescription: text.toString('latin1', 0, text.write(description)),
    ModelPixelScale: [(grid.east - grid.west) / grid.columns, (grid.north - grid.south) / grid.rows, 0],
    ModelTiepoint: [0, 0, 0, grid.west, grid.north, 0],
    GTModelTypeGeoKey: 2,
    GTRasterTypeGeoKey: 1,
    GeographicTypeGeoKey: 4326,
    GDAL_NODATA: String(NO_DATA),
  };
  return Buffer.concat([Buffer.from(writeArrayBuffer(new Uint8Array(1), tags)).subarray(0, -1), image]);
}

export const peakGeotiff: Maker = async (source, options, path) => {
  const [peak, grid] = [peakOf(source, options), gridFor(source, options)];
  const cells = rasterise(source.mesh(), peak.valuesM, grid);
  if (cells.every(Number.isNaN)) throw new NothingToExport(NOTHING_WET);
  const content = await geotiffOf(
    cells,
    grid,
    `${peak.description} No data is dry, or off the mesh. ${source.study.name}`,
  );
  return { files: [{ path, content }], notes: notesOn(peak, options, grid) };
};
