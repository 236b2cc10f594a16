/** Writes the report of a study or a campaign. See docs/reports.md. */
import { resolve } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { writeWhole } from '../io/files.ts';
import type { Subject } from '../schema/report.ts';
import type { Project } from '../store/project.ts';
import { campaignContents } from './campaign-report.ts';
import type { ReportOptions } from './context.ts';
import { covered } from './cover.ts';
import { formatOf, requireDestination } from './destination.ts';
import { htmlOf } from './html.ts';
import { coverOf } from './kept-cover.ts';
import { studyContents } from './study-report.ts';

/** With the cover that the project keeps. Each path's extension sets its format. Returns the absolute paths. */
export async function writeReports(
  project: Project,
  subject: Subject,
  paths: string[],
  options: ReportOptions = {},
): Promise<string[]> {
  const { kind, id } = subject;
  for (const path of paths) requireDestination(path);
  const cover = coverOf(project, subject);
  const document = covered(await (kind === 'study' ? studyContents : campaignContents)(project, id, options), cover);
  for (const path of paths) {
    // Typst holds the thread, so whatever is waiting gets its turn first.
    await setImmediate();
    writeWhole(path, formatOf(path) === 'pdf' ? (await import('./pdf.ts')).pdfOf(document) : htmlOf(document));
  }
  return paths.map((path) => resolve(path));
}
