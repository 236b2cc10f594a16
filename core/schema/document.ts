/** Changes to a document that has not been checked yet. */

export type Group = Record<string, unknown>;

export const isGroup = (value: unknown): value is Group =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** A copy, with `value` at the end of a path of names. Undefined takes the field out. */
export function withValue(part: unknown, [name, ...rest]: string[], value: unknown): unknown {
  if (name === undefined) return value;
  if (part === undefined && value === undefined) return undefined;
  if (Array.isArray(part) && Number(name) in part)
    return part.with(Number(name), withValue(part[Number(name)], rest, value));
  const { [name]: old, ...others } = isGroup(part) ? part : {};
  const inner = withValue(old, rest, value);
  return inner === undefined ? others : { ...others, [name]: inner };
}
