/** What one cell of a table says. */

/** NaN for what is no number. A comma is a decimal mark. */
export function toNumber(cell: string): number {
  const text = cell.replace('−', '-').replace(',', '.');
  return /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(text) ? Number(text) : Number.NaN;
}

export const isNumber = (cell = ''): boolean => cell !== '' && Number.isFinite(toNumber(cell));

/** Words for no value. Numbers that mean the same differ from column to column. */
export const isMissing = (cell = ''): boolean => /^(|-+|#?n\/?a|nan|null|none|missing)$/i.test(cell);

/** The mark in 1,250 or 1.250, which could part thousands or decimals. */
export const doubtfulMark = (cell: string): string | undefined => /^[+−-]?[1-9]\d{0,2}([.,])\d{3}$/.exec(cell)?.[1];
