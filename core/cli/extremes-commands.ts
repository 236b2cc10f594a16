import type { Command } from 'commander';
import { METRES_PER_RECORD_UNIT } from '../schema/extremes.ts';
import { choice, count, number, svgPath, withOutput } from './flags.ts';

export function addExtremesCommands(program: Command): void {
  const units = Object.keys(METRES_PER_RECORD_UNIT);
  withOutput(
    program
      .command('extremes')
      .description("fit return levels to a gauge's annual maxima, with and without a highest possible level")
      .argument('<file.csv>', 'a column of years and one of levels, or the levels alone')
      .addOption(choice('--unit <unit>', 'the unit of the levels (default: as their heading says, or else m)', units))
      .option('--bound <metres>', "the highest total level, tide included, on the record's datum", number)
      .option('--project <file>', "or take the bound from a study of the gauge's site")
      .option('--study <id>', 'default: the newest', count)
      .option('--datum <name>', "the record's datum, which that bound is put on")
      .option('--seed <n>', 'for the intervals (default: 1)', number),
  )
    .option('--plot <file.svg>', 'write the return-level plot', svgPath)
    .action(async (path, options) => (await import('./extremes.ts')).extremes(path, options));
}
