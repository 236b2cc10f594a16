/** The Fortran namelists at the end of a fort.15. ADCIRC takes the first of each name, in any letter case. */

/** A remark, or a key and its value. */
const ASSIGNMENT = /![^\n]*|(\w+)\s*=\s*('[^']*'|"[^"]*"|[^\s,!]+)/g;

function find(text: string, group: string): RegExpExecArray | null {
  return new RegExp(`^[ \\t]*&${group}\\b((?:'[^']*'|"[^"]*"|![^\\n]*\\n|[^/'"!])*)/`, 'im').exec(text);
}

/** Keys are in lower case, and values as written, with their quotes. */
export function readNamelist(text: string, group: string): Map<string, string> {
  const tokens = (find(text, group)?.[1] ?? '').matchAll(ASSIGNMENT);
  return new Map([...tokens].flatMap(([, key, value]) => (key ? [[key.toLowerCase(), value] as const] : [])));
}

export const unquoted = (value: string): string => value.replace(/^['"]|['"]$/g, '').trim();
export const fortranNumber = (value: string): number => Number(unquoted(value).replace(/d/i, 'e'));
export const fortranLogical = (value: string): boolean => /^\.?t/i.test(value);

/** Sets keys in a group, keeping its others. The group is edited in place, since ADCIRC would ignore a second one. */
export function withNamelist(text: string, group: string, values: Record<string, string>): string {
  const found = find(text, group);
  let body = found?.[1] ?? ' ';
  for (const [key, value] of Object.entries(values)) {
    const own = [...body.matchAll(ASSIGNMENT)].findLast((match) => match[1]?.toLowerCase() === key.toLowerCase());
    body = own
      ? `${body.slice(0, own.index)}${key}=${value}${body.slice(own.index + own[0].length)}`
      : `${body}${/\s$/.test(body) ? '' : ' '}${key}=${value} `;
  }
  if (!found) return `${text.trimEnd()}\n&${group}${body}/\n`;
  return `${text.slice(0, found.index)}&${group}${body}/${text.slice(found.index + found[0].length)}`;
}
