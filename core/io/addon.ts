import { createRequire } from 'node:module';
import { InputError } from './errors.ts';
import { installedPath } from './install.ts';

/** The builds of native/, slowest first. */
const INSTRUCTION_SETS = ['baseline', 'avx2', 'avx512'] as const;
export type InstructionSet = (typeof INSTRUCTION_SETS)[number];

function load(set: InstructionSet): unknown {
  return createRequire(import.meta.url)(installedPath('native', 'build', 'Release', `${set}.node`));
}

export function supportedInstructionSets(): InstructionSet[] {
  const { widestSupported } = load('baseline') as { widestSupported: InstructionSet };
  return INSTRUCTION_SETS.slice(0, INSTRUCTION_SETS.indexOf(widestSupported) + 1);
}

/** The widest set that this processor has, unless HIGHWATER_SIMD names a narrower one. */
export function instructionSet(): InstructionSet {
  const supported = supportedInstructionSets();
  const asked = process.env.HIGHWATER_SIMD?.toLowerCase();
  const chosen = asked ? supported.find((set) => set === asked) : supported.at(-1);
  if (!chosen) throw new InputError(`HIGHWATER_SIMD is "${asked}", but this processor runs ${supported.join(', ')}.`);
  return chosen;
}

let addon: unknown;

/** The addon's exports. Each kernel's wrapper states the part that it uses. */
export function nativeAddon<Exports>(): Exports {
  addon ??= load(instructionSet());
  return addon as Exports;
}
