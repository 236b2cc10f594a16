/** The options that several commands share, and how their values are read. It loads next to nothing, so that help is instant. */
import { type Command, InvalidArgumentError, Option } from 'commander';
import { METRES_PER_UNIT } from '../geo/units.ts';

export function number(text: string): number {
  if (text.trim() === '' || !Number.isFinite(Number(text)))
    throw new InvalidArgumentError('It must be a number, with a decimal point.');
  return Number(text);
}

export function count(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It must be a whole number from 1 up.');
  return Number(text);
}

export function lonLat(text: string): { lon: number; lat: number } {
  const parts = text.split(',');
  if (parts.length !== 2) throw new InvalidArgumentError('Give longitude, then latitude, as in --site=-82.46,27.94.');
  return { lon: number(parts[0]), lat: number(parts[1]) };
}

export function range(text: string): number | number[] {
  if (!/^[^:,]+(:[^:,]+)?$/.test(text)) throw new InvalidArgumentError('Give one number, or two as in 2.5:10.');
  return text.includes(':') ? text.split(':').map(number) : number(text);
}

/** In metres, from "0.5", "0.5m" or "2ft". */
export function length(text: string): number {
  const [, figure, unit] = /^(.*?) *(m|ft|)$/is.exec(text) as string[];
  return number(figure) * (unit.toLowerCase() === 'ft' ? METRES_PER_UNIT.ft : 1);
}

export function assignment(text: string, earlier: string[] = []): string[] {
  if (!/^\w+(\.\w+)*=/.test(text))
    throw new InvalidArgumentError('Give a field and a value, as in physics.inflow=false.');
  return [...earlier, text];
}

export const repeated = (text: string, earlier: string[] = []): string[] => [...earlier, text];

export function svgPath(text: string): string {
  if (!/\.svg$/i.test(text)) throw new InvalidArgumentError("The plot's name must end in .svg.");
  return text;
}

export const list = (text: string): string[] => text.split(',').map((word) => word.trim());

export const choice = (flags: string, description: string, choices: string[]): Option =>
  new Option(flags, description).choices(choices);

export function withOutput(command: Command): Command {
  return command.optionsGroup('Output:').option('--json', 'print one JSON document');
}

export function withThreads(command: Command): Command {
  return command.option('--threads <n>', 'default: every core', count);
}

export function withCover(command: Command): Command {
  return command
    .optionsGroup('Report:')
    .option('--title <text>', 'this, the author and the notes are kept in the project')
    .option('--author <name>', 'who prepared it')
    .option('--notes <text>', 'any remarks of your own')
    .option('--full-snapshot', 'replay the worst storm on the whole mesh, however long that takes');
}

export function withReport(command: Command): Command {
  return withCover(
    command
      .optionsGroup('Report:')
      .option('--report <file>', 'write a .pdf or .html report; may be repeated', repeated),
  );
}

export function withStoredStudy(command: Command): Command {
  return command
    .requiredOption('--project <file>', 'the project that holds the study')
    .option('--study <id>', 'default: the newest', count);
}
