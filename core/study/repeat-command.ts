/** The command that makes a study again. */

import { isDeepStrictEqual } from 'node:util';
import { type Group, isGroup, withValue } from '../schema/document.ts';
import { CLIMATES, PRESET_NAMES, presetStudy } from '../schema/presets.ts';
import { type Study, studySchema } from '../schema/study.ts';
import { commandLine } from '../surge/adcirc/shell.ts';

type Change = [path: string[], value: unknown];

/** The storms that could take the place of a study's own play no part in it. */
const plain = (study?: Study): Group =>
  JSON.parse(JSON.stringify({ ...study, climates: undefined, climate: undefined }));

/** What turns `from` into `to`. Null takes a field away. A group with a name that no path can hold is set whole. */
function changes(from: unknown, to: unknown, path: string[] = []): Change[] {
  if (isDeepStrictEqual(from, to)) return [];
  if (!isGroup(to)) return [[path, to ?? null]];
  const before = isGroup(from) ? from : {};
  const names = Object.keys({ ...before, ...to });
  if (names.length === 0 || names.some((name) => !/^\w+$/.test(name))) return [[path, to]];
  return names.flatMap((name) => changes(before[name], to[name], [...path, name]));
}

/** The document with each `path=value` applied. A value is JSON, or else text, and null takes the field away. */
export function withChanges(document: object, assignments: string[]): Group {
  return assignments.reduce((changed, assignment) => {
    const at = assignment.indexOf('=');
    return withValue(
      changed,
      assignment.slice(0, at).split('.'),
      readValue(assignment.slice(at + 1)) ?? undefined,
    ) as Group;
  }, document as Group);
}

function readValue(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

function assignment([path, value]: Change): string {
  const isBare = typeof value === 'string' && readValue(value) === value && !/\p{C}/u.test(value);
  return `${path.join('.')}=${isBare ? value : JSON.stringify(value)}`;
}

/**
 * For a POSIX shell, in pieces that may each go on a line of their own. It starts from the nearest preset, or from nothing,
 * and sets what differs from that and from the defaults.
 */
export function repeatCommand(study: Study): string[] {
  const wanted = plain(study);
  const gives = (base: object, assignments: string[]): boolean =>
    isDeepStrictEqual(plain(studySchema.safeParse(withChanges(base, assignments)).data), wanted);
  const bases = PRESET_NAMES.flatMap((name) =>
    CLIMATES.map((climate) => ({
      words: [
        ['highwater', 'run', name],
        ['--climate', climate],
      ],
      base: plain(studySchema.parse(presetStudy(name, climate))),
    })),
  );
  const commands = [...bases, { words: [['highwater', 'run']], base: {} }].map(({ words, base }) => {
    const all = changes(base, wanted)
      .filter(([path]) => path.join('.') !== 'search.seed')
      .map(assignment);
    const seed = `search.seed=${study.search.seed}`;
    const needed = all.reduce((kept, each) => {
      const fewer = kept.filter((other) => other !== each);
      return gives(base, [...fewer, seed]) ? fewer : kept;
    }, all);
    return [...words, ['--seed', String(study.search.seed)], ...needed.map((each) => ['--set', each])];
  });
  return commands
    .reduce((best, each) => (each.flat().join().length < best.flat().join().length ? each : best))
    .map(commandLine);
}
