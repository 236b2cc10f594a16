import { InputError, messageOf } from '../../io/errors.ts';
import type { InputFile } from '../../io/files.ts';
import { requireCellsFit } from '../../io/limits.ts';
import { evenAxis, type Grid } from './grid.ts';

const [MODEL_IS_PROJECTED, PIXEL_IS_POINT] = [1, 2];

export function isTiff({ bytes }: InputFile): boolean {
  return /^(II[*+]|MM.[*+])/s.test(new TextDecoder().decode(bytes.subarray(0, 4)));
}

/** The first band of a GeoTIFF. */
export async function readGeoTiff({ name, bytes }: InputFile): Promise<Grid> {
  const { fromArrayBuffer } = await import('geotiff');
  try {
    const image = await (await fromArrayBuffer(new Uint8Array(bytes).buffer)).getImage();
    const [columns, rows, keys] = [image.getWidth(), image.getHeight(), image.getGeoKeys()];
    if (keys?.GTModelTypeGeoKey === MODEL_IS_PROJECTED) {
      throw new InputError(
        `${name} is in a map projection. Reproject it, for instance with "gdalwarp -t_srs EPSG:4326".`,
      );
    }
    const [across, down] = [image.getTileWidth(), image.getTileHeight()];
    for (const cells of [columns * rows, columns, rows, across * down * image.getSamplesPerPixel()])
      requireCellsFit(name, cells, bytes.length);
    // The file lists where each tile or strip starts, and how long it is.
    if (!(4 * Math.ceil(columns / across) * Math.ceil(rows / down) <= bytes.length))
      throw new Error('it claims more tiles or strips than it can hold.');
    const matrix = image.fileDirectory.getValue('ModelTransformation');
    if (matrix?.[1] || matrix?.[4])
      throw new InputError(`${name} is rotated. Resample it north up, for instance with gdalwarp.`);
    const [[west, north], [stepX, stepY]] = [
      image.getOrigin(),
      matrix ? [matrix[0], matrix[5]] : image.getResolution(),
    ];
    const [tiedColumn = 0, tiedRow = 0] = image.fileDirectory.getValue('ModelTiepoint') ?? [];
    const toCentre = keys?.GTRasterTypeGeoKey === PIXEL_IS_POINT ? 0 : 0.5;

    const metadata = await image.getGDALMetadata(0);
    const [scale, offset] = [Number(metadata?.SCALE ?? 1), Number(metadata?.OFFSET ?? 0)];
    const noData = Math.fround(image.getGDALNoData() ?? Number.NaN);
    const [band] = await image.readRasters({ samples: [0] });
    const heights = new Float32Array(band).map((value) => (value === noData ? Number.NaN : value * scale + offset));
    return {
      lon: evenAxis(west + (toCentre - tiedColumn) * stepX, stepX, columns),
      lat: evenAxis(north + (toCentre - tiedRow) * stepY, stepY, rows),
      heights,
    };
  } catch (error) {
    throw error instanceof InputError
      ? error
      : new InputError(`${name} cannot be read as a GeoTIFF: ${messageOf(error)}`);
  }
}
