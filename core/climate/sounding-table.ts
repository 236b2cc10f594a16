/** A sounding from a table with a level in each row. */
import { extent } from '../geo/units.ts';
import { isMissing } from '../io/cells.ts';
import { errorAtLine, InputError } from '../io/errors.ts';
import type { InputFile } from '../io/files.ts';
import { LIMITS } from '../io/limits.ts';
import { type Row, Table } from '../io/table.ts';
import { type Air, mixingRatioOf, saturationHpa, ZERO_C_K } from '../storm/moist-air.ts';
import { converter, DRY_FROM_HPA, type Humidity, type Measure, plain, toMixingRatio } from './units.ts';

type Quantity = Humidity | 'pressure' | 'temperature';

/** A heading is one of these names, and then perhaps a unit. */
const COLUMNS: Record<Quantity, [Measure, string]> = {
  pressure: ['pressure', 'pressure airpressure pressurelevel press pres plev p'],
  temperature: ['temperature', 'temperature airtemperature airtemp temp tmp ta t'],
  mixingRatio: ['ratio', 'mixingratio watervapormixingratio watervapourmixingratio mixr mr'],
  specificHumidity: ['ratio', 'specifichumidity spfh shum hus q'],
  dewPoint: ['temperature', 'dewpoint dewpointtemperature dewpointtemp dewpt dwpt dwp dpt td'],
  relativeHumidity: ['share', 'relativehumidity relhumidity relhum relh rhum hur rh'],
};
/** These mean other things too, so they count only with a unit. */
const NAMES_WITH_UNIT: Partial<Record<Quantity, string>> = {
  pressure: 'level lev',
  mixingRatio: 'r w',
  relativeHumidity: 'r humidity',
};
const HUMIDITIES: Humidity[] = ['mixingRatio', 'specificHumidity', 'dewPoint', 'relativeHumidity'];
const ID_COLUMNS = ['sounding', 'soundingid', 'profile', 'id', 'name', 'station', 'date', 'time', 'datetime'];
const isAbsent = (cell = ''): boolean => isMissing(cell) || /^[-−]999+([.,]\d*)?$/.test(cell);

/** With no unit given, the greatest value tells: no sounding that reaches the sea fits two of them. */
const EVIDENT_UNIT: Record<Measure, (greatest: number) => string> = {
  pressure: (greatest) => (greatest > 2000 ? 'Pa' : 'hPa'),
  temperature: (greatest) => (greatest > 150 ? 'K' : 'C'),
  ratio: (greatest) => (greatest > 0.1 ? 'g/kg' : 'kg/kg'),
  share: (greatest) => (greatest > 1.5 ? '%' : 'fraction'),
};

/** Each column that holds the quantity, with the units that its heading and the row under it give. */
function columnsOf(quantity: Quantity, headings: string[], unitRow: string[]): { at: number; units: string[] }[] {
  const [measure, names] = COLUMNS[quantity];
  return headings.slice(0, LIMITS.columns).flatMap((heading, at) => {
    const [text, below] = [plain(heading), unitRow[at] ?? ''];
    const unitAfter = (list = ''): string | undefined =>
      list
        .split(' ')
        .filter((name) => name && text.startsWith(name))
        .map((name) => text.slice(name.length))
        .find((rest) => !rest || converter(measure, rest));
    const [named, vague] = [unitAfter(names), unitAfter(NAMES_WITH_UNIT[quantity])];
    const matches = named !== undefined || (vague !== undefined && converter(measure, vague || below));
    return matches ? [{ at, units: [named ?? vague ?? '', below].filter(plain) }] : [];
  });
}

function chosenRows(name: string, { headings, rows }: Table, id: string | undefined): Row[] {
  const choices = ID_COLUMNS.map((wanted) => headings.findIndex((heading) => plain(heading) === wanted))
    .filter((at) => at >= 0)
    .map((at) => Map.groupBy(rows, ({ cells }) => cells[at] ?? ''))
    // A column that changes with nearly every row labels levels, not soundings.
    .filter(({ size }) => size <= rows.length / 3);
  const soundings = choices.find(({ size }) => size > 1) ?? choices[0];
  if (id === undefined && (soundings?.size ?? 1) === 1) return rows;
  if (!soundings) throw new InputError(`${name} has no column named sounding, in which to find "${id}".`);
  const chosen = id === undefined ? undefined : soundings.get(id);
  if (chosen) return chosen;
  const ids = [...soundings.keys()].slice(0, 12).join(', ') + (soundings.size > 12 ? ', …' : '');
  const cause = id === undefined ? `holds ${soundings.size} soundings` : `has no sounding "${id}"`;
  throw new InputError(`${name} ${cause}. Choose one with --sounding-id: ${ids}.`);
}

