import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { distance } from '../../core/optimize/designs.ts';
import { ranked } from '../../core/optimize/peaks.ts';
import { presetStudy } from '../../core/schema/presets.ts';
import { parseStudy } from '../../core/schema/study.ts';
import { mean } from '../../core/stats/summary.ts';
import { Project } from '../../core/store/project.ts';
import { loadStudy } from '../../core/study/runner.ts';
import { SearchSpace } from '../../core/study/search-space.ts';
import { BuiltinModel } from '../../core/surge/builtin/model.ts';
import { dataPath, hasData } from '../support/data.ts';
import { folder, percent, table, timed } from './measure.ts';

const CITIES = process.env.HIGHWATER_CITIES?.split(',') ?? ['new-orleans', 'galveston', 'miami'];

const lattice = (axes) =>
  axes.reduce((points, values) => points.flatMap((x) => values.map((value) => [...x, value])), [[]]);

/** A grid of 13 × 33 × 9 tracks, and then four grids, each twice as fine, around each of the three best places so far. */
async function denseScanM(city) {
  const { problem, setting, stormFor } = await loadStudy(parseStudy(presetStudy(city), city));
  const [space, model, seen] = [new SearchSpace({ ranges: setting.ranges }), new BuiltinModel(problem), new Map()];
  const scan = async (points) => {
    const fresh = [...new Map(points.map((x) => [x.join(), x])).values()].filter(
      (x) => !seen.has(x.join()) && x.every((share) => share >= 0 && share <= 1),
    );
    for (let first = 0; first < fresh.length; first += 256) {
      const some = fresh.slice(first, first + 256);
      for (const [at, { peakM }] of (await model.run(some.map((x) => stormFor(space.trackAt(x))))).entries())
        seen.set(some[at].join(), { x: some[at], y: peakM });
    }
  };
  const cells = [12, 32, 8];
  await scan(lattice(cells.map((count) => Array.from({ length: count + 1 }, (_, step) => step / count))));
  for (const fineness of [2, 4, 8, 16]) {
    const best = [];
    for (const { x } of ranked([...seen.values()]))
      if (best.length < 3 && best.every((other) => distance(other, x) > 0.2 / fineness)) best.push(x);
    const around = (x) =>
      x.map((share, axis) =>
        [-2, -1, 0, 1, 2].map((step) => (Math.round(share * cells[axis] * fineness) + step) / (cells[axis] * fineness)),
      );
    await scan(best.flatMap((x) => lattice(around(x))));
  }
  return { heightM: ranked([...seen.values()])[0].y, runs: seen.size };
}

export async function seeds() {
  const row = table(
    'City',
    'Dense scan m',
    'Its runs',
    'Seeds of 20 within 0.5%',
    'Worst seed',
    'Called converged',
    'Mean runs',
    'Regret at 50 runs m: default',
    'paper',
    'lhs',
  );
  for (const city of CITIES) {
    const { heightM, runs } = await denseScanM(city);
    const [{ seeds }] = timed(['repeat', city, '--seeds', 20]).result.rows;
    const shares = seeds.map(({ potentialHeightM }) => potentialHeightM / heightM);
    const { rows } = timed(['compare', city, '--seeds', 20, '--strategies', 'default,paper']).result;
    row(
      city,
      heightM.toFixed(3),
      runs,
      shares.filter((share) => share >= 0.995).length,
      percent(Math.min(...shares), 2),
      seeds.filter(({ converged }) => converged).length,
      mean(seeds.map(({ simulations }) => simulations)).toFixed(0),
      ...rows.map(({ meanM }) => (heightM - meanM).toFixed(3)),
    );
  }
}

const COASTS = [
  { name: 'Texas, generated', study: ['galveston'], from: '-95.25,29.0', to: '-94.35,29.55', mesh: [] },
  {
    name: 'West Florida, generated',
    study: ['--site=-82.75,27.75', '--gradient-wind', 75, '--outer-radius', 1100],
    from: '-82.8,28.15',
    to: '-82.55,27.25',
    mesh: [],
  },
  {
    name: "Texas, the paper's mesh",
    study: ['galveston'],
    from: '-95.25,29.0',
    to: '-94.35,29.55',
    mesh: ['--mesh', dataPath('paper', 'fort.14')],
  },
];

