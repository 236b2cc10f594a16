/** Makes the bundled relief from ETOPO1 at 0.1°: node scripts/make-relief.ts etopo1-6min.nc */
import { writeWhole } from '../core/io/files.ts';
import {
  BUNDLED_COLUMNS,
  BUNDLED_RELIEF_PATH,
  BUNDLED_ROWS,
  CELLS_PER_DEG,
  encodeRelief,
} from '../core/mesh/relief/bundled.ts';
import { readRelief } from '../core/mesh/relief/read.ts';

const relief = await readRelief(process.argv[2], { unit: 'm', mslAboveDatumM: 0 });
const depthM = new Float64Array(BUNDLED_COLUMNS * BUNDLED_ROWS).map((_, cell) => {
  const [column, row] = [cell % BUNDLED_COLUMNS, Math.floor(cell / BUNDLED_COLUMNS)];
  return -relief.elevationM({ lon: column / CELLS_PER_DEG, lat: row / CELLS_PER_DEG - 90 });
});
if (depthM.some(Number.isNaN)) throw new Error('The grid must cover the whole globe.');
writeWhole(BUNDLED_RELIEF_PATH, encodeRelief(depthM));
