#!/usr/bin/env node
/** The command line. Each command's code is loaded only when it is run, so that help is instant. */
import { Command } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { InputError } from '../io/errors.ts';
import { addClimateCommands } from './climate-commands.ts';
import { addEnsembleCommands } from './ensemble-commands.ts';
import { addExportCommands } from './export-commands.ts';
import { addExtremesCommands } from './extremes-commands.ts';
import { choice, count, list, lonLat, number, svgPath, withOutput, withStoredStudy, withThreads } from './flags.ts';
import { addHindcastCommands } from './hindcast-commands.ts';
import { addReportCommands } from './report-commands.ts';
import { STUDY, withGeneration, withLevels, withSearch, withSeeds, withStudy } from './study-flags.ts';
import { addTrackCommands } from './tracks-commands.ts';
import { addWindCommands } from './winds-commands.ts';

const program = new Command('highwater').description(manifest.description).version(manifest.version);
const command = (name: string, description: string): Command => program.command(name).description(description);

withSearch(command('run', 'search for the worst track at a site').argument('[study]', STUDY)).action(
  async (study, options) => (await import('./run.ts')).run(study, options),
);

withOutput(
  withThreads(command('resume', 'carry on with a study or campaign that was stopped'))
    .requiredOption('--project <file>', 'the project that holds it')
    .option('--retry', 'first make its failed runs again'),
).action(async (options) => (await import('./run.ts')).resume(options));

withOutput(
  withStudy(
    command('simulate', 'run given tracks')
      .argument('[study]', STUDY)
      .requiredOption('--tracks <file.csv>', 'columns bearing_deg, offset_deg, speed_mps'),
  ),
)
  .option('--out <file.csv>', 'write each track with its peak at the site')
  .option('--fields <dir>', 'write the peak at each node to 1.csv, 2.csv, …')
  .option('--hydrographs <dir>', 'write the level at the site through time')
  .option('--snapshots <dir>', 'write the level at each node through time')
  .option('--every <hours>', 'the time between snapshots', number, 6)
  .action(async (study, options) => (await import('./simulate.ts')).simulate(study, options));

withSearch(withSeeds(command('repeat', 'repeat a search over seeds').argument('[study]', STUDY), 5)).action(
  async (study, options) => (await import('./campaign.ts')).repeat(study, options),
);

withSearch(
  withSeeds(command('compare', 'compare ways of searching on one problem').argument('[study]', STUDY), 10)
    .option('--strategies <a,b,…>', 'such as default,paper+ei,ucb+matern52; lhs is always added as the control', list)
    .option('--noise-free', 'set each beside its noise-free twin'),
).action(async (study, options) => (await import('./campaign.ts')).compare(study, options));

withSearch(
  withSeeds(command('campaign', 'run places × climates × seeds, and tabulate heights and changes'), 3)
    .argument('[studies...]', "presets and study files, or one campaign file (default: the paper's three cities)")
    .option('--climates <a,b,…>', 'default: all that the studies share', list)
    .option('--shortcut', 'search only the first climate, and run its worst track under the others'),
).action(async (studies, options) => (await import('./campaign.ts')).campaign(studies, options));

withOutput(
  withStudy(
    command('kernels', 'compare surrogates over random splits of some runs')
      .argument('<file>', 'a table whose last column is the target, or a project')
      .option('--study <id>', "the project's study (default: the newest)", count)
      .option('--train <n>', 'rows to train on (default: 25)', count)
      .option('--splits <n>', 'default: 500', count)
      .option('--seed <n>', 'default: 1', number)
      .option('--models <a,b,…>', 'such as default,se,matern32+each+linear+noise-free', list)
      .option('--prior-column <name>', "a column that holds a cheap model's values")
      .option(
        '--prior <study>',
        "or run the table's tracks with the built-in solver, for this study and the options below",
      ),
  ),
).action(async (path, options) => (await import('./kernels.ts')).kernels(path, options));

