/** Page one of a study's report. */

import { describeEvidence, describeLimits } from '../../schema/evidence.ts';
import { type LevelTable, levelRows } from '../../schema/levels.ts';
import { SOLVER_NAMES } from '../../schema/models.ts';
import type { Cover } from '../../schema/report.ts';
import { describeMesh, describeSite, describeStorm } from '../../schema/results.ts';
import { describeTrack } from '../../schema/track-inputs.ts';
import { capitalised, counted, fixed } from '../../schema/words.ts';
import type { Reported } from '../context.ts';
import { type Block, beside, facts, figures, notice, present, table } from '../document.ts';

export const SCREENING = notice(
  'caution',
  'Screening estimate.',
  'The mesh is a generated one. Confirm the level on a surveyed mesh before designing to it.',
);

export function signatures({ author }: Cover): Block {
  return {
    kind: 'signatures',
    rows: [
      ['Prepared by', author],
      ['Checked by', ''],
    ],
  };
}

export function levelsTable(levels: LevelTable, caption = 'The total level, item by item.'): Block {
  const rows = levelRows(levels);
  return table(
    caption,
    ['Item', figures(levels.unit)],
    rows.map(({ label, value }) => [label, fixed(value)]),
    { strong: rows.flatMap(({ isSum }, at) => (isSum ? at : [])) },
  );
}

function headline({ result, lengths }: Reported): Block {
  const { levels, potentialHeightM, floodDepthM, state } = result;
  if (!levels || potentialHeightM === null)
    return state === 'dry'
      ? notice(
          'caution',
          'No height: the site stayed dry.',
          'No storm that was run flooded it. That is not a surge of zero.',
        )
      : notice(
          'bad',
          'No height: every run failed.',
          'The reasons are listed with the runs. Nothing follows about the surge here.',
        );
  const hasAllowances = levels.items.some(({ kind }) => kind === 'allowance');
  return {
    kind: 'headline',
    figures: present(
      {
        name: 'Total level',
        value: `${fixed(levels.total)} ${levels.unit}`,
        remark: `above ${levels.datum}${hasAllowances ? ', with allowances' : ''}`,
      },
      { name: 'Potential height', value: lengths.describe(potentialHeightM), remark: 'of surge above the still water' },
      floodDepthM !== null && { name: 'Flood depth', value: lengths.describe(floodDepthM), remark: 'above the ground' },
    ),
  };
}

function verdict({ result: { evidence, failures, track }, lengths, member }: Reported): Block | undefined {
  if (!track) return undefined;
  if (member?.isShortcut)
    return notice('caution', 'A lower bound.', "Only another climate's worst track was run. A search may find more.");
  const failed = failures.length > 0 ? [`${counted(failures.length, 'run')} failed, and may hide a higher surge.`] : [];
  if (!evidence)
    return notice('caution', 'Not tested.', ['Nothing shows that this is the highest surge.', ...failed].join(' '));
  const limits = describeLimits(evidence, lengths);
  const lead = `${evidence.converged ? 'Converged' : 'Not converged'}${evidence.bounds.length > 0 ? ', and on a bound' : ''}.`;
  const isClear = evidence.converged && limits.length + failed.length === 0;
  return notice(isClear ? 'good' : 'caution', lead, [describeEvidence(evidence, lengths), ...failed].join(' '));
}

export function summaryOf(it: Reported, map: Block): Block[] {
  const { result, lengths, runs } = it;
  const { levels, track, builtinHeightM, simulations, failures } = result;
  const checks = runs.length - simulations;
  const about = facts(
    ['Site', describeSite(result, lengths)],
    ['Storm', describeStorm(result)],
    track && ['Worst track', capitalised(describeTrack(track))],
    [
      'Solver',
      capitalised(SOLVER_NAMES[result.solver]) +
        (typeof builtinHeightM === 'number' ? `; the built-in solver gives ${lengths.describe(builtinHeightM)}` : ''),
    ],
    ['Mesh', result.mesh.generated ? capitalised(describeMesh(result)) : describeMesh(result)],
    [
      'Runs',
      `${simulations.toLocaleString('en')} in the search${checks > 0 ? ` and ${checks} to check it` : ''}; ${failures.length || 'none'} failed`,
    ],
  );
  return present(
    headline(it),
    result.screeningEstimate && SCREENING,
    verdict(it),
    levels ? beside([levelsTable(levels)], [about]) : about,
    map,
  );
}
