import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { presetStudy } from '../../core/schema/presets.ts';
import { settingsSchema } from '../../core/schema/settings.ts';
import { parseStudy } from '../../core/schema/study.ts';
import { openBuiltin } from '../../core/study/models.ts';
import { Plan } from '../../core/study/plan.ts';
import { loadStudy } from '../../core/study/runner.ts';
import { DeckWriter } from '../../core/surge/adcirc/deck-writer.ts';
import { onPaperMesh } from '../support/agreement.ts';
import { hasData, NO_DATA } from '../support/data.ts';
import { follow } from '../support/plans.ts';
import { folder, percent, table } from './measure.ts';
import { timedSimulation } from './speed.ts';

function search({ study, setting }, search, models) {
  return follow(
    new Plan({ ...study, search: { ...study.search, sweeps: false, ...search } }, setting, 'cut-down' in models),
    models,
  );
}

/** The expensive model's stand-in is the built-in solver on another mesh, with other drag and friction. */
export async function guided() {
  const row = table(
    'City',
    'Best known m',
    "The guide's best m",
    "On the guide's best track",
    'Seeds of 20 within 1%',
    'Worst seed',
    'Most runs',
  );
  const highest = (runs, model) => Math.max(...runs.filter((run) => run.model === model).map(({ peakM }) => peakM));
  for (const city of process.env.HIGHWATER_CITIES?.split(',') ?? ['new-orleans', 'galveston', 'miami']) {
    const load = (extra) => loadStudy(parseStudy({ ...presetStudy(city), ...extra }, city));
    const solverOf = (prepared, kind = 'builtin') => {
      const model = openBuiltin(prepared, kind);
      return (tracks) => model.run(tracks.map((track) => prepared.stormFor(track)));
    };
    const guide = await load({});
    const standIn = await load({
      mesh: { source: 'generated', elementScale: 1.4, radiusKm: 1100 },
      physics: { set: 'paper', drag: 'garratt', frictionCoefficient: 0.0035 },
    });
    const models = { 'cut-down': solverOf(guide, 'cut-down'), builtin: solverOf(guide), adcirc: solverOf(standIn) };
    const direct = await search(standIn, { runs: 320 }, { builtin: models.adcirc });
    const seeds = [];
    for (let seed = 1; seed <= 20; seed++)
      seeds.push(await search({ ...guide, study: { ...guide.study, solver: 'adcirc' } }, { seed }, models));
    const found = seeds.map((runs) => highest(runs, 'adcirc'));
    const bestM = Math.max(highest(direct, 'builtin'), ...found);
    const expensive = seeds.map((runs) => runs.filter(({ model }) => model === 'adcirc'));
    row(
      city,
      bestM.toFixed(2),
      highest(seeds[0], 'builtin').toFixed(2),
      percent(expensive[0][0].peakM / bestM),
      found.filter((heightM) => heightM >= 0.99 * bestM).length,
      percent(Math.min(...found) / bestM),
      Math.max(...expensive.map(({ length }) => length)),
    );
  }
}

/** The cost of the forcing; then ADCIRC and the built-in solver on the paper's mesh, one after the other on one core. */
export async function adcirc() {
  if (!hasData) return console.log(`Skipped: ${NO_DATA}`);
  const { problem, inputs, stormFor } = await onPaperMesh('new-orleans', 2015, { drag: 'garratt' });
  const settings = settingsSchema.parse({ adcirc: { folder: process.env.HIGHWATER_ADCIRC } });
  const deck = join(folder, 'deck');
  const write = (nws, speedMps) => {
    rmSync(deck, { recursive: true, force: true });
    const writer = new DeckWriter(problem, inputs, settings, nws);
    return writer.write(deck, writer.forcingFor(stormFor({ bearingDeg: -70, offsetDeg: -0.2, speedMps }), 0));
  };
  const row = table('NWS', 'Storm speed m/s', 'MB', 'Seconds');
  for (const [nws, speedMps] of [
    [13, 1.2],
    [13, 15],
    [12, 1.2],
    [12, 5],
    [12, 15],
  ]) {
    const started = performance.now();
    await write(nws, speedMps);
    const seconds = (performance.now() - started) / 1000;
    const forcing = readdirSync(deck).filter((name) => name.startsWith('fort.22'));
    row(
      nws,
      speedMps,
      Math.round(forcing.reduce((sum, name) => sum + statSync(join(deck, name)).size, 0) / 1e6),
      seconds.toFixed(1),
    );
  }
  if (!process.env.HIGHWATER_ADCIRC) return console.log('\nSet HIGHWATER_ADCIRC to time ADCIRC too.');

  // ADCIRC at its cheapest: its longest stable step on this mesh, and a slow storm, whose wind is seldom renewed.
  await write(12, 1.2);
  const text = readFileSync(join(deck, 'fort.15'), 'utf8').replace(/^\S+ +! DT/m, '20');
  writeFileSync(join(deck, 'fort.15'), text);
  const { stdout, status } = spawnSync('sh', ['-c', 'sh run.sh && times'], { cwd: deck, encoding: 'utf8' });
  if (status !== 0) throw new Error('ADCIRC failed.');
  const adcircS = [...stdout.split('\n')[1].matchAll(/(\d+)m([\d.]+)s/g)].reduce(
    (sum, [, minutes, seconds]) => sum + 60 * minutes + Number(seconds),
    0,
  );
  const ownS = timedSimulation(32, 1).cpuS / 32;
  console.log();
  table('ADCIRC CPU s', 'Built-in CPU s a storm', 'Ratio')(
    adcircS.toFixed(0),
    ownS.toFixed(3),
    Math.round(adcircS / ownS),
  );
}
