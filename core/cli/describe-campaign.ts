/** A campaign in words, for a person at a terminal. */

import type { CampaignResult, CampaignRow } from '../schema/campaign.ts';
import { SOLVER_NAMES } from '../schema/models.ts';
import { describeMesh } from '../schema/results.ts';
import { describeTrack } from '../schema/track-inputs.ts';
import { signed } from '../schema/words.ts';
import { bullets, columns } from './terminal.ts';

const figure = (value: number | null | undefined, decimals = 2): string => value?.toFixed(decimals) ?? '–';

function nameOf({ place, climate, search, isShortcut }: CampaignRow): string {
  return [`${place} ${climate}`.trim(), isShortcut ? 'shortcut' : search].filter(Boolean).join(', ');
}

function heights(rows: CampaignRow[]): string[] {
  return columns([
    ['', 'Highest m', 'Mean m', 'Spread m', 'Converged', 'Worst track'],
    ...rows.map((row) => [
      nameOf(row),
      row.state === 'complete' ? figure(row.potentialHeightM) : row.state,
      ...(row.isShortcut
        ? ['', '', '']
        : [
            figure(row.meanM),
            figure(row.spreadM),
            `${row.seeds.filter(({ converged }) => converged).length} of ${row.seeds.length}`,
          ]),
      row.track ? describeTrack(row.track) : '',
    ]),
  ]);
}

function regrets(rows: CampaignRow[]): string[] {
  const most = Math.max(...rows.map(({ regretM }) => regretM.length));
  const marks = [0.4, 0.6, 0.8].map((share) => Math.ceil(share * most));
  return columns([
    ['Mean regret in m, after run', ...marks.map(String), 'At the end'],
    ...rows.map((row) => [
      nameOf(row),
      ...marks.map((run) => figure(row.regretM[Math.min(run, row.regretM.length) - 1], 3)),
      `${figure(row.meanRegretM, 3)} ± ${figure(row.regretErrorM, 3)}`,
    ]),
  ]);
}

function seedsOf({ seeds }: CampaignRow): string[] {
  return columns([
    ['Seed', 'Height m', 'Runs', 'Converged', 'Worst track'],
    ...seeds.map(({ seed, potentialHeightM, simulations, converged, track, state }) => [
      String(seed),
      figure(potentialHeightM),
      String(simulations),
      converged ? 'yes' : 'no',
      track ? describeTrack(track) : state,
    ]),
  ]);
}

export function describeCampaign({ name, rows, changes, notes }: CampaignResult): string[] {
  const ways = new Set(
    rows.map(
      (row) =>
        `the ${SOLVER_NAMES[row.solver]} solver on ${row.mesh.generated ? 'a generated mesh' : describeMesh(row)}`,
    ),
  );
  const tables = [
    heights(rows),
    rows.length === 1 && seedsOf(rows[0]),
    (rows.length === 1 || rows.some(({ search }) => search)) && regrets(rows.filter(({ isShortcut }) => !isShortcut)),
    changes.length > 0 &&
      columns([
        ['Change', 'From m', 'To m', 'By m', 'By %'],
        ...changes.map(({ place, search, from, to, isShortcut, fromM, toM, changeM, changePercent }) => [
          [`${place} ${from} to ${to}`, isShortcut ? 'shortcut' : search].filter(Boolean).join(', '),
          figure(fromM),
          figure(toM),
          signed(changeM, 2),
          signed(changePercent, 1),
        ]),
      ]),
  ];
  const shortcut = rows.some(({ isShortcut }) => isShortcut)
    ? ["A shortcut runs only the first climate's worst track, so its height is a lower bound."]
    : [];
  return [
    `${name}: potential heights above still water, by ${[...ways].join(' and ')}`,
    ...tables.flatMap((table) => (table ? ['', ...table] : [])),
    '',
    ...bullets([...shortcut, ...notes]),
  ];
}