withOutput(withStoredStudy(command('envelope', "write the highest level at each node, over all a study's runs")))
  .requiredOption('--out <file.csv>', 'the file to write')
  .action(async (options) => (await import('./fields.ts')).envelope(options));

withOutput(
  withThreads(
    withStoredStudy(command('snapshot', 'write the water and wind at each node as a run peaks at the site')),
  ).option('--run <number>', 'default: the worst', count),
)
  .requiredOption('--out <file.csv>', 'the file to write')
  .action(async (options) => (await import('./fields.ts')).snapshot(options));

withOutput(
  withThreads(withStoredStudy(command('confirm', 'take a finished study on to ADCIRC'))).option(
    '--adcirc-runs <n>',
    'the most runs that ADCIRC makes (default: 10)',
    count,
  ),
).action(async (options) => (await import('./run.ts')).confirm(options));

withOutput(
  withStoredStudy(command('deck', 'export a run as a deck that ADCIRC runs by hand'))
    .requiredOption('--out <dir>', 'a new or empty folder')
    .option('--run <number>', 'default: the worst', count),
).action(async (options) => (await import('./adcirc.ts')).deck(options));

withOutput(
  program
    .command('results')
    .description('read the levels of an ADCIRC run made elsewhere')
    .argument('<path>', "the run's folder, or its maxele.63, fort.63 or fort.61")
    .option('--mesh <fort.14>', 'default: the one beside the results')
    .option('--site <lon,lat>', 'give the peak at the node nearest this point', lonLat)
    .option('--peaks <file.csv>', 'write the peak at each node')
    .option('--hydrograph <file.csv>', 'write the level through time at the site, or else at each station'),
).action(async (path, options) => (await import('./results.ts')).results(path, options));

withOutput(program.command('doctor').description('check that ADCIRC works as it is set up')).action(async (options) =>
  (await import('./adcirc.ts')).doctor(options),
);

withOutput(
  program
    .command('settings')
    .description("show or change this machine's settings for ADCIRC and Slurm")
    .argument('[group.name=value...]'),
).action(async (assignments, options) => (await import('./adcirc.ts')).settings(assignments, options));

withOutput(
  withLevels(
    withStoredStudy(command('levels', "give a study's table of levels on another datum, or with other allowances")),
  ),
).action(async (options) => (await import('./levels.ts')).levels(options));

withOutput(
  command('tides', 'show the tides and datums on offer at a site')
    .requiredOption('--site <lon,lat>', 'in degrees east and north', lonLat)
    .option('--station <id>', 'default: the nearest'),
).action(async (options) => (await import('./levels.ts')).tides(options));

withOutput(
  withThreads(
    withStoredStudy(
      command('sensitivity', "find how a study's height responds to drag, friction and the wind's factors"),
    ),
  ),
)
  .option('--plot <file.svg>', 'write the tornado chart', svgPath)
  .action(async (options) => (await import('./sensitivity.ts')).sensitivity(options));

addReportCommands(program);
addExportCommands(program);
addTrackCommands(program);
addWindCommands(program);
addHindcastCommands(program);
addEnsembleCommands(program);
addClimateCommands(program);
addExtremesCommands(program);

const mesh = program.command('mesh').description('check or generate a mesh');
withOutput(
  mesh
    .command('check')
    .description("report a mesh's size, depths, quality, time step, boundaries and faults")
    .argument('<fort.14>')
    .addOption(choice('--unit <unit>', 'the unit of its depths', ['m', 'ft']).default('m')),
).action(async (path, options) => (await import('./mesh.ts')).check(path, options));
withOutput(withGeneration(mesh.command('generate').description('write a fort.14 around a site')))
  .requiredOption('--out <fort.14>', 'the file to write')
  .action(async (options) => (await import('./mesh.ts')).generate(options));

try {
  await program.parseAsync();
} catch (error) {
  const stopped = error instanceof Error && error.name === 'AbortError';
  if (!(error instanceof InputError) && !stopped) throw error;
  process.stderr.write(`highwater: ${stopped ? 'Stopped.' : error.message}\n`);
  process.exitCode = 1;
}
