/** What a campaign's report holds. Each of its studies also has a report of its own. */

import { searchCurves } from '../figures/compare.ts';
import { InputError } from '../io/errors.ts';
import type { CampaignResult } from '../schema/campaign.ts';
import { caseOf, describeHeight } from '../schema/comparison.ts';
import { describeEvidence } from '../schema/evidence.ts';
import { describeSite, describeStorm } from '../schema/results.ts';
import { describeTrack, INPUT_NAMES } from '../schema/track-inputs.ts';
import { capitalised, counted } from '../schema/words.ts';
import { argMax } from '../stats/summary.ts';
import type { Project } from '../store/project.ts';
import { campaignResult, membersOf } from '../study/campaign-result.ts';
import { meshOf } from '../study/prepare.ts';
import { type Reported, type ReportOptions, reported } from './context.ts';
import type { Contents } from './cover.ts';
import {
  type Block,
  beside,
  facts,
  figure,
  figures,
  heading,
  inRows,
  list,
  notice,
  paragraph,
  present,
  type Section,
  section,
  table,
} from './document.ts';
import { assumptionsOf } from './sections/assumptions.ts';
import { COMMAND_NOTE, commandOf } from './sections/command.ts';
import { basesOf, comparedBlocks } from './sections/compared.ts';
import { credits, fileRows, inputRows, versionRows } from './sections/provenance.ts';
import { countOf, failureRows } from './sections/runs.ts';
import { levelsTable, SCREENING } from './sections/summary.ts';
import { trackMap, worstOf } from './sections/worst-storm.ts';
import { chartOf } from './svg.ts';
import { cell, trackCells, trackColumns } from './words.ts';

/** Places with a map, cases with a chart, and rows on page one. */
const [MOST_MAPS, MOST_CHARTS, MOST_FIRST_ROWS] = [6, 6, 12];

const highestOf = (studies: Reported[]): Reported =>
  studies[Math.max(0, argMax(studies.map(({ result }) => result.potentialHeightM ?? -Infinity)))];

function verdict(studies: Reported[]): Block {
  const searches = studies.filter(({ member }) => !member?.isShortcut).map(({ result }) => result);
  const converged = searches.filter(({ evidence }) => evidence?.converged).length;
  const onBounds = searches.filter(({ evidence }) => evidence?.bounds.length).length;
  const failed = studies.reduce((sum, { result }) => sum + result.failures.length, 0);
  return notice(
    converged === searches.length && onBounds + failed === 0 ? 'good' : 'caution',
    `${converged} of ${counted(searches.length, 'search', 'searches')} converged.`,
    `${onBounds || 'None'} ended at or near a bound of the ranges searched. ${failed ? counted(failed, 'run') : 'No run'} failed.`,
  );
}

function placeBlocks(it: Reported, hasMap: boolean): Block[] {
  const { project, id, study, result, lengths, basis } = it;
  const { levels, track, evidence } = result;
  const worst = hasMap && worstOf(it, meshOf(study, project.inputs(id)));
  const about = facts(
    ['Site', describeSite(result, lengths)],
    ['Storm', describeStorm(result)],
    track ? ['Worst track', capitalised(describeTrack(track))] : ['Height', `None: ${result.state}`],
    ['Basis', capitalised(basis)],
  );
  return present(
    heading(study.name),
    levels ? beside([levelsTable(levels)], [about]) : about,
    evidence && paragraph(describeEvidence(evidence, lengths)),
    worst && trackMap(worst, { height: 205 }, `The worst track of ${study.name}`),
  );
}

function searchesSection(result: CampaignResult, studies: Reported[]): Section {
  const [{ lengths }] = studies;
  const cases = [
    ...Map.groupBy(
      result.rows.filter(({ isShortcut, state }) => !isShortcut && state === 'complete'),
      caseOf,
    ),
  ];
  const abreast = cases.length > 1 && cases.every(([, rows]) => rows.length === 1) ? 2 : 1;
  const charts = cases
    .slice(0, MOST_CHARTS)
    .map(([name, rows], at) => [
      figure(
        `searches-${at + 1}`,
        `Highest surge so far: ${name}`,
        '',
        chartOf(searchCurves(rows, 'bestSoFarM', lengths), abreast === 2 ? 185 : 230, abreast === 2 ? 310 : undefined),
      ),
    ]);

  const inputs = INPUT_NAMES.filter((input) => studies.some(({ setting }) => setting.ranges[input]));
  const failures = studies.flatMap((it) =>
    failureRows(it).map(([runs, reason]) => [`Study ${it.id}, runs ${runs}`, reason]),
  );
  return section(
    'Every search',
    table(
      "Each study's potential height above still water, its worst track and its runs. A study's own report lists them one by one.",
      [
        'Study',
        figures(`Height (${lengths.unit})`),
        ...trackColumns(inputs),
        ...['Runs', 'Dry', 'Failed', 'Converged'].map(figures),
      ],
      studies.map(({ id, result, runs, member }) => [
        `${id}. ${result.name}`,
        cell(result.potentialHeightM, lengths, result.state),
        ...trackCells(inputs, result.track),
        ...[runs.length, countOf(runs, 'dry'), countOf(runs, 'failed')].map(String),
        member?.isShortcut
          ? '–'
          : `${result.evidence?.converged ? 'yes' : 'no'}${result.evidence?.bounds.length ? ', bound' : ''}`,
      ]),
    ),
    failures.length > 0 && table('Why runs failed.', ['Runs', 'Reason'], failures),
    ...inRows(charts, abreast),
    cases.length > MOST_CHARTS && paragraph(`The first ${MOST_CHARTS} of ${cases.length} cases are drawn.`),
  );
}

