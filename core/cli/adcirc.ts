import { InputError } from '../io/errors.ts';
import { describeAdcirc } from '../schema/adcirc-check.ts';
import { changeSettings, readSettings, settingsPath } from '../store/settings-file.ts';
import { exportDeck } from '../study/export-deck.ts';
import { checkAdcirc } from '../surge/adcirc/doctor.ts';
import { type StoredOptions, withStoredStudy } from './projects.ts';
import { type CommonOptions, labelled, print, say, withProgress } from './terminal.ts';

export function settings(assignments: string[], options: CommonOptions): void {
  const changes = assignments.map((assignment): [string, string, string] => {
    const [, group, name, value] = /^(\w+)\.(\w+)=(.*)$/s.exec(assignment) ?? [];
    if (!group) throw new InputError(`"${assignment}" is not of the form group.name=value, such as adcirc.ranks=8.`);
    return [group, name, value];
  });
  if (changes.length > 0) changeSettings(changes);
  const current = readSettings();
  const rows = Object.entries(current).flatMap(([group, values]) =>
    Object.entries(values).map(([name, value]): [string, string] => [`${group}.${name}`, [value].flat().join(' ')]),
  );
  print(options, current, () => [settingsPath(), ...labelled(rows.filter(([, value]) => value))]);
}

export async function doctor(options: CommonOptions): Promise<void> {
  const check = await withProgress((_, signal) => checkAdcirc(readSettings(), signal));
  const found = Object.entries(check.programs).filter((row): row is [string, string] => row[1] !== undefined);
  print(options, check, () => [describeAdcirc(check), ...labelled(found), check.verdict]);
  if (check.log) say('The end of its log:', check.log);
  if (!check.passed) process.exitCode = 1;
}

export function deck(options: CommonOptions & StoredOptions & { run?: number; out: string }): Promise<void> {
  return withStoredStudy(options, async (project, { id }) => {
    const changes = await exportDeck(project, id, options.run, options.out);
    print(options, { folder: options.out, changes }, () => [
      ...changes,
      `Wrote ${options.out}. Run it there with: sh run.sh`,
    ]);
  });
}
