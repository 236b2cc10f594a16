/** The evidence for a study's maximum, its coast, and its two solvers side by side. */

import { coastProfile, solverScatter } from '../../figures/compare.ts';
import { rangeOf, titleOf } from '../../figures/inputs.ts';
import { sweepChart } from '../../figures/inspect.ts';
import { searchHistory } from '../../figures/search.ts';
import { describeChange, solverPairs } from '../../schema/comparison.ts';
import { describeBound, describeEvidence, type Evidence } from '../../schema/evidence.ts';
import { CUT_DOWN_NOTE, MODEL_NAMES } from '../../schema/models.ts';
import { formatLonLat, searchRuns } from '../../schema/results.ts';
import { inputsOf, TRACK_INPUTS } from '../../schema/track-inputs.ts';
import { counted, fixed } from '../../schema/words.ts';
import { mean } from '../../stats/summary.ts';
import type { Reported } from '../context.ts';
import { type Block, figure, figures, inRows, list, paragraph, type Section, section, table } from '../document.ts';
import { chartOf } from '../svg.ts';
import { cell, trackCells, trackColumns } from '../words.ts';

function rangesTable({ setting, result: { track, evidence } }: Reported): Block {
  return table(
    'The tracks searched. Bearing is the direction of travel, clockwise from north. Offset is from the aim to the point of impact.',
    ['Input', figures('Least'), figures('Greatest'), figures('Worst track'), 'Position'],
    inputsOf(setting.ranges).map((input) => {
      const [least, greatest] = rangeOf(setting, input);
      const bound = evidence?.bounds.find((each) => each.input === input);
      return [
        titleOf(input),
        ...[least, greatest].map((value) => fixed(value, TRACK_INPUTS[input].decimals)),
        ...trackCells([input], track),
        least === greatest ? 'Fixed' : bound ? `At or near the ${bound.side}` : track ? 'Within the range' : '–',
      ];
    }),
  );
}

function sweepFigures(evidence: Evidence, { setting, lengths }: Reported): Block[] {
  const { sweeps, sweepModel } = evidence;
  if (sweeps.length === 0) return [];
  const abreast = sweeps.length % 3 === 0 || sweeps.length > 4 ? 3 : 2;
  const drawn = sweeps.map(({ input }, index) => [
    figure(
      `sweep-${TRACK_INPUTS[input].column.replaceAll('_', '-')}`,
      `Sweep of ${TRACK_INPUTS[input].label}`,
      '',
      chartOf({ ...sweepChart(evidence, index, setting, lengths), marginLeft: 30 }, 165, abreast === 3 ? 200 : 310),
    ),
  ]);
  return [
    paragraph(
      `Each sweep varies one input alone, by ${MODEL_NAMES[sweepModel].full}. The ring marks the track that they pass through, dashes the range searched, and a diamond a check beyond it.`,
    ),
    ...inRows(drawn, abreast),
  ];
}

function rivalsOf({ rivals, searchModel, sweeps }: Evidence, { setting, lengths }: Reported): Block | false {
  const inputs = inputsOf(setting.ranges);
  if (rivals.length === 0) return sweeps.length > 0 && paragraph('No rival peak was found within half the height.');
  return table(
    `Rival peaks, away from the worst track, by ${MODEL_NAMES[searchModel].full}.`,
    ['Rival', ...trackColumns(inputs), figures(`Surge (${lengths.unit})`)],
    rivals.map(({ run, track, heightM }) => [`Run ${run}`, ...trackCells(inputs, track), cell(heightM, lengths)]),
  );
}

export function searchSection(it: Reported): Section {
  const { runs, setting, lengths, result } = it;
  const { evidence } = result;
  const scores = evidence?.leaveOneOut;
  const isCut = runs.some(({ model }) => model === 'cut-down');
  return section(
    'Convergence, rivals and bounds',
    evidence && paragraph(describeEvidence(evidence, lengths)),
    rangesTable(it),
    searchRuns(runs).some(({ state }) => state === 'complete') &&
      figure(
        'convergence',
        'The search, run by run',
        `Each dot is a run's surge above the still water.${isCut ? ` ${CUT_DOWN_NOTE}` : ''}`,
        chartOf(searchHistory(runs, setting, lengths), 190),
      ),
    scores &&
      paragraph(
        `A statistical surrogate of the surge is fitted to the runs. Predicting each from the others, it has an RMSE of ${lengths.describe(scores.rmse)} and an r² of ${fixed(scores.r2, 3)}. The height is a simulated run's, and never the surrogate's.`,
      ),
    evidence && rivalsOf(evidence, it),
    ...(evidence ? sweepFigures(evidence, it) : []),
  );
}

export function coastSection({ result: { coast }, setting, lengths, basis }: Reported): Section | undefined {
  if (!coast) return undefined;
  const inputs = inputsOf(setting.ranges);
  return section(
    'Along the coast',
    figure(
      'coast',
      'Potential height along the coast',
      'Each site has a worst track of its own.',
      chartOf(coastProfile(coast, undefined, lengths), 180),
    ),
    table(
      `Each site's potential height above still water, its water level above ${setting.datum} before allowances, and its worst track (${basis}).`,
      [
        'Site',
        figures('Place'),
        figures(`Height (${lengths.unit})`),
        figures(`Level (${lengths.unit})`),
        ...trackColumns(inputs),
        figures('Converged'),
      ],
      coast.map(({ name, site, potentialHeightM, levelM, state, track, converged }, at) => [
        name.endsWith(`${at + 1}`) ? name : `${at + 1}. ${name}`,
        formatLonLat(site),
        cell(potentialHeightM, lengths, state),
        cell(levelM, lengths, state),
        ...trackCells(inputs, track),
        converged ? 'yes' : 'no',
      ]),
    ),
    list(
      coast.flatMap(({ name, bounds }) =>
        bounds
          .filter(({ gainM }) => gainM === null || gainM >= 0.005)
          .map((bound) => `${name}: ${describeBound(bound, lengths)}`),
      ),
    ),
  );
}

export function solversSection({ runs, setting, lengths, result }: Reported): Section | undefined {
  const [pairs, inputs] = [solverPairs(runs, setting), inputsOf(setting.ranges)];
  if (pairs.length === 0) return undefined;
  const gapsM = pairs.map(({ adcircM, builtinM }) =>
    adcircM === null || builtinM === null ? null : adcircM - builtinM,
  );
  const knownM = gapsM.filter((gapM) => gapM !== null);
  if (knownM.length === 0)
    return section('Built-in against ADCIRC', paragraph('No track was completed by both solvers.'));
  return section(
    'Built-in against ADCIRC',
    paragraph(
      `The height is ADCIRC's. Over the ${counted(knownM.length, 'track')} that both solvers completed, ADCIRC's surge less the built-in solver's averages ${describeChange(mean(knownM), lengths)}.`,
    ),
    figure('solvers', 'The two solvers on the same tracks', '', chartOf(solverScatter(pairs, lengths), 240)),
    table(
      `Surge above the still water by each solver, in ${lengths.unit}.`,
      ['Run', ...trackColumns(inputs), figures('ADCIRC'), figures('Built-in'), figures('Difference')],
      pairs.map(({ adcirc, builtin, adcircM, builtinM }, at) => [
        `${adcirc.number}`,
        ...trackCells(inputs, adcirc.track),
        cell(adcircM, lengths, adcirc.state),
        cell(builtinM, lengths, builtin?.state ?? 'not run'),
        cell(gapsM[at], lengths),
      ]),
      { strong: [pairs.findIndex(({ adcirc }) => adcirc.number === result.run)] },
    ),
  );
}
