import type { Command } from 'commander';
import { choice, count, repeated, withCover, withOutput, withReport, withStoredStudy, withThreads } from './flags.ts';

export function addReportCommands(program: Command): void {
  for (const command of program.commands) if (['resume', 'confirm'].includes(command.name())) withReport(command);

  const report = withStoredStudy(program.command('report').description("write a study's or a campaign's report"))
    .option('--campaign <id>', 'report on this campaign (the default, where the newest study is in one)', count)
    .requiredOption('--out <file>', 'a .pdf or .html file; may be repeated', repeated)
    .addOption(choice('--level-unit <unit>', "default: the study's", ['m', 'ft']));
  withOutput(withCover(withThreads(report))).action(async (options) => (await import('./report.ts')).report(options));
}
