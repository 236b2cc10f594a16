/** The command `results`. */
import { formatLonLat, type LonLat } from '../geo/sphere.ts';
import { HOUR_S } from '../geo/units.ts';
import { InputError } from '../io/errors.ts';
import { writeWhole } from '../io/files.ts';
import { formatTable } from '../io/table.ts';
import { nodeAt } from '../mesh/mesh.ts';
import { argMax } from '../stats/summary.ts';
import { type ForeignRun, openForeignRun } from '../surge/adcirc/foreign-run.ts';
import { type CommonOptions, labelled, print } from './terminal.ts';

interface ResultsOptions extends CommonOptions {
  mesh?: string;
  site?: LonLat;
  peaks?: string;
  hydrograph?: string;
}

function peaksTable({ peaks }: ForeignRun): string {
  if (!peaks) throw new InputError('--peaks needs a maxele.63 or a fort.63.');
  return formatTable(
    ['node', 'peak_m'],
    Array.from(peaks.levelM, (peakM, node) => [peaks.mesh.ids[node], peakM]),
  );
}

function hydrographTable({ site, stations }: ForeignRun): string {
  if (site?.series.length)
    return formatTable(
      ['hour', 'level_m'],
      site.series.map(({ timeS, levelM }) => [timeS / HOUR_S, levelM]),
    );
  if (site || !stations) throw new InputError('--hydrograph needs a fort.63 and --site, or a fort.61 and no --site.');
  const columns = Array.from(stations.records[0] ?? [], (_, station) => `station_${station + 1}_m`);
  return formatTable(
    ['hour', ...columns],
    stations.timesS.map((timeS, time) => [timeS / HOUR_S, ...stations.records[time]]),
  );
}

export async function results(path: string, options: ResultsOptions): Promise<void> {
  const run = await openForeignRun(path, options);
  if (options.peaks) writeWhole(options.peaks, peaksTable(run));
  if (options.hydrograph) writeWhole(options.hydrograph, hydrographTable(run));

  const { peaks, site, stations } = run;
  const peakAt = (node = -1): (LonLat & { node: number; peakM: number | null }) | undefined =>
    peaks && node >= 0
      ? {
          node: peaks.mesh.ids[node],
          ...nodeAt(peaks.mesh, node),
          peakM: Number.isNaN(peaks.levelM[node]) ? null : peaks.levelM[node],
        }
      : undefined;
  const points = {
    highest: peakAt(peaks && argMax(peaks.levelM)),
    site: site && { ...site.site, ...peakAt(site.index) },
  };
  const stationPeaksM = Array.from(stations?.records[0] ?? [], (_, station): number | null => {
    const levelsM = stations?.records.map((record) => record[station]) ?? [];
    return levelsM[argMax(levelsM)] ?? null;
  });
  const level = (peakM?: number | null): string => (typeof peakM === 'number' ? `${peakM.toFixed(2)} m` : 'dry');
  print(options, { ...points, stationPeaksM, peaksFrom: peaks?.file }, () => [
    `Peak water levels above the mesh's datum${peaks ? `, from ${peaks.file}` : ''}`,
    ...labelled([
      ...Object.entries(points).flatMap(([name, point]): [string, string][] =>
        point ? [[name, `${level(point.peakM)} at ${formatLonLat(point)} (node ${point.node})`]] : [],
      ),
      ...stationPeaksM.map((peakM, station): [string, string] => [`station ${station + 1}`, level(peakM)]),
    ]),
  ]);
}
