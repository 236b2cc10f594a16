/** Where a report may go. It loads little, so that a bad path is refused before a study starts. */
import { extname } from 'node:path';
import { InputError } from '../io/errors.ts';
import { requireWritable } from '../io/files.ts';

const FORMATS: Record<string, 'pdf' | 'html'> = { '.pdf': 'pdf', '.html': 'html', '.htm': 'html' };

export function formatOf(path: string): 'pdf' | 'html' {
  const format = FORMATS[extname(path).toLowerCase()];
  if (!format) throw new InputError(`${path} must end in .pdf or .html, which sets the report's format.`);
  return format;
}

/** `spared` are a project that is not open yet, and its inputs. */
export function requireDestination(path: string, spared: (string | undefined)[] = []): void {
  formatOf(path);
  requireWritable(
    path,
    spared.flatMap((each) => (each ? { path: each, what: 'the project, or one of its inputs' } : [])),
  );
}
