/** The commands `storm` and `climate`. */
import type { Command } from 'commander';
import { lonLat, number, withOutput } from './flags.ts';
import { SUPERGRADIENT, withClimateSource, withEnvironment } from './study-flags.ts';

export function addClimateCommands(program: Command): void {
  const withSite = (command: Command): Command =>
    command.option('--site <lon,lat>', 'the place, in degrees east and north', lonLat);

  const climate = program.command('climate').description('derive the strongest and widest storms of a place');
  withOutput(withClimateSource(withSite(climate).option('--name <name>', 'what studies will call it')))
    .option('--out <file.json>', 'write the climate, for a study to use with --climate')
    .option('--curve <file.csv>', 'write the potential size at each gradient wind')
    .action(async (options) => (await import('./climate.ts')).climate(options));

  const storm = program.command('storm').description('work out a potential intensity or size');
  withOutput(
    withEnvironment(withSite(storm.command('intensity').description('the potential intensity of an environment'))),
  ).action(async (options) => (await import('./climate.ts')).intensity(options));
  withOutput(
    storm
      .command('size')
      .description('the potential size for each row of a table')
      .argument(
        '<file.csv>',
        'columns vmax_mps (gradient wind), ambient_hpa, sst_c, outflow_k, lat_deg, relative_humidity',
      )
      .option('--supergradient <factor>', SUPERGRADIENT, number),
  ).action(async (path, options) => (await import('./climate.ts')).size(path, options));
}
