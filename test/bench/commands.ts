/** Every command, at its usual size and at ten times that. HIGHWATER_ONLY is a pattern of rows, and two need HIGHWATER_ADCIRC. */

import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { series } from '../docs/stand-ins.ts';
import { AT_SITE, projectWith, scaleOf, writeInputs } from './inputs.ts';
import { folder, table, timed } from './measure.ts';

const on = (more, k) => `--project ${projectWith(more, k).name}`;
const generating = (k) => `mesh generate ${AT_SITE} --element-scale ${scaleOf(k)} --out ${k}/fort.14`;
const ADCIRC = process.env.HIGHWATER_ADCIRC;
const RUNS = 'runs';
const NODES = 'nodes';

/** Hourly levels for a week, on the mesh that `mesh generate` writes. */
function resultsAt(k) {
  const { nodes } = timed(generating(k).split(' ')).result;
  const levels = series(nodes, (node) => `${node + 1} ${(1 + (node % 97) / 50).toExponential(10)}`).join('\n');
  const records = series(168, (hour) => `${3600 * (hour + 1)} ${360 * (hour + 1)}\n${levels}\n`);
  writeFileSync(join(folder, `${k}`, 'fort.63'), `Made up\n168 ${nodes} 3600 360 1\n${records.join('')}`);
  return `results ${k} ${AT_SITE} --peaks out.csv`;
}

/** A day's run, since nearly all the time is ADCIRC's own. */
function confirming(k) {
  const project = `--project confirm-${k}.highwater`;
  timed(`run study.json --set tracks.impactHour=18 --set tracks.durationHours=24 ${project}`.split(' '));
  return `confirm ${project} --adcirc-runs ${2 * k}`;
}

/** The command, its usual size, and its line or its timing at `k` times that. */
const COMMANDS = [
  ['run', '220 runs', (k) => projectWith(RUNS, k)],
  ['run', '2,500 nodes', (k) => projectWith(NODES, k)],
  ['run', '4 sites', (k) => `run study.json --coast-from=86.45,19.98 --coast-to=86.95,20.65 --coast-sites ${4 * k}`],
  ['repeat', '2 seeds', (k) => `repeat study.json --seeds ${2 * k} --project seeds-${k}.highwater`],
  ['compare', '2 seeds', (k) => `compare study.json --strategies paper --seeds ${2 * k}`],
  ['resume', '220 runs', (k) => `resume ${on(RUNS, k)}`],
  ['simulate', '32 tracks', (k) => `simulate study.json --tracks ${k}/tracks.csv --fields fields`],
  ['report', '220 runs', (k) => `report ${on(RUNS, k)} --out report.pdf`],
  ['report', '2,500 nodes', (k) => `report ${on(NODES, k)} --out report.pdf`],
  ['export all', '220 runs', (k) => `export all ${on(RUNS, k)} --out runs-${k}`],
  ['export all', '2,500 nodes', (k) => `export all ${on(NODES, k)} --out nodes-${k}`],
  ['envelope', '220 runs', (k) => `envelope ${on(RUNS, k)} --out out.csv`],
  ['snapshot', '2,500 nodes', (k) => `snapshot ${on(NODES, k)} --out out.csv`],
  ['levels', '220 runs', (k) => `levels ${on(RUNS, k)}`],
  ['deck', '2,500 nodes', (k) => `deck ${on(NODES, k)} --out deck-${k}`],
  ['results', '2,500 nodes', resultsAt],
  ...(ADCIRC
    ? [
        ['doctor', undefined, () => 'doctor'],
        ['confirm', '2 runs', confirming],
      ]
    : []),
  ['sensitivity', '2,500 nodes', (k) => `sensitivity ${on(NODES, k)}`],
  ['ensemble', '500 storms', (k) => `ensemble ${on(RUNS, 1)} --samples ${500 * k}`],
  ['footprint', '100 storms', (k) => `footprint ${k}/storm.dat --samples ${100 * k} --out out.csv`],
  ['hindcast', '10 gauges', (k) => `hindcast ${k}/storm.dat --gauges ${k}/gauges.csv`],
  ['kernels', '300 rows', (k) => `kernels ${k}/runs.csv`],
  ['extremes', '80 years', (k) => `extremes ${k}/maxima.csv --bound 6`],
  ['mesh generate', '2,500 nodes', generating],
  ['mesh check', '2,500 nodes', (k) => `mesh check ${k}/fort.14`],
  ['climate', '100 columns', (k) => `climate --site=-94.82,29.27 --netcdf ${k}/levels.nc ${k}/surface.nc --month 9`],
  ['storm size', '100 rows', (k) => `storm size ${k}/sizes.csv`],
  ['tracks check', '1,000 storms', (k) => `tracks check ${k}/b-decks.dat`],
  ['tracks near', '1,000 storms', (k) => `tracks near --site=-94.82,29.27 --tracks ${k}/b-decks.dat`],
  ['tracks extract', '24 times', (k) => `tracks extract ${k}/wrfout --spin-up 0 --out out.csv`],
  ['tracks aircraft', '10 storms', (k) => `tracks aircraft ${k}/atcf --out out.csv`],
  ['winds train', '4,000 fixes', (k) => `winds train ${k}/training.csv --project winds-${k}.highwater`],
  ['winds evaluate', '4,000 fixes', (k) => `winds evaluate ${k}/training.csv`],
  ['winds storm', '4,000 fixes', (k) => `winds storm ${k}/storm.dat --train ${k}/training.csv`],
  ['winds compare', '4,000 fixes', (k) => `winds compare ${k}/training.csv bundled`],
  ['winds subset', '1,000 storms', (k) => `winds subset ${k}/b-decks.dat`],
  ['winds models', '4,000 fixes', (k) => `winds models --project winds-${k}.highwater`],
  ['winds reset', '4,000 fixes', (k) => `winds reset --project winds-${k}.highwater`],
  ['storm intensity', undefined, () => 'storm intensity --sounding 1/sounding.csv --sst 30'],
  ['tides', undefined, () => 'tides --site=-79.92,32.78'],
  ['settings', undefined, () => 'settings'],
];

export const isWanted = (name) => new RegExp(process.env.HIGHWATER_ONLY ?? '').test(name);
export const sizesTable = (first) => table(first, 'Usual size', 'Wall s', 'MB', 'Ten times: wall s', 'MB');

function helpMs() {
  const command = join(import.meta.dirname, '..', '..', 'scripts', 'highwater.js');
  const timesMs = Array.from({ length: 11 }, () => {
    const started = performance.now();
    spawnSync(process.execPath, [command, '--help']);
    return performance.now() - started;
  });
  return timesMs.sort((a, b) => a - b)[5];
}

export async function commands() {
  for (const k of [1, 10]) await writeInputs(k);
  const row = sizesTable('Command');
  row('`--help`', '', (helpMs() / 1000).toFixed(3), '', '', '');
  for (const [name, size, lineAt] of COMMANDS.filter(([name]) => isWanted(name))) {
    const cells = [1, 10].flatMap((k) => {
      if (k > 1 && !size) return ['', ''];
      const line = lineAt(k);
      const { wallS, megabytes } =
        typeof line === 'string'
          ? timed(line.split(' '), ADCIRC && { PATH: `${ADCIRC}${delimiter}${process.env.PATH}` })
          : line;
      return [wallS.toFixed(wallS < 1 ? 2 : 1), megabytes];
    });
    row(`\`${name}\``, size ?? '', ...cells);
  }
}
