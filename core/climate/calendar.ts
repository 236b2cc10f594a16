/** Times of the CF conventions, in any of their calendars. */
import { DAY_S, HOUR_S } from '../geo/units.ts';

export interface CalendarDate {
  year: number;
  month: number;
  /** From 1, with the time of day as its fraction. */
  day: number;
}

const DAYS_BEFORE_MONTH = [0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334];
const FURTHEST_MONTHS = 2 ** 20;
const UNIT_S: Record<string, number> = { day: DAY_S, hour: HOUR_S, minute: 60, second: 1 };

/** The number of the day on which a month starts. */
type MonthStart = (year: number, month: number) => number;

/** `leapDays` counts those up to the end of a year. */
const withLeapDays =
  (leapDays: (year: number) => number): MonthStart =>
  (year, month) =>
    365 * year + DAYS_BEFORE_MONTH[month - 1] + leapDays(month > 2 ? year : year - 1);
const julian = withLeapDays((year) => Math.floor(year / 4));
const gregorian = withLeapDays((year) => Math.floor(year / 4) - Math.floor(year / 100) + Math.floor(year / 400));
const noLeap = withLeapDays(() => 0);
const allLeap = withLeapDays((year) => year);
/** Julian until October 1582. The two counts above start two days apart. */
const mixed: MonthStart = (year, month) =>
  12 * year + month > 12 * 1582 + 10 ? gregorian(year, month) : julian(year, month) - 2;

const CALENDARS: Record<string, MonthStart> = {
  standard: mixed,
  gregorian: mixed,
  proleptic_gregorian: gregorian,
  julian,
  noleap: noLeap,
  '365_day': noLeap,
  all_leap: allLeap,
  '366_day': allLeap,
  '360_day': (year, month) => 360 * year + 30 * (month - 1),
};

const monthAt = (months: number): [number, number] => [Math.floor(months / 12), (((months % 12) + 12) % 12) + 1];

/** For units such as "hours since 1900-01-01 00:00:00". Undefined if they or the calendar are not understood. */
export function dateDecoder(units: string, calendar = 'standard'): ((value: number) => CalendarDate) | undefined {
  const parts =
    /^([a-z]+?)s?\s+since\s+(\d{1,4})-(\d\d?)-(\d\d?)(?:[\sT]+(\d\d?)(?::(\d\d?))?(?::(\d\d?(?:\.\d*)?))?)?/i.exec(
      units,
    );
  const monthStart = CALENDARS[calendar.toLowerCase()];
  if (!parts || !Object.hasOwn(CALENDARS, calendar.toLowerCase())) return undefined;
  const unit = parts[1].toLowerCase();
  const [year, month, day, hour, minute, second] = parts.slice(2).map((part) => Number(part ?? 0));
  if (month < 1 || month > 12 || !(unit === 'month' || Object.hasOwn(UNIT_S, unit))) return undefined;
  const originMonths = 12 * year + month - 1;
  const origin = monthStart(year, month) + day - 1 + (hour * HOUR_S + minute * 60 + second) / DAY_S;

  return (value) => {
    if (unit === 'month') {
      const [year, month] = monthAt(originMonths + Math.floor(value));
      return { year, month, day };
    }
    const days = origin + (value * UNIT_S[unit]) / DAY_S;
    // The last month to start by then, found by halving.
    let months = -FURTHEST_MONTHS;
    for (let step = FURTHEST_MONTHS; step >= 1; step /= 2)
      if (monthStart(...monthAt(months + step)) <= days) months += step;
    const found = monthAt(months);
    return { year: found[0], month: found[1], day: 1 + days - monthStart(...found) };
  };
}
