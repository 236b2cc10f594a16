/** Small pieces of wording that the terminal, the window and reports share. */

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${count.toLocaleString('en')} ${count === 1 ? one : many}`;

/** What rounds to zero has no sign. */
export const toFixed = (value: number, decimals: number): string =>
  (Number(value.toFixed(decimals)) + 0).toFixed(decimals);

/** With a true minus sign. */
export const fixed = (value: number, decimals = 2): string => toFixed(value, decimals).replace('-', '−');

/** With its sign, either way. */
export function signed(value: number, decimals = 2): string {
  return `${Number(value.toFixed(decimals)) > 0 ? '+' : ''}${fixed(value, decimals)}`;
}
