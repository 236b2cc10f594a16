/** Keeps what a fort.15 makes ADCIRC write within the run's folder, whoever wrote the deck. */
import { errorAtLine } from '../../io/errors.ts';
import type { Fort15 } from './fort15.ts';

/**
 * The one name in a deck that is written to: adcprep joins it to each rank's folder (prep/prep.F). gfortran passes over
 * separators within a key, so this does too.
 */
const KEY = new RegExp([...'TVW_FILE'].join('[,;/!\\r\\n]*'), 'gi');
const PLAIN_VALUE = /^\s*=\s*(['"])(?!\.)[\w. -]*\1(?!['"])/;

export function requireContained({ name, text }: Pick<Fort15, 'name' | 'text'>): void {
  for (const { 0: key, index } of text.matchAll(KEY)) {
    if (PLAIN_VALUE.test(text.slice(index + key.length, index + 500))) continue;
    const line = text.slice(0, index).split(/\r\n?|\n/).length;
    throw errorAtLine(
      name,
      line,
      "TVW_FILE must be a file's name in quotes, with no folder, since adcprep writes to it.",
    );
  }
}
