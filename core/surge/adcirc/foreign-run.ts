/** The levels of an ADCIRC run that was made elsewhere. */
import { existsSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { LonLat } from '../../geo/sphere.ts';
import { InputError } from '../../io/errors.ts';
import { readInput } from '../../io/files.ts';
import { readFort14 } from '../../mesh/fort14.ts';
import type { Mesh } from '../../mesh/mesh.ts';
import { locateSite } from '../../mesh/site.ts';
import { readMaxele, readRecords, readStations } from './outputs.ts';

/** NaN is dry. */
export interface ForeignRun {
  /** From the maxele file, or else the highest of the fort.63's own times. */
  peaks?: { mesh: Mesh; levelM: Float32Array; file: string };
  /** `series` is there if the run has a fort.63. */
  site?: ReturnType<typeof locateSite> & { series: { timeS: number; levelM: number }[] };
  stations?: Awaited<ReturnType<typeof readStations>>;
}

const MAX_MOVE_M = 10_000;

function requireFinite(file: string, values: Float32Array): void {
  if (values.includes(Infinity)) throw new InputError(`${file} holds values that are not numbers: the run blew up.`);
}

/** `path` is the run's folder, or one of its files. The mesh is sought beside them unless it is named. */
export async function openForeignRun(path: string, options: { mesh?: string; site?: LonLat }): Promise<ForeignRun> {
  const isFolder = existsSync(path) && statSync(path).isDirectory();
  const find = (name: string): string | undefined => {
    if (isFolder) return [`${name}.nc`, name].map((file) => join(path, file)).find(existsSync);
    return basename(path).toLowerCase().includes(name) ? path : undefined;
  };
  const [maxele, fort63, fort61] = ['maxele.63', 'fort.63', 'fort.61'].map(find);
  const file = maxele ?? fort63;
  if (!file && !fort61) throw new InputError(`${path} is not, and does not hold, a maxele.63, fort.63 or fort.61.`);
  if (!file && options.site)
    throw new InputError('A site needs a maxele.63 or a fort.63. A fort.61 has only its own stations.');

  const stations = fort61 ? await readStations(fort61) : undefined;
  for (const record of stations?.records ?? []) requireFinite(fort61 as string, record);
  if (!file) return { stations };

  const mesh = readFort14(readInput(options.mesh ?? join(isFolder ? path : dirname(path), 'fort.14')));
  const site: ForeignRun['site'] = options.site && { ...locateSite(mesh, options.site, MAX_MOVE_M), series: [] };
  const levelM = maxele ? await readMaxele(maxele, mesh.ids) : new Float32Array(mesh.ids.length).fill(Number.NaN);
  requireFinite(file, levelM);
  if (fort63 && (site || !maxele)) {
    await readRecords(fort63, mesh.ids, (timeS, now) => {
      requireFinite(fort63, now);
      site?.series.push({ timeS, levelM: now[site.index] });
      for (let node = 0; node < now.length && !maxele; node++)
        if (now[node] > levelM[node] || Number.isNaN(levelM[node])) levelM[node] = now[node];
    });
  }
  return { peaks: { mesh, levelM, file }, site, stations };
}
