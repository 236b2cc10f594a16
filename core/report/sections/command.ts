/** The repeat command, in lines that a shell joins up again. */
import { repeatCommand } from '../../study/repeat-command.ts';
import { searchesDirectly } from '../../study/strategy.ts';
import type { Reported } from '../context.ts';
import type { Block } from '../document.ts';

/** Bytes that fit across the page: in the usual type, and in the smallest. What is not ASCII has more, and may be wider. */
const [WIDTH, MOST_WIDTH] = [98, 130];

const widthOf = (text: string): number => Buffer.byteLength(text);

/** For a piece that no line can hold. Quotes are closed before each break, so that the shell drops the backslash. */
function split(piece: string): string[] {
  if (widthOf(piece) <= MOST_WIDTH) return [piece];
  const lines = [''];
  let isQuoted = false;
  for (const [token] of piece.matchAll(/'\\''|./gsu)) {
    const last = lines.length - 1;
    if (widthOf(lines[last] + token) > WIDTH) {
      lines[last] += isQuoted ? "'\\" : '\\';
      lines.push(isQuoted ? "'" : '');
    }
    lines[lines.length - 1] += token;
    if (token === "'") isQuoted = !isQuoted;
  }
  return lines;
}

export function commandLines(pieces: string[]): string[] {
  const lines: string[] = [];
  for (const piece of pieces) {
    const last = lines.pop();
    if (last !== undefined && widthOf(`${last} ${piece}`) <= WIDTH) lines.push(`${last} ${piece}`);
    else lines.push(...(last === undefined ? [] : [`${last} \\`]), ...split(piece));
  }
  return lines;
}

/** A search that ADCIRC would have made by itself, but only confirmed, takes two commands. */
function piecesOf({ study, runs }: Pick<Reported, 'study' | 'runs'>): string[] {
  if (study.solver === 'builtin' || runs[0].model === 'adcirc' || !searchesDirectly(study)) return repeatCommand(study);
  const [project, { adcircRuns }] = ['--project repeat.highwater', study.search];
  const confirm = `&& highwater confirm ${project}${adcircRuns ? ` --adcirc-runs ${adcircRuns}` : ''}`;
  return [...repeatCommand({ ...study, solver: 'builtin' }), project, confirm];
}

export const commandOf = (it: Pick<Reported, 'study' | 'runs'>): Block => ({
  kind: 'command',
  lines: commandLines(piecesOf(it)),
});

export const COMMAND_NOTE =
  'Run it in a POSIX shell, with the input files at the paths that it names. On the same machine and version it gives the same height; on another, the search may take a slightly different course.';
