import { existsSync, mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { onFile, writeWhole } from '../io/files.ts';
import { readJsonObject } from '../io/json.ts';
import { parseWith } from '../schema/fields.ts';
import { type Settings, settingsSchema } from '../schema/settings.ts';

export function settingsPath(): string {
  const { HIGHWATER_SETTINGS, APPDATA, XDG_CONFIG_HOME } = process.env;
  return (
    HIGHWATER_SETTINGS ?? join(APPDATA ?? XDG_CONFIG_HOME ?? join(homedir(), '.config'), 'highwater', 'settings.json')
  );
}

function stored(): Settings {
  const path = settingsPath();
  return parseWith(settingsSchema, existsSync(path) ? readJsonObject(path) : {}, path);
}

/** HIGHWATER_ADCIRC overrides `adcirc.folder`. */
export function readSettings(): Settings {
  const settings = stored();
  if (process.env.HIGHWATER_ADCIRC) settings.adcirc.folder = resolve(process.env.HIGHWATER_ADCIRC);
  return settings;
}

/** Each change is a group, a name and a value. An empty value restores the default. */
export function changeSettings(changes: [string, string, string][]): void {
  const document: Record<string, object> = stored();
  for (const [group, name, value] of changes) document[group] = { ...document[group], [name]: value || undefined };
  const [settings, path] = [parseWith(settingsSchema, document, 'The settings'), settingsPath()];
  onFile(dirname(path), 'created', () => mkdirSync(dirname(path), { recursive: true }));
  writeWhole(path, `${JSON.stringify(settings, null, 2)}\n`);
}
