/** Runs and hydrographs, as CSV and as workbooks. */

import { HOUR_S } from '../../geo/units.ts';
import { formatTable, rounded } from '../../io/table.ts';
import type { ExportOptions } from '../../schema/exports.ts';
import { CUT_DOWN_NOTE } from '../../schema/models.ts';
import { describeSite, type Run, surgeOf } from '../../schema/results.ts';
import { inputsOf, TRACK_INPUTS } from '../../schema/track-inputs.ts';
import { describeModel, describeRun, endedRun, NothingToExport, provenance, type Source } from './source.ts';

/** NaN is no value. */
export type Cell = number | string;

export interface Sheet {
  name: string;
  columns: string[];
  rows: Cell[][];
  /** What the columns mean. */
  about: Record<string, string>;
}

export function runRecord(source: Source, run: Run): Record<string, Cell> {
  const { setting, result } = source;
  const complete = run.state === 'complete' ? run : undefined;
  const inputs = inputsOf(setting.ranges).map((input) => [TRACK_INPUTS[input].column, run.track[input] ?? Number.NaN]);
  return {
    run: run.number,
    state: run.state,
    purpose: run.purpose,
    model: run.model,
    worst: run.number === result.run ? (source.finished ? 'yes' : 'so far') : 'no',
    ...Object.fromEntries(inputs),
    surge_m: rounded(complete ? surgeOf(complete, setting) : Number.NaN),
    level_m: rounded(complete?.peakM ?? Number.NaN),
    still_water_m: rounded(complete ? (complete.tideM ?? setting.stillWaterM) : Number.NaN),
    peak_hour: rounded((complete?.peakS ?? Number.NaN) / HOUR_S),
    ...provenance(source, run.model),
    reason: run.state === 'failed' ? run.reason : '',
  };
}

export function runsSheet(source: Source): Sheet {
  const records = source.runs.map((run) => runRecord(source, run));
  if (records.length === 0) throw new NothingToExport('The study has no runs yet.');
  const { datum } = source.setting;
  return {
    name: 'Runs',
    columns: Object.keys(records[0]),
    rows: records.map(Object.values),
    about: {
      state: 'complete; dry, where the water never reached the site; failed; or pending. Only the first has heights.',
      purpose: 'search; check, on another track; or longer, for more hours. Only the search can give the height.',
      model: `builtin, adcirc or cut-down. ${CUT_DOWN_NOTE}`,
      worst: "Marks the run that gives the study's height.",
      bearing_deg: 'The direction in which the storm moves, clockwise from north.',
      surge_m: 'The peak at the site, in metres above the still water.',
      level_m: `The same peak, in metres above ${datum}. It holds no allowances.`,
      still_water_m: `In metres above ${datum}.`,
      peak_hour: 'Hours from the start of the run.',
      reason: 'Why the run failed.',
    },
  };
}

/** A column to each run. Runs that were sampled at the same interval follow one column of hours. */
export function hydrographsSheet(source: Source, { run: number }: ExportOptions): Sheet {
  const { project, id, setting } = source;
  const series = (number ? [endedRun(source, number)] : source.runs).flatMap((run) => {
    const hydrograph = project.fields(id, run.number)?.hydrograph;
    const heading = `${describeRun(source, run)}: level (m above ${setting.datum}; ${describeModel(source, run.model)})`;
    return hydrograph ? [{ ...hydrograph, heading }] : [];
  });
  if (series.length === 0) throw new NothingToExport('No run of the study has results.');
  const columns = [...new Set(series.map(({ intervalS }) => intervalS))].flatMap((intervalS, group) => {
    const own = series.filter((each) => each.intervalS === intervalS);
    const length = Math.max(...own.map(({ levelM }) => levelM.length));
    const hours = Array.from({ length }, (_, step) => (step * intervalS) / HOUR_S);
    return [
      { heading: group === 0 ? 'hour' : `hour_${group + 1}`, values: hours },
      ...own.map(({ heading, levelM }) => ({ heading, values: levelM })),
    ];
  });
  const length = Math.max(...columns.map(({ values }) => values.length));
  return {
    name: 'Hydrographs',
    columns: columns.map(({ heading }) => heading),
    rows: Array.from({ length }, (_, step) => columns.map(({ values }) => rounded(values[step] ?? Number.NaN))),
    about: {
      hour: 'Hours from the start of the run, for the columns to its right.',
      level: `At the site, in metres above ${setting.datum}. It is empty while the site is dry, and outside the hours that were run.`,
      Peaks: "A peak may fall between two rows. The built-in solver's is written in the higher of them.",
      'Left out': 'Failed and pending runs, which have no levels.',
    },
  };
}

/** Excel takes a CSV for UTF-8 only if it starts with a byte-order mark. */
export function csvOf({ columns, rows }: Sheet): string {
  return `\uFEFF${formatTable(columns, rows)}`;
}

/** Text is stored as text, which a spreadsheet never works out as a formula. */
export async function workbookOf(source: Source, { name, columns, rows, about }: Sheet): Promise<Buffer> {
  const { default: writeXlsx } = await import('write-excel-file/node');
  const { study, setting, result, finished } = source;
  const facts = [
    ['Study', `${study.name}${finished ? '' : ' (not finished)'}`],
    ['Site', describeSite(setting)],
    ['Model', describeModel(source, study.solver)],
    ['Still water', `${result.stillWaterM.toFixed(3)} m above ${setting.datum}`],
    ...Object.entries(about),
    ...result.notes.map((note) => ['Note', note]),
  ];
  const bold = (value: string) => ({ value, fontWeight: 'bold', wrap: true, alignVertical: 'top' }) as const;
  const widthOf = (heading: string, column: number): number =>
    Math.min(36, 3 + Math.max(heading.length, 6, Math.min(String(rows[0][column]).length, 33)));
  return writeXlsx([
    {
      sheet: name,
      data: [
        columns.map(bold),
        ...rows.map((row) => row.map((cell) => (cell === '' || Number.isNaN(cell) ? null : cell))),
      ],
      columns: columns.map((heading, column) => ({ width: widthOf(heading, column) })),
      stickyRowsCount: 1,
      stickyColumnsCount: 1,
    },
    {
      sheet: 'About',
      data: facts.map(([label, value]) => [bold(label), { value, wrap: true }]),
      columns: [{ width: 16 }, { width: 110 }],
    },
  ]).toBuffer();
}
