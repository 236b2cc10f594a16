/** Dates and times as people and spreadsheets write them. They are in UTC, unless they give an offset. */

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const CLOCK =
  /(?:t|[\s,]+)(\d{1,2})[:h](\d\d)(?::(\d\d)(?:[.,]\d+)?)?\s*(?:([ap])\.?m\.?)?\s*(?:z|utc|gmt)?\s*(?:([+-])(\d\d?):?(\d\d)?)?$/;
const LONGEST_TIME = 80;
const COMPACT = /^(\d{4})(\d\d)(\d\d)(?:[t ]?(\d\d)(\d\d)?(\d\d)?)?\s*(?:z|utc|gmt)?$/;

export type DateOrder = 'day first' | 'month first';

/** The order of the dates in a text, where some such as 13/09/2008 show it and none shows the other. */
export function dateOrderIn(text: string): DateOrder | undefined {
  const dayFirst = /(?<![\d/.-])(1[3-9]|2\d|3[01])([/.-])(0?[1-9]|1[0-2])\2\d\d/.test(text);
  const monthFirst = /(?<![\d/.-])(0?[1-9]|1[0-2])([/.-])(1[3-9]|2\d|3[01])\2\d\d/.test(text);
  return dayFirst === monthFirst ? undefined : dayFirst ? 'day first' : 'month first';
}

function dayMs(year: number, month: number, day: number): number[] {
  const date = new Date(Date.UTC(year, month - 1, day));
  return date.getUTCMonth() === month - 1 && date.getUTCDate() === day ? [date.getTime()] : [];
}

function daysOf(text: string, order?: DateOrder): number[] {
  const words =
    text.replace(/^(mon|tue|wed|thu|fri|sat|sun)[a-z]*|(?<=\d)(st|nd|rd|th)\b/g, '').match(/\d+|[a-z]+/g) ?? [];
  if (words.length !== 3) return [];
  const named = words.findIndex((word) => MONTHS.includes(word.slice(0, 3)));
  const [a, b, c] = words.map((word, at) => (at === named ? MONTHS.indexOf(word.slice(0, 3)) + 1 : Number(word)));
  if (words[0].length === 4 && named !== 0) return dayMs(a, b, c);
  const known = [order, 'month first', 'day first'][named + 1];
  const orders = [...(known === 'day first' ? [] : [[a, b]]), ...(known === 'month first' ? [] : [[b, a]])];
  const years = words[2].length === 4 ? [c] : words[2].length === 2 ? [1900 + c, 2000 + c] : [];
  return years.flatMap((year) => orders.flatMap(([month, day]) => dayMs(year, month, day)));
}

/** Every time that the text could mean, in ms since 1970: none if it is no time, and two for 01/02/2024. */
export function timesMeant(written: string, order?: DateOrder): number[] {
  if (written.length > LONGEST_TIME) return [];
  const text = written
    .trim()
    .toLowerCase()
    .replace(COMPACT, (_, y, m, d, h = '0', min = '00', s = '00') => `${y}-${m}-${d} ${h}:${min}:${s}`);
  const [clock = '', hours = 0, minutes = 0, seconds = 0, half, sign, byHours = 0, byMinutes = 0] =
    CLOCK.exec(text) ?? [];
  const hour = half ? (Number(hours) % 12) + (half === 'p' ? 12 : 0) : Number(hours);
  if (Number(hours) > (half ? 12 : 24) || Number(minutes) > 59 || Number(seconds) > 60 || Number(byHours) > 14)
    return [];
  const offsetMinutes = (sign === '-' ? -1 : 1) * (60 * Number(byHours) + Number(byMinutes));
  const sinceMidnightMs = 1000 * (60 * (60 * hour + Number(minutes) - offsetMinutes) + Number(seconds));
  return [...new Set(daysOf(text.slice(0, text.length - clock.length), order))].map((ms) => ms + sinceMidnightMs);
}
