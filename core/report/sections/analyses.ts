/** What has been worked out from a finished study: return levels, an ensemble and the sensitivity. */

import { basename } from 'node:path';
import { surgeDistribution } from '../../figures/ensemble.ts';
import { returnLevelPlot } from '../../figures/extremes.ts';
import { tornado } from '../../figures/sensitivity.ts';
import { describeChange } from '../../schema/comparison.ts';
import {
  describeCounts,
  describeEnsembleBasis,
  describeShare,
  describeSurge,
  type Ensemble,
  sourceRows,
} from '../../schema/ensemble.ts';
import type { ReturnLevels } from '../../schema/extremes.ts';
import type { Lengths } from '../../schema/lengths.ts';
import type { Sensitivity } from '../../schema/sensitivity.ts';
import { counted } from '../../schema/words.ts';
import type { Reported } from '../context.ts';
import { facts, figure, figures, list, notice, paragraph, present, type Section, section, table } from '../document.ts';
import { chartOf } from '../svg.ts';
import { cell } from '../words.ts';

function returnLevelsSection(result: ReturnLevels, lengths: Lengths): Section {
  const { record, confidence, free, bounded, boundFrom, flags, seed, datum = "the record's datum" } = result;
  const isRejected = flags.some(({ kind }) => kind === 'bound-disagrees');
  const fits = present(
    { name: 'Free fit', fit: free },
    bounded && { name: isRejected ? 'Bounded fit (rejected)' : 'Bounded fit', fit: bounded },
  );
  return section(
    'Return levels',
    paragraph(
      `These come from the ${record.maxima.length} annual maxima in ${basename(record.name)}, read in ${record.unit}, with seed ${seed} for the intervals. ${boundFrom ?? ''}`,
    ),
    ...flags.map(({ kind, message }) =>
      kind === 'bound-disagrees'
        ? notice('bad', 'Do not design to the bounded fit.', message)
        : notice('caution', '', message),
    ),
    table(
      `Return levels in ${lengths.unit} above ${datum}.`,
      ['Return period', ...fits.flatMap(({ name }) => [figures(name), figures(`${100 * confidence}% interval`)])],
      free.levels.map(({ periodYears }, at) => [
        counted(periodYears, 'year'),
        ...fits.flatMap(({ fit: { levels } }) => [
          cell(levels[at].levelM, lengths),
          `${cell(levels[at].lowerM, lengths)} to ${cell(levels[at].upperM, lengths)}`,
        ]),
      ]),
    ),
    figure(
      'return-levels',
      'Return level against return period',
      '',
      chartOf({ ...returnLevelPlot(result, lengths, datum), height: 320, style: { fontSize: '11px' } }, 320),
    ),
  );
}

function ensembleSection(ensemble: Ensemble, lengths: Lengths): Section {
  const { runs, counts, quantiles, potential, condition, cautions, notes, sources, seed } = ensemble;
  const reasons = runs.flatMap((run) => (run.state === 'failed' ? `A sampled storm failed. ${run.reason}` : []));
  return section(
    'Ensemble of realistic storms',
    paragraph(
      `Of ${counted(runs.length, 'storm')} sampled with seed ${seed}, ${describeCounts(ensemble)}. ${potential ? `${potential.exceededBy || 'None'} passed the potential height. ` : ''}${condition}`,
    ),
    ...cautions.map((caution) => notice('caution', '', caution)),
    quantiles.length > 0 &&
      table(
        `Quantiles of the sampled storms' surge (${describeEnsembleBasis(ensemble)}).`,
        ['Quantile', ...quantiles.map(({ share }) => figures(describeShare(share)))],
        [['Surge above still water', ...quantiles.map(({ surgeM }) => describeSurge(surgeM, lengths))]],
      ),
    counts.complete > 0 &&
      figure('ensemble', 'Surges of the sampled storms', '', chartOf(surgeDistribution(ensemble, lengths), 210)),
    facts(...sourceRows(sources)),
    list([...notes, ...reasons]),
  );
}

function sensitivitySection(found: Sensitivity, lengths: Lengths): Section {
  return section(
    'Sensitivity',
    table(
      `The potential height of ${lengths.describe(found.heightM)}, with each factor lowered and raised.`,
      ['Factor', ...['Usual', 'Lowered to', 'Change', 'Raised to', 'Change'].map(figures)],
      found.rows.map(({ label, usual, low, high }) => [
        label,
        `${usual}`,
        ...[low, high].flatMap(({ value, changeM }) => [
          `${value}`,
          changeM === null ? 'dry or failed' : describeChange(changeM, lengths),
        ]),
      ]),
    ),
    figure(
      'sensitivity',
      'What matters most',
      "Each bar's label gives the factor's value, and the height with it.",
      chartOf(tornado(found, lengths), 0),
    ),
    list(found.notes),
  );
}

export function analysisSections({ project, id, lengths }: Reported): Section[] {
  const { returnLevels, ensemble, sensitivity } = project.analyses(id);
  return present(
    returnLevels && returnLevelsSection(returnLevels, lengths),
    ensemble && ensembleSection(ensemble, lengths),
    sensitivity && sensitivitySection(sensitivity, lengths),
  );
}
