/** The built-in solver beside runs of real ADCIRC on the paper's mesh. */
import { join } from 'node:path';
import { PRESETS, presetStudy } from '../../core/schema/presets.ts';
import { parseStudy } from '../../core/schema/study.ts';
import { loadStudy } from '../../core/study/runner.ts';
import { BuiltinModel } from '../../core/surge/builtin/model.ts';
import { dataPath, readCsv } from './data.ts';

export function onPaperMesh(city, climate = 2015, physics = {}) {
  const mesh = { source: 'file', file: dataPath('paper', 'fort.14') };
  return loadStudy(
    parseStudy({ ...presetStudy(city, String(climate)), mesh, physics: { set: 'paper', ...physics } }, city),
  );
}

/** The field's error is RMS error over RMS value, at nodes within 3° of the city that ADCIRC raises above 1 m. */
export async function compareWithAdcirc(folder) {
  const rows = [];
  for (const cases of Map.groupBy(readCsv(join(folder, 'runs.csv')), (row) => row.drag + row.study).values()) {
    const studies = await Promise.all(
      cases.map((row) => onPaperMesh(row.study, row.climate, { drag: row.drag, dragLimit: row.drag_limit })),
    );
    const storms = cases.map((row, index) =>
      studies[index].stormFor({ bearingDeg: row.bearing_deg, offsetDeg: row.offset_deg, speedMps: row.speed_mps }),
    );
    const results = await new BuiltinModel(studies[0].problem).run(storms);
    cases.forEach((row, index) => {
      const [{ mesh, siteNode }, { peakFieldM }, { city }] = [
        studies[index].problem,
        results[index],
        PRESETS[row.study],
      ];
      const nodes = readCsv(join(folder, `${row.case}.csv`))
        .map(({ node, peak_m }, at) => ({
          node,
          adcircM: peak_m,
          errorM: (peakFieldM[at] || 0) - peak_m,
          awayDeg: Math.hypot(mesh.lon[at] - city.lon, mesh.lat[at] - city.lat),
        }))
        .filter(({ adcircM, awayDeg }) => adcircM > 1 && awayDeg < 3);
      const fieldError = (without) => {
        const kept = nodes.filter(({ node }) => node !== without);
        return Math.hypot(...kept.map(({ errorM }) => errorM)) / Math.hypot(...kept.map(({ adcircM }) => adcircM));
      };
      rows.push({
        name: row.case,
        city: row.study,
        siteId: mesh.ids[siteNode],
        expectedId: row.site_node,
        adcircM: row.site_peak_m,
        builtinM: peakFieldM[siteNode],
        fieldError,
      });
    });
  }
  return rows;
}
