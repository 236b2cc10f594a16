import { type Command, InvalidArgumentError } from 'commander';
import { count, list, number, svgPath, withOutput, withThreads } from './flags.ts';
import { STUDY } from './study-flags.ts';

function region(text: string): number[] {
  const edges = list(text).map(number);
  const [west, south, east, north] = edges;
  if (edges.length !== 4 || !(west < east && east - west <= 360 && -90 < south && south < north && north < 90))
    throw new InvalidArgumentError(
      'Give west, south, east and north, as in --region=-92,27,-86,32. Past 180°, count on.',
    );
  return edges;
}

function step(text: string): number {
  if (!(number(text) >= 0.001 && number(text) <= 5))
    throw new InvalidArgumentError('It must be from 0.001 to 5 degrees.');
  return number(text);
}

export function addEnsembleCommands(program: Command): void {
  withOutput(
    withThreads(
      program
        .command('ensemble')
        .description('find the spread of surge from realistic storms with one track and central pressure')
        .argument('[study]', `without a project: ${STUDY}`)
        .option('--project <file>', 'the project that holds the study, and keeps the result')
        .option('--study <id>', 'default: the newest', count)
        .option('--mesh <fort.14>', 'without a project: run on this mesh')
        .option(
          '--central-pressure <hPa>',
          'over water (default: the median of the hurricanes that passed near)',
          number,
        )
        .option('--samples <n>', 'how many storms (default: 500)', count)
        .option('--seed <n>', 'the same seed gives the same storms (default: 1)', number),
    )
      .optionsGroup("The track (default: the study's worst):")
      .option('--bearing <deg>', 'the direction of travel at the impact point', number)
      .option('--offset <deg>', 'from the aim to the impact point', number)
      .option('--speed <m/s>', 'the forward speed', number),
  )
    .option('--plot <file.svg>', 'write the distribution, beside the potential height', svgPath)
    .action(async (name, options) => (await import('./ensemble.ts')).ensemble(name, options));

  withOutput(
    program
      .command('footprint')
      .description("map the strongest wind of storms sampled along a best track, from the track's central pressures")
      .argument('<trackfile>', 'IBTrACS, HURDAT2, an ATCF b-deck or Extended Best Track')
      .option('--storm <name>', 'which of its storms, where it has several')
      .option('--project <file>', "use this project's wind models")
      .option('--samples <n>', 'how many storms', count, 100)
      .option('--seed <n>', 'the same seed gives the same storms (default: 1)', number)
      .option('--region <w,s,e,n>', 'in degrees (default: the track, and 300 km around it)', region)
      .option('--step <deg>', "the grid's spacing (default: one that gives up to 40,000 points)", step),
  )
    .requiredOption('--out <file.csv>', 'write the quantiles and single samples at each point')
    .option('--singles <n>', 'how many single samples it gets', count, 5)
    .option('--plot <file.svg>', 'write a map of the median', svgPath)
    .action(async (path, options) => (await import('./footprint.ts')).footprint(path, options));
}