/** Each site's own search is aimed at it, on the same mesh and with the same storm. */
export async function coast() {
  const row = table(
    'Coast',
    'One site s',
    '20 sites s',
    'Ratio',
    'Runs',
    'Sites within 2%',
    'Against own search: least',
    'most',
  );
  for (const { name, study, from, to, mesh } of COASTS.filter(({ mesh }) => hasData || mesh.length === 0)) {
    const alone = timed(['run', ...study, ...mesh]);
    const { result, wallS } = timed(['run', ...study, ...mesh, `--coast-from=${from}`, `--coast-to=${to}`]);
    const project = new Project(join(folder, result.project), { create: false });
    const { study: document } = project.study(1);
    writeFileSync(join(folder, 'coast.14'), project.inputs(1).fort14.bytes);
    project.close();
    const shares = result.coast.map(({ site: { lon, lat }, potentialHeightM }) => {
      const { storm, physics } = document;
      const water = { tide: result.stillWater.tideM };
      const own = {
        water,
        site: { lon, lat },
        storm: { latitude: document.site.lat, ...storm },
        mesh: { source: 'file', file: 'coast.14' },
      };
      writeFileSync(
        join(folder, 'own.json'),
        JSON.stringify({ ...own, physics: { ...physics, ...(mesh.length === 0 && { inverseBarometer: true }) } }),
      );
      return potentialHeightM / timed(['run', 'own.json']).result.potentialHeightM;
    });
    const within = shares.filter((share) => Math.abs(share - 1) <= 0.02).length;
    row(
      name,
      alone.wallS.toFixed(1),
      wallS.toFixed(1),
      (wallS / alone.wallS).toFixed(1),
      result.simulations,
      within,
      percent(Math.min(...shares)),
      percent(Math.max(...shares)),
    );
  }
}

/** Long bays, lagoons and wide shelves, where water takes longest to arrive. */
const SLOW_SEAS = {
  Baltimore: '-76.45,39.2',
  'Pamlico Sound': '-76.6,35.33',
  'Lake Pontchartrain': '-90.1,30.35',
  'Corpus Christi': '-97.37,27.76',
  Providence: '-71.37,41.74',
  Maracaibo: '-71.6,10.65',
  'Hangzhou Bay': '120.95,30.45',
  Tianjin: '117.75,38.95',
  Tokyo: '139.8,35.62',
  Haiphong: '106.75,20.75',
  Bangkok: '100.55,13.5',
  'Gulf of Khambhat': '72.3,21.7',
  Karumba: '140.83,-17.48',
};

/** The default search beside the same with whole runs. The paper's storms may stand still, and then lose most by the cut. */
export function cutDown() {
  const row = table(
    'Site',
    ...['design', 'paper'].flatMap((set) => [`\`${set}\`: whole runs m`, 'Default', 'Its time']),
  );
  for (const [name, site] of Object.entries(SLOW_SEAS)) {
    const study = ['run', `--site=${site}`, '--gradient-wind', 75, '--outer-radius', 1100, '--drag', 'garratt'];
    const cells = ['design', 'paper'].flatMap((set) => {
      const [whole, usual] = [false, true].map((isCut) =>
        timed([...study, '--set', `physics.set=${set}`, '--set', `search.cutDown=${isCut}`]),
      );
      const { potentialHeightM, evidence } = usual.result;
      const marks = `${evidence.searchModel === 'builtin' ? ' (a)' : ''}${evidence.converged ? '' : ' (b)'}`;
      return [
        whole.result.potentialHeightM.toFixed(2),
        percent(potentialHeightM / whole.result.potentialHeightM) + marks,
        `${Math.round((100 * usual.wallS) / whole.wallS)}%`,
      ];
    });
    row(name, ...cells);
  }
}
