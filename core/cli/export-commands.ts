import { Argument, type Command } from 'commander';
import { EXPORT_NAMES, EXPORTS, FORMATS, QUANTITIES } from '../schema/exports.ts';
import { choice, count, length, list, number, withOutput, withStoredStudy, withThreads } from './flags.ts';

function listing(): string {
  const rows = EXPORT_NAMES.map((name) => {
    const endings = EXPORTS[name].formats.map((format) => `.${FORMATS[format].extensions[0]}`);
    return `  ${name.padEnd(13)}${endings.join(' ').padEnd(15)}${EXPORTS[name].about}`;
  });
  return ['', 'Exports:', ...rows, `  ${'all'.padEnd(13)}${'a folder'.padEnd(15)}Each of them, in each format`].join(
    '\n',
  );
}

export function addExportCommands(program: Command): void {
  const command = program
    .command('export')
    .description("write a study's tables, maps, fields, inputs or figures for other programs")
    .addArgument(new Argument('<what>').choices([...EXPORT_NAMES, 'all']))
    .addHelpText('after', listing());
  withOutput(
    withThreads(withStoredStudy(command))
      .requiredOption('--out <file>', 'its extension gives the format; for all, a folder')
      .option('--run <number>', 'default: the worst, or every run for hydrographs and tracks', count)
      .option('--figure <name>', 'only this figure (default: each, with its name added to that of the file)')
      .optionsGroup('Peak and contours:')
      .option('--envelope', 'the highest of all the runs, in place of one')
      .addOption(choice('--quantity <name>', 'above the still water (default), or above the datum', [...QUANTITIES]))
      .option('--cell <m>', "the size of a cell (default: a quarter of the site's elements)", length)
      .option('--bounds <w,s,e,n>', 'in degrees (default: around the site)', (text) => list(text).map(number))
      .option('--interval <m>', 'between contours (default: a round one that gives up to 12)', length),
  ).action(async (what, options) => (await import('./export.ts')).exportFiles(what, options));
}
