#!/usr/bin/env node
/** The command line. Each command's code is loaded only when it is run, so that help is instant. */
import { Command, InvalidArgumentError, Option } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { InputError } from '../io/errors.ts';

function number(text: string): number {
  if (text.trim() === '' || !Number.isFinite(Number(text)))
    throw new InvalidArgumentError('It must be a number, with a decimal point.');
  return Number(text);
}

function count(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It must be a whole number from 1 up.');
  return Number(text);
}

function lonLat(text: string): { lon: number; lat: number } {
  const parts = text.split(',');
  if (parts.length !== 2) throw new InvalidArgumentError('Give longitude, then latitude, as in --site=-82.46,27.94.');
  return { lon: number(parts[0]), lat: number(parts[1]) };
}

const choice = (flags: string, description: string, choices: string[]): Option =>
  new Option(flags, description).choices(choices);

function withOutput(command: Command): Command {
  return command.optionsGroup('Output:').option('--json', 'print one JSON document');
}

function withGeneration(command: Command): Command {
  return command
    .optionsGroup('Site and mesh:')
    .option('--site <lon,lat>', 'the point to study, in degrees east and north', lonLat)
    .option('--max-move <km>', 'how far the site may be moved to reach the water (default: 10)', number)
    .option('--relief <file>', 'generate from this NetCDF, GeoTIFF, ESRI ASCII or fort.14 file, where it has cover')
    .option('--datum <name>', 'the vertical datum of the imported file, such as MSL or NAVD88')
    .addOption(choice('--unit <unit>', 'the unit of its depths', ['m', 'ft']))
    .option('--msl-above-datum <m>', "the height of mean sea level above a relief's datum", number)
    .option('--radius <km>', 'the reach of a generated mesh (default: 1500)', number)
    .option('--element-scale <factor>', 'multiply the size of its elements (default: 1)', number);
}

function withStudy(command: Command): Command {
  return withGeneration(command.argument('[study]', 'new-orleans, galveston, miami, or a study file'))
    .option('--mesh <fort.14>', 'run on this mesh instead of generating one')
    .option('--fort15 <file>', "take friction and drag from the mesh's control file")
    .option('--fort13 <file>', 'and from its nodal attributes')
    .optionsGroup('Storm and solver:')
    .addOption(choice('--climate <year>', "a preset's storm (default: 2015)", ['2015', '2100']))
    .option('--gradient-wind <m/s>', 'the strongest gradient wind; the 10-minute mean at 10 m is 0.8 of it', number)
    .option('--outer-radius <km>', 'where the wind vanishes', number)
    .addOption(choice('--physics <set>', 'default: paper for presets, otherwise design', ['design', 'paper']))
    .addOption(choice('--drag <law>', 'the wind drag law', ['garratt', 'powell']))
    .option('--drag-limit <x>', "the cap on Garratt's drag coefficient", number)
    .addOption(choice('--solver <name>', 'the surge model', ['builtin', 'adcirc']))
    .option('--threads <n>', 'default: every core', count);
}

const program = new Command('highwater').description(manifest.description).version(manifest.version);

withOutput(
  withStudy(program.command('run').description('search for the worst track at a site'))
    .optionsGroup('Search:')
    .option('--seed <n>', 'the same seed gives the same study (default: 1)', number)
    .addOption(choice('--strategy <name>', 'paper is the published 25 + 25 runs', ['default', 'paper']))
    .option('--runs <n>', 'search with exactly this many runs', count)
    .option('--adcirc-runs <n>', 'the most runs that ADCIRC makes in a guided search (default: 10)', count),
)
  .option('--project <file>', 'add the study to this project (default: a new one in this folder)')
  .action(async (study, options) => (await import('./run.ts')).run(study, options));

withOutput(
  program
    .command('resume')
    .description('carry on with a study that was stopped')
    .option('--retry', 'first make its failed runs again')
    .option('--threads <n>', 'default: every core', count),
)
  .requiredOption('--project <file>', 'the project that holds it')
  .action(async (options) => (await import('./run.ts')).resume(options));

withOutput(
  withStudy(
    program
      .command('simulate')
      .description('run given tracks')
      .requiredOption('--tracks <file.csv>', 'columns bearing_deg, offset_deg, speed_mps'),
  ),
)
  .option('--fields <dir>', 'write the peak at each node to 1.csv, 2.csv, …')
  .option('--hydrographs <dir>', 'write the level at the site through time')
  .option('--snapshots <dir>', 'write the level at each node through time')
  .option('--every <hours>', 'the time between snapshots', number, 6)
  .action(async (study, options) => (await import('./simulate.ts')).simulate(study, options));

withOutput(
  program
    .command('confirm')
    .description("take a project's newest study on to ADCIRC")
    .requiredOption('--project <file>', 'the project that holds it')
    .option('--adcirc-runs <n>', 'the most runs that ADCIRC makes (default: 10)', count)
    .option('--threads <n>', 'default: every core', count),
).action(async (options) => (await import('./run.ts')).confirm(options));

withOutput(
  program
    .command('deck')
    .description('export a run as a deck that ADCIRC runs by hand')
    .requiredOption('--project <file>', 'the project whose newest study has the run')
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
