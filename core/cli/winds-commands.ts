import { type Command, Option } from 'commander';
import { count, svgPath, withOutput, withThreads } from './flags.ts';

const FILE = 'best tracks, a table of fixes, or a training table';

/** The group `winds`, made when it is first asked for. */
export function windsCommand(program: Command): Command {
  return (
    program.commands.find((command) => command.name() === 'winds') ??
    program.command('winds').description("model a storm's strongest wind (Vm), and its radius (Rm) and angle (Am)")
  );
}

const withTraining = (command: Command): Command =>
  withOutput(withThreads(command.option('--trees <n>', 'in each forest (default: 500)', count)));

const only = (): Option => new Option('--only <models...>', 'default: all three').choices(['vm', 'rm', 'am']);

export function addWindCommands(program: Command): void {
  const winds = windsCommand(program);
  const load = () => import('./winds.ts');
  withOutput(
    winds
      .command('models')
      .description('say where each model comes from')
      .option('--project <file>', 'default: as shipped'),
  ).action(async (options) => (await load()).models(options));
  withTraining(
    winds
      .command('train')
      .description("train a project's models on your own storms")
      .argument('<files...>', FILE)
      .requiredOption('--project <file>', 'keep them in this project, which is made if need be')
      .addOption(only()),
  ).action(async (paths, options) => (await load()).train(paths, options));
  withOutput(
    winds
      .command('reset')
      .description("drop a project's trained models, and go back to those that Highwater ships with")
      .requiredOption('--project <file>', 'the project')
      .addOption(only()),
  ).action(async (options) => (await load()).reset(options));
  withTraining(
    winds
      .command('evaluate')
      .description('score the forests and the reference formulas on storms left out of training')
      .argument('<file>', FILE)
      .option('--folds <n>', "how many sets of whole storms (default: a table's fold column, or else 10)", count)
      .addOption(new Option('--one-at-a-time', 'leave out each storm by itself').conflicts('folds')),
  )
    .option('--by-storm', "print each storm's scores, which the JSON always has")
    .option('--predictions <file.csv>', "write each fix's quantiles")
    .action(async (path, options) => (await load()).evaluate(path, options));
  withTraining(
    winds
      .command('storm')
      .description('follow one storm through time, with the bands of models trained without it')
      .argument('<file>', FILE)
      .option('--storm <name>', 'its id, or its name and year, as in "Florence 2018"')
      .option('--train <files...>', "default: the file's other storms, or else the models as shipped"),
  )
    .option('--plot <file.svg>', 'write the time series', svgPath)
    .action(async (path, options) => (await load()).storm(path, options));
}
