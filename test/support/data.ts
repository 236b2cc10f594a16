/** Reference data, which is kept beside the repository and not in it. */
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';

const folder = process.env.HIGHWATER_DATA ?? join(import.meta.dirname, '..', '..', '..', 'shared', 'data');

export const dataPath = (...parts) => join(folder, ...parts);
export const hasData = existsSync(folder);
export const NO_DATA = 'the reference data is absent: set HIGHWATER_DATA to its folder';

export function readCsv(path) {
  return Papa.parse(readFileSync(path, 'utf8').trim(), { header: true, dynamicTyping: true }).data;
}
