/** The Fortran namelists at the end of a fort.15. ADCIRC takes the first of each name, in any letter case. */

function find(text: string, group: string): RegExpExecArray | null {
  return new RegExp(`^[ \\t]*&${group}\\b((?:'[^']*'|"[^"]*"|![^\\n]*\\n|[^/'"!])*)/`, 'im').exec(text);
}

/** Keys are in lower case, and values as written, with their quotes. */
export function readNamelist(text: string, group: string): Map<string, string> {
  const tokens = (find(text, group)?.[1] ?? '').matchAll(/![^\n]*|(\w+)\s*=\s*('[^']*'|"[^"]*"|[^\s,!]+)/g);
  return new Map([...tokens].flatMap(([, key, value]) => (key ? [[key.toLowerCase(), value] as const] : [])));
}

export const unquoted = (value: string): string => value.replace(/^['"]|['"]$/g, '').trim();
export const fortranNumber = (value: string): number => Number(unquoted(value).replace(/d/i, 'e'));
export const fortranLogical = (value: string): boolean => /^\.?t/i.test(value);
