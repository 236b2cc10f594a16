/** A report as plain data. Every string but a figure's SVG is text, and never markup. */

export interface Figure {
  kind: 'figure';
  /** Fit for a file's name. */
  name: string;
  title: string;
  caption: string;
  svg: string;
  label?: string;
}

export interface Table {
  kind: 'table';
  caption: string;
  /** Figures are set to the right. Columns of words share the width that is left. */
  columns: { title: string; isFigure: boolean }[];
  rows: string[][];
  /** The indices of the rows that stand out. */
  strong?: number[];
  /** Thousands of rows, none of which needs a second line. */
  isLong?: boolean;
  label?: string;
}

export type Block =
  | Figure
  | Table
  | { kind: 'heading' | 'paragraph'; text: string }
  | { kind: 'notice'; tone: 'good' | 'caution' | 'bad'; lead: string; text: string }
  | { kind: 'list'; items: string[] }
  | { kind: 'facts'; rows: [name: string, value: string][] }
  | { kind: 'headline'; figures: { name: string; value: string; remark: string }[] }
  | { kind: 'beside'; sides: Block[][] }
  | { kind: 'command'; lines: string[] }
  | { kind: 'signatures'; rows: [role: string, name: string][] };

export interface Section {
  title: string;
  blocks: Block[];
}

export interface ReportDocument {
  title: string;
  author: string;
  byline: string;
  /** At the foot of every page: what its heights have to be read with. */
  basis: string;
  /** Page one. */
  summary: Block[];
  sections: Section[];
}

type Optional<Value> = Value | false | undefined | null | '' | 0;

export const present = <Value>(...values: Optional<Value>[]): Value[] => values.filter(Boolean) as Value[];

export const heading = (text: string): Block => ({ kind: 'heading', text });
export const paragraph = (text: string): Block => ({ kind: 'paragraph', text });
export const beside = (...sides: Block[][]): Block => ({ kind: 'beside', sides });

/** Side by side, so many to a row. */
export function inRows(sides: Block[][], abreast: number): Block[] {
  return Array.from({ length: Math.ceil(sides.length / abreast) }, (_, row) =>
    beside(...Array.from({ length: abreast }, (_, place) => sides[row * abreast + place] ?? [])),
  );
}

export function notice(tone: 'good' | 'caution' | 'bad', lead: string, text: string): Block {
  return { kind: 'notice', tone, lead, text };
}

export function list(items: string[]): Block | undefined {
  return items.length > 0 ? { kind: 'list', items: [...new Set(items)] } : undefined;
}

export function facts(...rows: Optional<[string, string]>[]): Block {
  return { kind: 'facts', rows: present(...rows) };
}

export function figure(name: string, title: string, caption: string, svg: string): Block {
  return { kind: 'figure', name, title, caption, svg };
}

/** A column of figures, among the titles given to `table`. */
export const figures = (title: string): Table['columns'][number] => ({ title, isFigure: true });

export function table(
  caption: string,
  columns: (string | Table['columns'][number])[],
  rows: string[][],
  more: Pick<Table, 'strong' | 'isLong'> = {},
): Block {
  const titled = columns.map((column) => (typeof column === 'string' ? { title: column, isFigure: false } : column));
  return { kind: 'table', caption, columns: titled, rows, ...more };
}

export const section = (title: string, ...blocks: Optional<Block>[]): Section => ({
  title,
  blocks: present(...blocks),
});

/** In reading order. */
export function blocksOf({ summary, sections }: Pick<ReportDocument, 'summary' | 'sections'>): Block[] {
  const within = (block: Block): Block[] => (block.kind === 'beside' ? block.sides.flat().flatMap(within) : [block]);
  return [...summary, ...sections.flatMap(({ blocks }) => blocks)].flatMap(within);
}

/** Line ends become one kind, and what no page or XML can hold becomes U+FFFD. */
export function printable(text: string): string {
  return text
    .replace(/\r\n?/g, '\n')
    .replaceAll('\t', ' ')
    .replace(/(?!\n)[\p{Cc}\p{Cs}\p{Noncharacter_Code_Point}]/gu, '\ufffd');
}

/** With its sections, figures and tables numbered, and all its text printable. */
export function finished(draft: ReportDocument): ReportDocument {
  const document: ReportDocument = JSON.parse(
    JSON.stringify(draft, (_, value) => (typeof value === 'string' ? printable(value) : value)),
  );
  const counts = { figure: 0, table: 0 };
  for (const block of blocksOf(document))
    if (block.kind === 'figure' || block.kind === 'table')
      block.label = `${block.kind === 'figure' ? 'Figure' : 'Table'} ${++counts[block.kind]}`;
  return {
    ...document,
    sections: document.sections.map((each, at) => ({ ...each, title: `${at + 1}. ${each.title}` })),
  };
}
