/** Where a report may go. It loads little, so that a bad path is refused before a study starts. */
import { existsSync, mkdtempSync, realpathSync, rmdirSync, statSync } from 'node:fs';
import { dirname, extname, join, resolve } from 'node:path';
import { InputError } from '../io/errors.ts';
import { onFile } from '../io/files.ts';
import type { Study } from '../schema/study.ts';

const FORMATS: Record<string, 'pdf' | 'html'> = { '.pdf': 'pdf', '.html': 'html', '.htm': 'html' };

export function formatOf(path: string): 'pdf' | 'html' {
  const format = FORMATS[extname(path).toLowerCase()];
  if (!format) throw new InputError(`${path} must end in .pdf or .html, which sets the report's format.`);
  return format;
}

export function filesOf({ mesh, search: { prior } }: Study): (string | undefined)[] {
  const own = mesh.source === 'file' ? [mesh.file, mesh.fort15, mesh.fort13] : [mesh.relief?.file];
  return [...own, typeof prior === 'object' ? prior.file : undefined];
}

/** `spared` are the project and its inputs. */
export function requireDestination(path: string, spared: (string | undefined)[]): void {
  formatOf(path);
  const real = (each: string): string => (existsSync(each) ? realpathSync(each) : resolve(each));
  onFile(path, 'written', () => {
    if (spared.some((each) => each && real(each) === real(path)))
      throw new Error('it is the project, or one of its inputs');
    if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) throw new Error('it is a folder');
    rmdirSync(mkdtempSync(join(dirname(path), '.highwater-')));
  });
}
