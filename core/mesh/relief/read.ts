import { type LengthUnit, METRES_PER_UNIT } from '../../geo/units.ts';
import { readInput } from '../../io/files.ts';
import { isNetcdf } from '../../io/netcdf.ts';
import { requireUsable } from '../check.ts';
import { readFort14 } from '../fort14.ts';
import { isEsriAscii, readEsriAscii } from './esri-ascii.ts';
import { isTiff, readGeoTiff } from './geotiff.ts';
import { gridRelief } from './grid.ts';
import { meshRelief } from './mesh-relief.ts';
import { readNetcdfGrid } from './netcdf-grid.ts';
import type { Relief } from './relief.ts';

/** Reads NetCDF, GeoTIFF, an ESRI ASCII grid or a fort.14, whichever the file is. */
export async function readRelief(
  path: string,
  { unit, mslAboveDatumM }: { unit: LengthUnit; mslAboveDatumM: number },
): Promise<Relief> {
  const toMetres = (height: number): number => height * METRES_PER_UNIT[unit] - mslAboveDatumM;
  if (isNetcdf(path)) return gridRelief(path, await readNetcdfGrid(path, unit), toMetres);
  const file = readInput(path);
  if (isTiff(file)) return gridRelief(path, await readGeoTiff(file), toMetres);
  if (isEsriAscii(file)) return gridRelief(path, readEsriAscii(file), toMetres);
  return meshRelief(requireUsable(path, readFort14(file, unit)), mslAboveDatumM);
}
