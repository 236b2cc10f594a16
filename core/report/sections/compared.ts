/** A campaign's heights, side by side. */

import { heightBars } from '../../figures/compare.ts';
import type { CampaignResult } from '../../schema/campaign.ts';
import { comparedRows, describeBasis, describeChange, describeHeight } from '../../schema/comparison.ts';
import type { Lengths } from '../../schema/lengths.ts';
import { SOLVER_NAMES } from '../../schema/models.ts';
import { type Block, figure, figures, present, type Table, table } from '../document.ts';
import { chartOf } from '../svg.ts';
import { cell } from '../words.ts';

/** More would not fit on a page. The table has them all. */
const MOST_BARS = 24;

export const basesOf = ({ rows }: CampaignResult): string[] => [...new Set(rows.map(describeBasis))];

/** The row that has the study `own` stands out. */
export function comparedBlocks(result: CampaignResult, lengths: Lengths, own?: number): Block[] {
  const [compared, { rows }] = [comparedRows(result), result];
  const [hasSeeds, hasChanges] = [compared.some(({ seeds }) => seeds), compared.some(({ change }) => change)];
  const caption = present(
    `Potential heights above still water${hasSeeds ? ', each the highest of its seeds, with the standard deviation between them' : ''}.`,
    hasChanges && `Changes are from ${result.changes[0].from}.`,
    rows.some(({ isShortcut }) => isShortcut) &&
      "A shortcut runs only the first climate's worst track, so it gives a lower bound.",
    'Levels are before allowances.',
  );
  return present(
    table(
      caption.join(' '),
      present<string | Table['columns'][number]>(
        'Case',
        figures('Height'),
        hasChanges && figures('Change'),
        hasSeeds && figures(`Spread (${lengths.unit})`),
        figures('Water level'),
        figures('Converged'),
        figures('Solver and mesh'),
      ),
      compared.map((each, at) => {
        const { seeds, datum, isShortcut } = rows[at];
        return present(
          each.name,
          describeHeight(each, lengths),
          hasChanges && (each.change ? describeChange(each.change.byM, lengths, each.change.percent) : '–'),
          hasSeeds && cell(each.seeds?.spreadM, lengths),
          each.levelM === null ? each.state : `${lengths.describe(each.levelM)} above ${datum}`,
          isShortcut ? '–' : `${seeds.filter(({ converged }) => converged).length} of ${seeds.length}`,
          `${SOLVER_NAMES[each.solver]}, ${each.mesh.generated ? 'generated' : each.mesh.name.slice(0, 20)}`,
        );
      }),
      { strong: [rows.findIndex(({ seeds }) => seeds.some(({ study }) => study === own))] },
    ),
    compared.length > 1 &&
      compared.length <= MOST_BARS &&
      figure('compared', 'Potential heights compared', '', chartOf(heightBars(compared, lengths), 0)),
  );
}
