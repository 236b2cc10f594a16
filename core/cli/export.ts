/** The command `export`. */
import { sourceOf, writeAllExports, writeExport } from '../report/export/write.ts';
import type { ExportName, ExportOptions } from '../schema/exports.ts';
import { type StoredOptions, withStoredStudy } from './projects.ts';
import { type CommonOptions, print, withProgress } from './terminal.ts';

type Options = CommonOptions & StoredOptions & ExportOptions & { out: string };

export function exportFiles(
  what: ExportName | 'all',
  { project: path, study, out, json, threads, ...options }: Options,
): Promise<void> {
  return withStoredStudy({ project: path, study }, async (project, { id }) => {
    const exported = await withProgress((show, signal) => {
      const source = sourceOf(project, id, { threads, signal });
      return what === 'all'
        ? writeAllExports(source, out, options, (done, total) => show(done, total, 'exports'))
        : writeExport(source, what, out, options);
    });
    print({ json }, exported, () => [...exported.files.map((file) => `Wrote ${file}`), ...exported.notes]);
  });
}