/** What holds for only some of the places names them. */
function assumptions(cases: Reported[]): string[] {
  const all = cases.flatMap((it) => [...new Set(assumptionsOf(it))].map((text) => ({ text, it })));
  const searched = cases.filter(({ member }) => !member?.isShortcut);
  return [...Map.groupBy(all, ({ text }) => text)].map(([text, having]) => {
    const places = new Set(having.map(({ it }) => it.member?.place));
    const lacking = searched.filter((each) => !having.some(({ it }) => it === each));
    const isWholePlaces = !lacking.some(({ member }) => places.has(member?.place));
    const names = isWholePlaces ? [...places] : having.map(({ it }) => it.study.name);
    return lacking.length === 0 ? text : `${names.join('; ')}: ${text}`;
  });
}

function provenance(id: number, studies: Reported[], cases: Reported[], places: Reported[]): Section {
  const inputs = cases.map(({ study }) => inputRows(study));
  const isShared = (row: string[]): boolean => inputs.every((rows) => rows.some((other) => `${other}` === `${row}`));
  const shared = inputs[0].filter(isShared);
  return section(
    'Provenance',
    paragraph(`Each case's command repeats its highest study. ${COMMAND_NOTE}`),
    ...(shared.length > 0 ? [heading('Inputs of every case'), facts(...shared)] : []),
    ...cases.flatMap(({ study, runs }, at) => [
      heading(study.name),
      commandOf({ study, runs }),
      facts(...inputs[at].filter((row) => row[0] !== 'Name' && !isShared(row))),
    ]),
    heading('Files and versions'),
    facts(
      ...places.flatMap((it) =>
        fileRows(it).map(([role, text]): [string, string] => [`${role}, ${it.member?.place}`, text]),
      ),
      ...versionRows(studies, `campaign ${id}`),
    ),
    heading('Data'),
    credits(cases),
  );
}

export function campaignContents(project: Project, id: number, options: ReportOptions = {}): Contents {
  const { campaign, finished } = project.campaign(id);
  if (!finished)
    throw new InputError(`${campaign.name} is not finished, so it has no table to report. Resume it first.`);
  const unit = options.unit ?? campaign.studies[0].water.unit;
  const studies = membersOf(project, id).map((member) => reported(project, member.id, unit));
  const [result, { lengths }] = [campaignResult(project, id), studies[0]];
  const cases = result.rows.map(({ study }) => studies.find((each) => each.id === study) as Reported);
  const places = [...Map.groupBy(cases, ({ member }) => member?.place).values()].map(highestOf);
  const [compared, isFew] = [comparedBlocks(result, lengths), cases.length <= MOST_FIRST_ROWS];
  const [bases, highest] = [basesOf(result), highestOf(places)];
  const top = highest.result;
  // Page one has room for the highest case where the table is short, or is too long to be there.
  const leading = cases.length <= 2 || !isFew ? highest : undefined;
  const others = places.filter((it) => it !== leading);
  const isScreening = cases.some((each) => each.result.screeningEstimate);
  return {
    name:
      campaign.name === 'Campaign' && places.length <= MOST_MAPS
        ? places.map(({ member }) => member?.place).join(', ')
        : campaign.name,
    basis:
      bases.length === 1
        ? bases[0]
        : `solvers and meshes as tabled${isScreening ? '; heights on generated meshes are screening estimates' : ''}`,
    summary: present<Block>(
      top.levels && {
        kind: 'headline',
        figures: [
          {
            name: 'Highest potential height',
            value: describeHeight({ ...top, isLowerBound: highest.member?.isShortcut }, lengths),
            remark: top.name,
          },
          {
            name: 'Its total level',
            value: `${top.levels.total.toFixed(2)} ${unit}`,
            remark: `above ${top.levels.datum}`,
          },
        ],
      },
      isScreening && SCREENING,
      verdict(studies),
      ...(isFew ? compared.slice(0, leading ? 1 : undefined) : []),
      ...(leading ? placeBlocks(leading, true) : []),
    ),
    sections: present(
      !isFew && section('Heights compared', ...compared),
      others.length > 0 &&
        section(
          `The highest case at each ${leading ? 'other ' : ''}place`,
          ...others.flatMap((it, at) => placeBlocks(it, at < MOST_MAPS)),
        ),
      searchesSection(result, studies),
      section('Assumptions and limits', list(assumptions(cases))),
      provenance(id, studies, cases, places),
    ),
  };
}
