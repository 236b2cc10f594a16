/** Exports. Their code is loaded when the first is asked for. */
import { z } from 'zod';
import { EXPORT_NAMES, type Exported, type ExportName, type ExportOptions } from '../schema/exports.ts';
import { checked, idOf, pathOf } from './requests.ts';
import type { Session } from './session.ts';
import { runTask } from './tasks.ts';

export interface ExportsApi {
  /** For `all`, the path is a folder's. Null if it was stopped. */
  exportFiles(id: number, what: ExportName | 'all', path: string, options: ExportOptions): Promise<Exported | null>;
}

const whatSchema = z.enum([...EXPORT_NAMES, 'all']);

export function exportHandlers(session: Session): ExportsApi {
  return {
    exportFiles(id, what, path, options) {
      const [study, name, out] = [idOf(id), checked(whatSchema, what), pathOf(path)];
      return runTask(session, 'export', async ({ threads, signal }) => {
        const { sourceOf, writeAllExports, writeExport } = await import('../report/export/write.ts');
        const source = sourceOf(session.project, study, { threads, signal });
        return name === 'all' ? writeAllExports(source, out, options) : writeExport(source, name, out, options);
      });
    },
  };
}
