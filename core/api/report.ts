/** Reports. */
import { z } from 'zod';
import type { LengthUnit } from '../geo/units.ts';
import { coverOf, keepCover } from '../report/kept-cover.ts';
import { type Cover, coverSchema, type Subject, subjectSchema } from '../schema/report.ts';
import { checked, pathOf } from './requests.ts';
import type { Session } from './session.ts';

export interface ReportApi {
  reportCover(subject: Subject): Cover;
  keepReportCover(subject: Subject, cover: Cover): void;
  /** With the cover that is kept, as PDF or HTML by the path's extension. Returns the absolute path. */
  writeReport(subject: Subject, path: string, options: { unit: LengthUnit; fullSnapshot?: boolean }): Promise<string>;
}

const optionsSchema = z.strictObject({ unit: z.enum(['m', 'ft']), fullSnapshot: z.boolean().optional() });

export function reportHandlers(session: Session): ReportApi {
  return {
    reportCover: (subject) => coverOf(session.project, checked(subjectSchema, subject)),
    keepReportCover: (subject, cover) =>
      keepCover(session.project, checked(subjectSchema, subject), checked(coverSchema, cover)),
    async writeReport(given, path, wanted) {
      const [subject, paths, options] = [checked(subjectSchema, given), [pathOf(path)], checked(optionsSchema, wanted)];
      const { project, threads, untilClosed: signal } = session;
      const prepared = subject.kind === 'study' ? session.prepared(subject.id) : undefined;
      const { writeReports } = await import('../report/write.ts');
      return (await writeReports(project, subject, paths, { ...options, threads, signal, prepared }))[0];
    },
  };
}
