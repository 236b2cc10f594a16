/** JSON documents that people write. */
import { InputError, messageOf } from './errors.ts';
import { readInput, textOf } from './files.ts';
import { LIMITS, overLimit, requireAtMostMb } from './limits.ts';

const isNested = (value: unknown): value is object => typeof value === 'object' && value !== null;

function readJson(path: string): unknown {
  const text = textOf(readInput(path));
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InputError(`${path} is not valid JSON: ${messageOf(error).replace(/\s+/g, ' ')}`);
  }
}

/** An object that is small and shallow enough to be walked. */
export function readJsonObject(path: string): object {
  requireAtMostMb(path, LIMITS.documentMb);
  const document = readJson(path);
  if (!isNested(document) || Array.isArray(document))
    throw new InputError(`${path} must hold one JSON object, in braces.`);
  for (let [level, depth] = [[document], 1]; level.length > 0; depth++) {
    if (depth > LIMITS.documentDepth) throw overLimit(path, LIMITS.documentDepth, 'levels of brackets');
    level = level.flatMap((each) => Object.values(each).filter(isNested));
  }
  return document;
}
