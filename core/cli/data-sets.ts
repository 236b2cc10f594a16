/** The commands `winds compare` and `winds subset`. */
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { onFile, writeWhole } from '../io/files.ts';
import { formatTable } from '../io/table.ts';
import {
  COMPARISON_HEADINGS,
  comparisonCells,
  dataComparisonSchema,
  PROPERTIES,
  subsetSchema,
} from '../schema/data-sets.ts';
import { parseWith } from '../schema/fields.ts';
import { compareDataSets } from '../study/data-sets.ts';
import { pickSubset } from '../study/subset.ts';
import { bullets, type CommonOptions, columns, print, withProgress } from './terminal.ts';

type Options = CommonOptions & { plots?: string; out?: string };
type Figures = typeof import('../figures/data-sets.ts');

async function writePlots(
  folder: string,
  charts: (figures: Figures) => ReturnType<Figures['comparisonCharts']>,
): Promise<void> {
  const [figures, { svgOf }] = await Promise.all([import('../figures/data-sets.ts'), import('../report/svg.ts')]);
  onFile(folder, 'created', () => mkdirSync(folder, { recursive: true }));
  for (const [name, chart] of Object.entries(charts(figures))) writeWhole(join(folder, `${name}.svg`), svgOf(chart));
}

export async function compare(sources: string[], { json, plots, ...options }: Options): Promise<void> {
  const comparison = await compareDataSets(parseWith(dataComparisonSchema, { sources, ...options }, 'The options'));
  if (plots) await writePlots(plots, ({ comparisonCharts }) => comparisonCharts(comparison));
  const { sets, rows, notes } = comparison;
  print({ json }, { sets: sets.map(({ values: _, ...set }) => set), rows, notes }, () => [
    ...sets.map(({ name, fixes, storms }, at) => `${'AB'[at]}: ${name}, ${fixes} fixes of ${storms} storms`),
    ...columns([
      ['Property', ...COMPARISON_HEADINGS],
      ...rows.map((row) => [PROPERTIES[row.property], ...comparisonCells(row)]),
    ]),
    ...bullets(notes),
  ]);
}

export async function subset(source: string, { json, plots, out, ...options }: Options): Promise<void> {
  const request = parseWith(subsetSchema, { source, ...options }, 'The options');
  const picked = await withProgress((show, signal) =>
    pickSubset(request, { signal, onProgress: (done, total) => show(done, total, 'candidates') }),
  );
  const { name, auc, clusters, storms, notes } = picked;
  const chosen = storms.filter(({ isChosen }) => isChosen).map(({ path: _, isChosen: __, ...storm }) => storm);
  print({ json }, { name, auc, candidates: request.candidates, clusters, chosen, notes }, () => [
    `${chosen.length} of the ${storms.length} storms of ${name}, with an AUC of ${auc.toFixed(3)}: the nearest to 0.5 of ${request.candidates} candidates`,
    ...columns([
      ['Storm', 'Cluster', 'Lowest hPa'],
      ...chosen.map(({ label, cluster, lowestHpa }) => [label, String(cluster), lowestHpa.toFixed(0)]),
    ]),
    ...bullets(notes),
  ]);
  if (out) {
    const rows = storms.map(({ id, label, cluster, lowestHpa, isChosen }) => [
      id,
      label,
      cluster,
      lowestHpa,
      Number(isChosen),
    ]);
    writeWhole(out, formatTable(['storm_id', 'storm', 'cluster', 'lowest_hpa', 'chosen'], rows));
  }
  if (plots)
    await writePlots(plots, (figures) => ({
      tracks: figures.subsetTracks(picked),
      auc: figures.candidateSkill(picked),
    }));
}
