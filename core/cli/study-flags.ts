/** The options that describe a study. */
import { type Command, InvalidArgumentError } from 'commander';
import {
  assignment,
  choice,
  count,
  length,
  lonLat,
  number,
  range,
  withOutput,
  withReport,
  withThreads,
} from './flags.ts';

function years(text: string): [number, number] {
  const parts = /^(\d+)(?:[-:](\d+))?$/.exec(text);
  if (!parts) throw new InvalidArgumentError('Give one year, or the first and last as in 1991:2020.');
  return [Number(parts[1]), Number(parts[2] ?? parts[1])];
}

export const SUPERGRADIENT = "the boundary layer's strongest wind over the gradient wind (default: 1.2)";

export function withEnvironment(command: Command): Command {
  return command
    .optionsGroup('Climate, from a sounding, NetCDF files, or a sea temperature alone:')
    .option('--sounding <file.csv>', 'pressure, temperature and humidity at each level')
    .option('--sounding-id <id>', 'which one, if the file holds several')
    .option('--netcdf <files...>', 'ERA5 or CMIP6 files, read at the sea nearest the site')
    .option('--month <1-12>', 'the month to average them over', count)
    .option('--years <first:last>', 'and the years (default: all)', years)
    .option('--max-distance <km>', 'how far their sea point may be from the site (default: 300)', number)
    .option('--sst <°C>', 'the sea temperature; with no file, a standard tropical sounding lies over it', number)
    .option('--ambient <hPa>', "the sea-level pressure (default: the source's, or 1013)", number);
}

export function withClimateSource(command: Command): Command {
  return withEnvironment(command)
    .option('--latitude <deg>', "where the storm's size is worked out (default: the site's)", number)
    .option('--humidity <0-1>', "the relative humidity near the sea (default: the source's)", number)
    .option('--supergradient <factor>', SUPERGRADIENT, number);
}

function withMeshMaking(command: Command): Command {
  return command
    .option('--relief <file>', 'generate from this NetCDF, GeoTIFF, ESRI ASCII or fort.14 file, where it has cover')
    .option('--datum <name>', 'the vertical datum of the imported file, such as MSL or NAVD88')
    .addOption(choice('--unit <unit>', 'the unit of its depths', ['m', 'ft']))
    .option(
      '--msl-above-datum <m>',
      'the height of mean sea level above that datum (for a mesh, by default from a tide station)',
      length,
    )
    .option('--radius <km>', 'the reach of a generated mesh (default: 1500)', number)
    .option('--element-scale <factor>', 'multiply the size of its elements (default: 1)', number);
}

function withSite(command: Command): Command {
  return command
    .optionsGroup('Site and mesh:')
    .option('--site <lon,lat>', 'the point to study, in degrees east and north', lonLat)
    .option('--max-move <km>', 'how far the site may be moved to reach the water (default: 10)', number);
}

export const withGeneration = (command: Command): Command => withMeshMaking(withSite(command));

export function withMesh(command: Command): Command {
  return withMeshMaking(command)
    .option('--mesh <fort.14>', 'run on this mesh instead of generating one')
    .option('--fort15 <file>', "take friction and drag from the mesh's control file")
    .option('--fort13 <file>', 'and from its nodal attributes');
}

export function withSolver(command: Command): Command {
  return command
    .optionsGroup('Physics and solver:')
    .addOption(choice('--drag <law>', 'the wind drag law', ['garratt', 'powell']))
    .option('--drag-limit <x>', "the cap on Garratt's drag coefficient", number)
    .addOption(choice('--solver <name>', 'the surge model', ['builtin', 'adcirc']));
}

export const STUDY = 'new-orleans, galveston, miami, or a study file';

export function withStudy(command: Command): Command {
  const study = withMesh(withSite(command))
    .optionsGroup('Storm:')
    .option(
      '--climate <name>',
      "a climate file, or one of the study's climates: for a preset, 2015 (the default) or 2100",
    )
    .option(
      '--gradient-wind <m/s>',
      'CLE15: the strongest gradient wind; the 10-minute mean at 10 m is 0.8 of it',
      number,
    )
    .option('--wind-1min <m/s>', 'or the strongest 1-minute mean at 10 m, with the forward motion in it', number)
    .option('--wind-10min <m/s>', 'or the same as a 10-minute mean', number)
    .option('--outer-radius <km>', 'where the wind vanishes', number)
    .option('--rmax <km>', 'or the radius of maximum wind', range)
    .option(
      '--central-pressure <hPa>',
      'Holland (1980), with --rmax and --holland-b; each may be ranged, as in 880:920',
      range,
    )
    .option('--holland-b <B>', "Holland's shape", range)
    .option('--trade-off', "search a climate's weaker, wider storms too")
    .optionsGroup('Still water, in metres or as in 2ft:')
    .option(
      '--tide <tide>',
      'mhhw (the default, but for presets), high10 (10% exceedance), none, or a height above MSL',
      (text) => (/^[a-z]/i.test(text) ? text.toLowerCase() : length(text)),
    )
    .option('--station <id>', 'the tide station, such as 8726520 (default: the nearest)')
    .option('--sea-level-rise <height>', "since the station's datum epoch", length);
  return withThreads(withSolver(study))
    .addOption(choice('--physics <set>', 'default: paper for presets, otherwise design', ['design', 'paper']))
    .option(
      '--set <field=value>',
      'set any field of the study file, as in physics.inflow=false; may be repeated',
      assignment,
    );
}

