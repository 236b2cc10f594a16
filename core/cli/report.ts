/** The command `report`, and the option `--report` of the commands that run studies. */
import type { LengthUnit } from '../geo/units.ts';
import { InputError } from '../io/errors.ts';
import { requireDestination } from '../report/destination.ts';
import { coverOf, keepCover } from '../report/kept-cover.ts';
import { parseWith } from '../schema/fields.ts';
import { type Cover, coverSchema, type Subject } from '../schema/report.ts';
import type { Study } from '../schema/study.ts';
import { inputPathsOf } from '../store/input-files.ts';
import type { Project } from '../store/project.ts';
import type { PreparedStudy } from '../study/prepare.ts';
import { given } from './given.ts';
import { type StoredOptions, withStoredStudy } from './projects.ts';
import { type CommonOptions, print } from './terminal.ts';

export interface ReportFlags extends CommonOptions, Partial<Cover> {
  project?: string;
  report?: string[];
  fullSnapshot?: boolean;
  levelUnit?: string;
}

const coverGiven = ({ title, author, notes }: ReportFlags): object => given({ title, author, notes });

/** Refuses, before any long work, what would stop the report at its end. */
export function requireReportable(options: ReportFlags, studies: Study[] = []): void {
  parseWith(coverSchema, coverGiven(options), 'The report');
  for (const path of options.report ?? [])
    requireDestination(path, [options.project, ...studies.flatMap(inputPathsOf)]);
}

/** A title, author or notes from the command line takes the place of the one kept. */
export function keepGivenCover(project: Project, subject: Subject, options: ReportFlags): void {
  const changes = coverGiven(options);
  if (Object.keys(changes).length > 0)
    keepCover(project, subject, coverSchema.parse({ ...coverOf(project, subject), ...changes }));
}

/** Writes any reports that were asked for. The result is printed even if that fails, and otherwise ends by naming them. */
export async function printWithReports(
  project: Project,
  subject: Subject,
  options: ReportFlags & { prepared?: PreparedStudy },
  document: object,
  lines: () => string[],
): Promise<void> {
  const { report, threads, fullSnapshot, prepared } = options;
  const unit = options.levelUnit as LengthUnit | undefined;
  let paths: string[] = [];
  try {
    if (report) {
      const { writeReports } = await import('../report/write.ts');
      paths = await writeReports(project, subject, report, { threads, unit, fullSnapshot, prepared });
    }
  } finally {
    if (paths.length > 0 || Object.keys(document).length > 0)
      print(options, { ...document, ...(paths.length > 0 && { report: paths[0], reports: paths }) }, () => [
        ...lines(),
        ...paths.map((path) => `The report is in ${path}`),
      ]);
  }
}

export function report(flags: ReportFlags & StoredOptions & { campaign?: number; out: string[] }): Promise<void> {
  if (flags.study && flags.campaign) throw new InputError('Give either --study or --campaign.');
  const options = { ...flags, report: flags.out };
  requireReportable(options);
  return withStoredStudy(options, (project, { id, member }) => {
    const campaign = flags.study ? undefined : (flags.campaign ?? member?.campaign);
    const subject: Subject = campaign ? { kind: 'campaign', id: campaign } : { kind: 'study', id };
    keepGivenCover(project, subject, options);
    return printWithReports(project, subject, options, {}, () => []);
  });
}
