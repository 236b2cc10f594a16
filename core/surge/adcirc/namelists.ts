/** The Fortran namelists at the end of a fort.15. ADCIRC takes the first of each name, in any letter case. */
import { InputError } from '../../io/errors.ts';

/** A remark, or a key and its value. A decimal comma stays in the value, which is then no number. */
const ASSIGNMENT = /![^\n]*|\b(\w+)\s*=\s*('[^'\n]*'|"[^"\n]*"|\d+,\d[^\s,!]*|[^\s,!]+)/g;

/** Where a group starts and ends, and what is between its name and its end. Old decks have $name and $end. */
function find(text: string, group: string): { from: number; to: number; body: string } | undefined {
  const start = new RegExp(`^[ \\t]*[&$]${group}\\b`, 'im').exec(text);
  if (!start) return undefined;
  const inside = start.index + start[0].length;
  for (const { 0: token, index } of text.slice(inside).matchAll(/'[^'\n]*'|"[^"\n]*"|![^\n]*|\/|[&$]\w*/g)) {
    if (/^(\/|.end|\$)$/i.test(token))
      return { from: start.index, to: inside + index + token.length, body: text.slice(inside, inside + index) };
    if (/^[&$]/.test(token)) break;
  }
  throw new InputError(`The fort.15's &${group} has no "/" to end it.`);
}

/** Keys are in lower case, and values as written, with their quotes. */
export function readNamelist(text: string, group: string): Map<string, string> {
  const tokens = (find(text, group)?.body ?? '').matchAll(ASSIGNMENT);
  return new Map([...tokens].flatMap(([, key, value]) => (key ? [[key.toLowerCase(), value] as const] : [])));
}

export const unquoted = (value: string): string => value.replace(/^['"]|['"]$/g, '').trim();
export const fortranNumber = (value: string): number => Number(unquoted(value).replace(/d/i, 'e'));
export const fortranLogical = (value: string): boolean => /^\.?t/i.test(value);

/** Sets keys in a group, keeping its others. The group is edited in place, since ADCIRC would ignore a second one. */
export function withNamelist(text: string, group: string, values: Record<string, string>): string {
  const found = find(text, group);
  let body = found?.body ?? ' ';
  for (const [key, value] of Object.entries(values)) {
    const own = [...body.matchAll(ASSIGNMENT)].findLast((match) => match[1]?.toLowerCase() === key.toLowerCase());
    body = own
      ? `${body.slice(0, own.index)}${key}=${value}${body.slice(own.index + own[0].length)}`
      : `${body}${/\s$/.test(body) ? '' : ' '}${key}=${value} `;
  }
  if (!found) return `${text.trimEnd()}\n&${group}${body}/\n`;
  return `${text.slice(0, found.from)}&${group}${body}/${text.slice(found.to)}`;
}