export function withLevels(command: Command): Command {
  const allowance = (text: string, earlier: object[] = []): object[] => {
    const [, name, height] = /^(.+)=([^=]+)$/.exec(text) ?? [];
    if (!name) throw new InvalidArgumentError('Give a name and a height, as in Freeboard=2ft.');
    return [...earlier, { name, heightM: length(height) }];
  };
  return command
    .optionsGroup('The table of levels:')
    .option(
      '--allowance <name=height>',
      'add this on top, as in Waves=1.2 or Freeboard=2ft; may be repeated',
      allowance,
    )
    .option('--level-datum <name>', "MSL, or NAVD88 or MLLW where a station has it (default: the mesh's)")
    .addOption(choice('--level-unit <unit>', 'default: m', ['m', 'ft']));
}

export function withSearch(command: Command): Command {
  const kernels = ['matern12', 'matern32', 'matern52', 'se', 'rq', 'polynomial'];
  const search = withLevels(withClimateSource(withStudy(command).optionsGroup('Or a storm derived from:')))
    .optionsGroup('Tracks, each fixed as in --speed=5 or ranged as in --speed=2:10:')
    .option('--bearing <deg>', 'the direction of travel at the impact point', range)
    .option('--offset <deg>', 'from the aim to the impact point', range)
    .option('--speed <m/s>', 'the forward speed', range)
    .option('--curvature <deg/100km>', 'the turn to the right, within 500 km of the impact point', range)
    .option('--intensity-change <m/s>', 'in the gradient wind, over the day before impact', range)
    .optionsGroup('A stretch of coast:')
    .option('--coast <file.csv>', 'further sites, in the columns lon, lat and, if you like, name')
    .option('--coast-from <lon,lat>', 'or spread them along the shore from here', lonLat)
    .option('--coast-to <lon,lat>', 'to here', lonLat)
    .option('--coast-sites <n>', 'how many (default: 20)', count)
    .optionsGroup('Search:')
    .option('--seed <n>', 'the same seed gives the same study (default: 1)', number)
    .addOption(
      choice('--strategy <name>', 'paper is the published 25 + 25 runs; lhs is a Latin hypercube alone', [
        'default',
        'paper',
        'lhs',
      ]),
    )
    .option('--runs <n>', 'search with exactly this many runs', count)
    .option('--initial-runs <n>', 'how many of them are a Latin hypercube', count)
    .option('--batch-size <n>', 'how many are chosen at a time', count)
    .addOption(
      choice(
        '--acquisition <name>',
        'max-value entropy, log expected improvement, upper confidence bound, or entropy search for the location',
        ['mes', 'ei', 'ucb', 'es'],
      ),
    )
    .addOption(choice('--kernel <name>', "the surrogate's covariance", kernels))
    .addOption(choice('--length-scales <kind>', 'one for all the inputs, or one for each', ['shared', 'each']))
    .addOption(choice('--mean <kind>', "the surrogate's mean", ['zero', 'constant', 'linear']))
    .option('--noise <kind>', 'fitted, none, or a standard deviation in metres', (text) =>
      /^[a-z]+$/.test(text) ? text : number(text),
    )
    .option('--prior <file.csv>', "a cheap model's heights, as simulate --out writes them; or none")
    .option('--no-sweeps', 'make no runs to test the result')
    .option('--adcirc-runs <n>', 'the most runs that ADCIRC makes in a guided search (default: 10)', count);
  return withOutput(withReport(search)).option(
    '--project <file>',
    'add the study to this project (default: a new one in this folder)',
  );
}

export function withSeeds(command: Command, usual: number): Command {
  return command
    .option('--seeds <n>', `how many seeds, counting up from --seed (default: ${usual})`, count)
    .option('--curves <file.csv>', "write each seed's best so far, and its regret, after each run")
    .option('--snapshots <dir>', "write the water and wind at the peak of each seed's worst storm");
}
