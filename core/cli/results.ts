/** The command `results`: the levels of an ADCIRC run made elsewhere. */
import { existsSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { formatLonLat, type LonLat } from '../geo/sphere.ts';
import { extent, HOUR_S } from '../geo/units.ts';
import { InputError } from '../io/errors.ts';
import { readInput, writeWhole } from '../io/files.ts';
import { formatTable } from '../io/table.ts';
import { readFort14 } from '../mesh/fort14.ts';
import { nodeAt } from '../mesh/mesh.ts';
import { locateSite } from '../mesh/site.ts';
import { argMax } from '../stats/summary.ts';
import { readMaxele, readRecords, readStations } from '../surge/adcirc/outputs.ts';
import { type CommonOptions, labelled, print } from './terminal.ts';

interface ResultsOptions extends CommonOptions {
  mesh?: string;
  site?: LonLat;
  peaks?: string;
  hydrograph?: string;
}

/** Takes a run's folder, or one of its files. */
export async function results(path: string, options: ResultsOptions): Promise<void> {
  const isFolder = existsSync(path) && statSync(path).isDirectory();
  const find = (...names: string[]): string | undefined =>
    isFolder
      ? names.flatMap((name) => [join(path, `${name}.nc`), join(path, name)]).find(existsSync)
      : names.some((name) => basename(path).toLowerCase().includes(name))
        ? path
        : undefined;
  const [maxele, fort63, fort61] = [find('maxele.63', 'maxele'), find('fort.63'), find('fort.61')];
  if (!maxele && !fort63 && !fort61)
    throw new InputError(`${path} is not, and does not hold, a maxele.63, fort.63 or fort.61.`);
  const mesh =
    maxele || fort63 ? readFort14(readInput(options.mesh ?? join(path, isFolder ? '' : '..', 'fort.14'))) : undefined;
  const site = mesh && options.site && locateSite(mesh, options.site, 10_000);
  const orNull = (levelM: number): number | null => (Number.isNaN(levelM) ? null : levelM);
  const requireFinite = (file: string, values: Float32Array): void => {
    if (values.includes(Infinity)) throw new InputError(`${file} holds values that are not numbers: the run blew up.`);
  };

  const series: number[][] = [];
  let peaksM = mesh && maxele ? await readMaxele(maxele, mesh.ids) : undefined;
  if (mesh && fort63 && (site || !peaksM)) {
    const highestM = new Float32Array(mesh.ids.length).fill(Number.NaN);
    await readRecords(fort63, mesh.ids, (timeS, levelsM) => {
      for (let node = 0; node < highestM.length; node++)
        if (levelsM[node] > highestM[node] || Number.isNaN(highestM[node])) highestM[node] = levelsM[node];
      if (site) series.push([timeS / HOUR_S, levelsM[site.index]]);
    });
    peaksM ??= highestM;
  }
  if (peaksM) requireFinite(maxele ?? (fort63 as string), peaksM);
  const stations = fort61 ? await readStations(fort61) : { timesS: [], records: [] };
  for (const record of stations.records) requireFinite(fort61 as string, record);
  const stationPeaksM = Array.from(
    stations.records[0] ?? [],
    (_, station) => extent(stations.records.map((record) => record[station])).max,
  ).map((peakM) => (peakM > -Infinity ? peakM : null));

  if (options.peaks) {
    if (!mesh || !peaksM) throw new InputError('--peaks needs a maxele.63 or a fort.63.');
    writeWhole(
      options.peaks,
      formatTable(
        ['node', 'peak_m'],
        Array.from(peaksM, (peakM, node) => [mesh.ids[node], peakM]),
      ),
    );
  }
  if (options.hydrograph) {
    if (series.length === 0 && !fort61) throw new InputError('--hydrograph needs a fort.61, or a fort.63 and --site.');
    const byStation = stations.timesS.map((timeS, time) => [timeS / HOUR_S, ...stations.records[time]]);
    writeWhole(
      options.hydrograph,
      series.length > 0
        ? formatTable(['hour', 'level_m'], series)
        : formatTable(['hour', ...stationPeaksM.map((_, station) => `station_${station + 1}_m`)], byStation),
    );
  }

  const top = peaksM ? argMax(peaksM) : -1;
  const highest =
    mesh && peaksM && top >= 0 ? { node: mesh.ids[top], ...nodeAt(mesh, top), peakM: peaksM[top] } : undefined;
  const atSite = site && peaksM && { ...site.site, peakM: orNull(peaksM[site.index]) };
  const level = (peakM: number | null): string => (peakM === null ? 'dry' : `${peakM.toFixed(2)} m`);
  print(options, { highest, site: atSite, stationPeaksM, peaksFrom: maxele ?? fort63 }, () => [
    `Peak water levels above the mesh's datum${!maxele && fort63 ? ", at the fort.63's own times" : ''}`,
    ...labelled([
      ...[highest && ['Highest', highest], atSite && ['Site', atSite]].flatMap((row): [string, string][] => {
        const [label, point] = (row ?? []) as [string?, (LonLat & { node: number; peakM: number | null })?];
        return label && point ? [[label, `${level(point.peakM)} at ${formatLonLat(point)} (node ${point.node})`]] : [];
      }),
      ...stationPeaksM.map((peakM, station): [string, string] => [`Station ${station + 1}`, level(peakM)]),
    ]),
  ]);
}
