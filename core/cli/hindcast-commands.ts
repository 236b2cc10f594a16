import type { Command } from 'commander';
import { count, length, number, svgPath, withOutput, withThreads } from './flags.ts';
import { withMesh, withSolver } from './study-flags.ts';
import { windsCommand } from './winds-commands.ts';

function addDataSetCommands(winds: Command): void {
  const withShared = (command: Command): Command =>
    withOutput(
      command
        .option('--basin <code>', 'use only the storms of NA, EP, WP, NI, SI, SP or SA', (code) => code.toUpperCase())
        .option('--seed <n>', 'default: 1', number),
    ).option('--plots <dir>', 'write its charts there, as SVG');
  withShared(
    winds
      .command('compare')
      .description('compare two sets of storms by their distributions, with CRPS and Kolmogorov-Smirnov')
      .argument('<a>', 'best tracks, a table of fixes, a training table, or "bundled"')
      .argument('<b>', 'the same')
      .option('--hurricanes', 'use only fixes of 64 knots or more'),
  ).action(async (a, b, options) => (await import('./data-sets.ts')).compare([a, b], options));
  withShared(
    winds
      .command('subset')
      .description('cluster tracks, and pick the subset that a classifier can least tell from the rest')
      .argument('<file>', 'best tracks, or "bundled"')
      .option('--size <n>', 'how many storms to pick (default: 30)', count)
      .option('--clusters <n>', 'default: 4', count)
      .option('--candidates <n>', 'how many subsets to try (default: 500)', count),
  )
    .option('--out <file.csv>', "write each storm's cluster, and whether it was chosen")
    .action(async (path, options) => (await import('./data-sets.ts')).subset(path, options));
}

export function addHindcastCommands(program: Command): void {
  addDataSetCommands(windsCommand(program));
  const hindcast = program
    .command('hindcast')
    .description('run a past storm, and compare its surge with tide gauges')
    .argument('[trackfile]', 'IBTrACS, HURDAT2, an ATCF b-deck or Extended Best Track (default: the bundled tracks)')
    .requiredOption('--gauges <file.csv>', 'lon, lat, and either observed_peak_m, or time (UTC) and observed_m')
    .option('--storm <name>', 'its name and year, as in "Ike 2008", or its id; bundled storms have only ids')
    .option('--gauge-storm <name>', "what the gauges' storm column calls it (default: the track's name)")
    .option('--from <time>', 'start then, in UTC (default: two days before the storm comes near)')
    .option('--to <time>', 'end then (default: half a day after it leaves)')
    .optionsGroup('Mesh, by default generated around the gauges:');
  withMesh(hindcast).option('--max-move <km>', 'how far a gauge may be from its node (default: 30)', number);
  withSolver(hindcast).option(
    '--still-water <height>',
    'above mean sea level, in metres or as in 1ft (default: 0)',
    length,
  );
  withOutput(withThreads(hindcast))
    .option('--plot <file.svg>', 'write the scatter of peaks, or the series if the gauges have them', svgPath)
    .option('--series <file.csv>', 'write the simulated level at each gauge through time')
    .option('--project <file>', 'keep the result in this project, for the app')
    .action(async (path, options) => (await import('./hindcast.ts')).hindcast(path, options));
}
