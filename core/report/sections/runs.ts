/** Every run of a study, and why any failed. */

import { titleOf } from '../../figures/inputs.ts';
import { MODEL_NAMES } from '../../schema/models.ts';
import { type Run, surgeOf } from '../../schema/results.ts';
import { inputsOf } from '../../schema/track-inputs.ts';
import { counted } from '../../schema/words.ts';
import type { Reported } from '../context.ts';
import { figures, paragraph, present, type Section, section, table } from '../document.ts';
import { cell, trackCells } from '../words.ts';

const MARKS = { search: '', check: ' †', longer: ' ‡' };

/** "1–4, 7" */
function spans(numbers: number[]): string {
  return numbers
    .map((number, at) => {
      if (numbers[at - 1] !== number - 1) return `${at ? ', ' : ''}${number}`;
      return numbers[at + 1] === number + 1 ? '' : `–${number}`;
    })
    .join('');
}

/** The runs that failed for each reason. */
export function failureRows({ result }: Reported): [runs: string, reason: string][] {
  return [...Map.groupBy(result.failures, ({ reason }) => reason)].map(([reason, runs]) => [
    spans(runs.map(({ number }) => number)),
    reason,
  ]);
}

export const countOf = (runs: Run[], wanted: Run['state']): number =>
  runs.filter(({ state }) => state === wanted).length;

export function runsSection(it: Reported): Section {
  const { runs, setting, lengths, result } = it;
  const [inputs, failures] = [inputsOf(setting.ranges), failureRows(it)];
  const has = (wanted: Run['purpose']): boolean => runs.some(({ purpose }) => purpose === wanted);
  return section(
    'All runs',
    paragraph(
      present(
        `${counted(runs.length, 'run')}: ${countOf(runs, 'complete')} complete, ${countOf(runs, 'dry')} dry and ${countOf(runs, 'failed')} failed.`,
        result.run && `Run ${result.run}, in bold, gave the height.`,
        has('check') && '† marks a check on another track, which cannot give the height.',
        has('longer') && '‡ marks a check with a longer run, which cannot give the height.',
      ).join(' '),
    ),
    failures.length > 0 && table('Why runs failed.', ['Runs', 'Reason'], failures),
    table(
      'Each run in the order asked, with its surge above the still water.',
      ['Run', 'Solver', ...[...inputs.map(titleOf), `Surge (${lengths.unit})`].map(figures)],
      runs.map((run) => [
        `${run.number}${MARKS[run.purpose]}`,
        MODEL_NAMES[run.model].short,
        ...trackCells(inputs, run.track),
        run.state === 'complete' ? cell(surgeOf(run, setting), lengths) : run.state,
      ]),
      { isLong: true, strong: [runs.findIndex(({ number }) => number === result.run)] },
    ),
  );
}
