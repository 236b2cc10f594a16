/** The command `footprint`. */

import { withSmallPrint } from '../figures/ensemble.ts';
import { footprintMap } from '../figures/footprint.ts';
import { isLand } from '../geo/land.ts';
import { wrapDeg } from '../geo/sphere.ts';
import { extent } from '../geo/units.ts';
import { writeWhole } from '../io/files.ts';
import { formatTable, rounded } from '../io/table.ts';
import { svgOf } from '../report/svg.ts';
import { describeShare, FOOTPRINT_WIND, type Footprint, sourceRows } from '../schema/ensemble.ts';
import { parseWith, seed as seedField } from '../schema/fields.ts';
import { argMax } from '../stats/summary.ts';
import { Project } from '../store/project.ts';
import { pointsOf, type Region } from '../study/footprint.ts';
import { trackFootprint } from '../study/track-footprint.ts';
import { windModelOf } from '../study/wind-models.ts';
import { trackLabel } from '../winds/best-track.ts';
import { chooseTrack, readTrackFile } from '../winds/read.ts';
import { bullets, type CommonOptions, columns, labelled, print, withProgress } from './terminal.ts';

interface Options extends CommonOptions {
  storm?: string;
  project?: string;
  samples: number;
  singles: number;
  seed?: number;
  region?: Region;
  step?: number;
  out: string;
  plot?: string;
}

function tableOf({ grid, quantiles, samplesMps }: Footprint, singles: number): string {
  const { lon, lat } = pointsOf(grid);
  const fields = [
    ...quantiles.map(({ share, windMps }) => ({
      name: `q${String(Math.round(100 * share)).padStart(2, '0')}`,
      windMps,
    })),
    ...samplesMps.slice(0, singles).map((windMps, at) => ({ name: `sample${at + 1}`, windMps })),
  ];
  return formatTable(
    ['lon', 'lat', ...fields.map(({ name }) => `${name}_wind_1min_10m_over_water_mps`)],
    Array.from(lon, (_, at) => [
      rounded(wrapDeg(lon[at])),
      rounded(lat[at]),
      ...fields.map(({ windMps }) => Math.round(10 * windMps[at]) / 10),
    ]),
  );
}

export async function footprint(path: string, options: Options): Promise<void> {
  const { samples, region, step: stepDeg } = options;
  const seed = parseWith(seedField.default(1), options.seed, 'The seed');
  const file = await readTrackFile(path);
  const track = chooseTrack(file, options.storm);
  const project = options.project ? new Project(options.project, { create: false }) : undefined;
  const deepest = track.fixes[Math.max(0, argMax(track.fixes.map(({ centralHpa = Infinity }) => -centralHpa)))];
  const model = await windModelOf(project, deepest).finally(() => project?.close());
  const found = await withProgress((show, signal) =>
    trackFootprint(
      track,
      model,
      { samples, seed, region, stepDeg },
      { signal, onProgress: (done, all) => show(done, all, 'storms') },
    ),
  );
  const { grid } = found;
  const notes = [
    ...found.notes,
    ...file.badRows.slice(0, 5).map(({ line, cause }) => `Line ${line} is left out: ${cause}`),
  ];
  if (file.badRows.length > 5) notes.push(`So are ${file.badRows.length - 5} more lines.`);
  const title = `${trackLabel(track)}: the strongest wind of ${samples} sampled storms`;
  const sources = sourceRows(model.sources);

  writeWhole(options.out, tableOf(found, options.singles));
  if (options.plot) {
    const { lon, lat } = pointsOf(grid);
    const land = Float32Array.from(lon, (_, at) => Number(isLand({ lon: lon[at], lat: lat[at] })));
    const median = found.quantiles.find(({ share }) => share === 0.5) as Footprint['quantiles'][number];
    const map = footprintMap(found, median.windMps, describeShare(median.share), land);
    writeWhole(options.plot, svgOf(withSmallPrint(map, [title, ...notes, ...sources.map((row) => row.join(': '))])));
  }
  const quantiles = found.quantiles.map(({ share, windMps }) => ({ share, highestMps: rounded(extent(windMps).max) }));
  const storm = { id: track.id, name: track.name, season: track.season };
  print(options, { storm, samples, seed, wind: FOOTPRINT_WIND, grid, quantiles, sources: model.sources, notes }, () => [
    `${title} (${FOOTPRINT_WIND})`,
    ...columns([
      ['Quantile', 'Highest on the grid, m/s'],
      ...quantiles.map(({ share, highestMps }) => [describeShare(share), highestMps.toFixed(1)]),
    ]),
    '',
    ...labelled([
      ['Grid', `${grid.columns} × ${grid.rows} points, ${grid.stepDeg}° apart, in ${options.out}`],
      ...sources,
    ]),
    ...bullets(notes),
  ]);
}
