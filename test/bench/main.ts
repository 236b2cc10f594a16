/** `npm run bench -- NAME …` prints the tables of docs/benchmarks.md and docs/validation.md. With no name, all. */
import { cpus } from 'node:os';
import { agreement, coasts, paper, presets } from './accuracy.ts';
import { actions } from './actions.ts';
import { adcirc, guided } from './adcirc.ts';
import { app } from './app.ts';
import { potentialSize } from './climate.ts';
import { commands } from './commands.ts';
import { ensemble } from './ensemble.ts';
import { extremes } from './extremes.ts';
import { hindcasts } from './hindcasts.ts';
import { kills } from './kills.ts';
import { reports } from './reports.ts';
import { sanitised } from './sanitised.ts';
import { coast, cutDown, seeds } from './search.ts';
import { largeMesh, solver } from './speed.ts';
import { botorch, kernels } from './surrogates.ts';
import { tracks } from './tracks.ts';
import { windForests } from './winds.ts';

const BENCHES = {
  solver,
  presets,
  paper,
  commands,
  actions,
  reports,
  kills,
  sanitised,
  coasts,
  agreement,
  seeds,
  coast,
  'cut-down': cutDown,
  kernels,
  botorch,
  guided,
  app,
  extremes,
  tracks,
  'wind-forests': windForests,
  ensemble,
  hindcasts,
  'potential-size': potentialSize,
  adcirc,
  'large-mesh': largeMesh,
};
const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BENCHES);
console.log(`${cpus().length} cores of ${cpus()[0].model}, Node ${process.versions.node}`);
for (const name of names) {
  if (!BENCHES[name]) throw new Error(`Choose from: ${Object.keys(BENCHES).join(', ')}`);
  console.log(`\n## ${name}\n`);
  await BENCHES[name]();
}
