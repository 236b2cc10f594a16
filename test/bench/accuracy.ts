import { join } from 'node:path';
import { Project } from '../../core/store/project.ts';
import { meshOf } from '../../core/study/prepare.ts';
import { compareWithAdcirc } from '../support/agreement.ts';
import { dataPath, hasData, NO_DATA } from '../support/data.ts';
import { folder, percent, table, timed } from './measure.ts';

const PUBLISHED_M = {
  'new-orleans': { 2015: 15.8, 2100: 18.2 },
  galveston: { 2015: 7.8, 2100: 9.5 },
  miami: { 2015: 5.6, 2100: 6.0 },
};

export function presets() {
  const row = table(
    'Mesh',
    'Preset',
    'Height m',
    'Against published',
    'Bearing°, offset°, m/s',
    'Runs',
    'Wall s',
    'MB',
  );
  for (const mesh of hasData ? [[], ['--mesh', dataPath('paper', 'fort.14')]] : [[]]) {
    for (const [city, heights] of Object.entries(PUBLISHED_M)) {
      for (const [climate, publishedM] of Object.entries(heights)) {
        const { result, wallS, megabytes } = timed(['run', city, '--climate', climate, ...mesh]);
        const { potentialHeightM: heightM, track, simulations } = result;
        const where = [track.bearingDeg.toFixed(0), track.offsetDeg.toFixed(2), track.speedMps.toFixed(1)].join(', ');
        row(
          mesh.length ? "paper's" : 'generated',
          `${city} ${climate}`,
          heightM.toFixed(2),
          `${percent(heightM / publishedM)} of ${publishedM}`,
          where,
          simulations,
          wallS.toFixed(1),
          megabytes,
        );
      }
    }
  }
}

const COASTS = {
  Tampa: '-82.46,27.94',
  'New York': '-74.014,40.70',
  'Hong Kong': '114.17,22.29',
  Manila: '120.97,14.58',
  Chittagong: '91.80,22.25',
  Townsville: '146.82,-19.25',
  Beira: '34.84,-19.83',
  Suva: '178.43,-18.14',
};

/** Over all of a study's runs, the most by which any node's peak stands above those of all its neighbours. */
function tallestStepM(path) {
  const project = new Project(join(folder, path), { create: false });
  const { triangles } = meshOf(project.study(1).study, project.inputs(1));
  const steps = project.runs(1).map(({ number }) => {
    const { peakFieldM } = project.fields(1, number);
    const around = peakFieldM.map(() => -Infinity);
    triangles.forEach((node, at) => {
      for (const step of [1, 2])
        around[node] = Math.max(around[node], peakFieldM[triangles[at - (at % 3) + ((at + step) % 3)]]);
    });
    return Math.max(...peakFieldM.map((peakM, node) => peakM - around[node]));
  });
  project.close();
  return Math.max(...steps);
}

export function coasts() {
  const row = table(
    'Site',
    'Nodes',
    'Height m',
    'Failed runs',
    'Tallest step m',
    'Domain doubled',
    'Elements halved',
    'Wall s',
  );
  for (const [name, site] of Object.entries(COASTS)) {
    const run = (...extra) => timed(['run', `--site=${site}`, '--gradient-wind', 75, '--outer-radius', 1100, ...extra]);
    const { result, wallS } = run();
    const changes = [run('--radius', 3000), run('--element-scale', 0.5, '--runs', 128)].map((other) =>
      percent(other.result.potentialHeightM / result.potentialHeightM),
    );
    row(
      name,
      result.mesh.nodes,
      result.potentialHeightM.toFixed(2),
      `${result.failures.length} of ${result.simulations}`,
      tallestStepM(result.project).toFixed(1),
      ...changes,
      wallS.toFixed(1),
    );
  }
}

/** HIGHWATER_ADCIRC_RUNS may name another folder of runs, laid out as the reference ones are. */
export async function agreement() {
  if (!hasData) return console.log(`Skipped: ${NO_DATA}`);
  const row = table('Case', 'ADCIRC m', 'Built-in m', 'Difference', 'Field error');
  for (const { name, adcircM, builtinM, fieldError } of await compareWithAdcirc(
    process.env.HIGHWATER_ADCIRC_RUNS ?? dataPath('adcirc-runs'),
  )) {
    row(
      name,
      adcircM.toFixed(2),
      builtinM.toFixed(2),
      percent(builtinM / adcircM),
      `${(100 * fieldError()).toFixed(1)}%`,
    );
  }
}

export function paper() {
  const { result, wallS, megabytes } = timed([
    'campaign',
    join(import.meta.dirname, '..', '..', 'examples', 'paper.json'),
  ]);
  const row = table('City', 'Climate', 'Published m', 'Highest of 3 seeds m', 'Difference', 'Spread m', 'Converged');
  for (const { place, climate, potentialHeightM, spreadM, seeds } of result.rows.filter(
    ({ isShortcut }) => !isShortcut,
  )) {
    const publishedM = PUBLISHED_M[place.toLowerCase().replace(' ', '-')][climate];
    const converged = `${seeds.filter(({ converged }) => converged).length} of ${seeds.length}`;
    row(
      place,
      climate,
      publishedM.toFixed(1),
      potentialHeightM.toFixed(2),
      percent(potentialHeightM / publishedM),
      spreadM.toFixed(3),
      converged,
    );
  }
  console.log(`\n${wallS.toFixed(0)} s and ${megabytes} MB`);
}
