import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';

function packageRoot(folder: string): string {
  return existsSync(join(folder, 'package.json')) || dirname(folder) === folder ? folder : packageRoot(dirname(folder));
}

/** The path of a file that ships with Highwater, whether this code runs from its sources or from out/. */
export function installedPath(...parts: string[]): string {
  return join(packageRoot(import.meta.dirname), ...parts);
}