/** Levels with no temperature, and low ones with no humidity, are left out. */
export function readSounding(file: InputFile, id?: string): Air[] {
  let [headerLine, unitRow] = [0, [] as string[]];
  const headerAmong = (rows: Row[]): number =>
    rows.findIndex(({ line, cells }, at) => {
      const next =
        rows.slice(at + 1).find((row) => row.cells.some(plain) && !row.cells[0].startsWith('#'))?.cells ?? [];
      [headerLine, unitRow] = [line, next.some((cell) => converter('pressure', cell)) ? next : []];
      return (['pressure', 'temperature'] as const).every((each) => columnsOf(each, cells, unitRow).length > 0);
    });
  const table = new Table(file, { headerAmong, wanted: 'names the columns pressure and temperature' });
  const rows = chosenRows(file.name, table, id);
  const atHeader = (cause: string): InputError => errorAtLine(file.name, headerLine, cause);

  const read = (quantity: Quantity): number[] | undefined => {
    const [column, twin] = columnsOf(quantity, table.headings, unitRow);
    if (!column) return undefined;
    const [[measure], heading] = [COLUMNS[quantity], table.headings[column.at]];
    if (twin) throw atHeader(`"${heading}" and "${table.headings[twin.at]}" are the same quantity. Keep one.`);
    const values = rows.map((row) => (isAbsent(row.cells[column.at]) ? NaN : table.number(row, column.at)));
    const units = column.units.length > 0 ? column.units : [EVIDENT_UNIT[measure](extent(values).max)];
    const convert = converter(measure, units[0]);
    if (!convert || units.some((unit) => converter(measure, unit) !== convert))
      throw atHeader(`the unit of "${heading}" is not clear from "${units.join('" and "')}".`);
    return values.some(Number.isFinite) ? values.map(convert) : undefined;
  };
  const [pressuresHpa = [], temperaturesK = []] = [read('pressure'), read('temperature')];
  const kind = HUMIDITIES.find((each) => read(each));
  const humidities = kind && read(kind);
  if (!kind || !humidities)
    throw atHeader('no column gives the mixing ratio, specific humidity, dew point or relative humidity by that name.');

  const levels: Air[] = [];
  const incomplete: { line: number; pressureHpa: number }[] = [];
  rows.forEach(({ line }, at) => {
    const [pressureHpa, temperatureK] = [pressuresHpa[at], temperaturesK[at]];
    const water = toMixingRatio(kind, humidities[at], pressureHpa, temperatureK);
    if (!Number.isFinite(pressureHpa + temperatureK) || (Number.isNaN(water) && pressureHpa > DRY_FROM_HPA)) {
      incomplete.push({ line, pressureHpa });
      return;
    }
    const fault = (cause: string): InputError => errorAtLine(file.name, line, cause);
    const celsius = temperatureK - ZERO_C_K;
    if (pressureHpa <= 0 || pressureHpa > 1100 || celsius < -110 || celsius > (pressureHpa < 300 ? 15 : 50))
      throw fault(`no air is at ${celsius.toFixed(1)} °C and ${pressureHpa} hPa. Check the units and thousands marks.`);
    const mixingRatio = water || 0;
    const most = 1.2 * mixingRatioOf(saturationHpa(temperatureK), pressureHpa) + 1e-4;
    if (pressureHpa >= 50 && (mixingRatio < -1e-5 || mixingRatio > most))
      throw fault(`air at ${celsius.toFixed(1)} °C cannot hold ${(1000 * mixingRatio).toFixed(2)} g/kg of vapour.`);

    const previous = levels.at(-1);
    // A balloon's record repeats a pressure where it is rounded.
    if (previous?.pressureHpa === pressureHpa && Math.abs(previous.temperatureK - temperatureK) < 1) return;
    if (
      previous &&
      (pressureHpa - previous.pressureHpa) * ((levels[1]?.pressureHpa ?? pressureHpa) - levels[0].pressureHpa) <= 0
    )
      throw fault(
        `${pressureHpa} hPa is repeated or out of order. Sort the levels, or label each of several soundings in a column named sounding.`,
      );
    levels.push({ pressureHpa, temperatureK, mixingRatio: Math.max(0, mixingRatio) });
  });

  // The lowest air feeds the storm, and starting one level up can add a tenth to its wind.
  const baseHpa = extent(levels.map(({ pressureHpa }) => pressureHpa)).max;
  const lost = baseHpa < 1000 && incomplete.find(({ pressureHpa }) => !(pressureHpa <= baseHpa));
  if (lost)
    throw errorAtLine(
      file.name,
      lost.line,
      'a value is missing from what may be the lowest level, on which the intensity depends. Fill it in, or delete the row.',
    );
  return levels;
}
