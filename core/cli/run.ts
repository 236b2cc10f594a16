/** The commands `run`, `resume` and `confirm`. */
import { resolve } from 'node:path';
import { MODEL_NAMES } from '../schema/models.ts';
import { highestRun, searchRuns, surgeOf } from '../schema/results.ts';
import type { Project, StoredStudy } from '../store/project.ts';
import { membersOf } from '../study/campaign-result.ts';
import type { PreparedStudy } from '../study/prepare.ts';
import { addStudy, confirmWithAdcirc, loadStudy, reopenStudy, runStudy } from '../study/runner.ts';
import { campaignIn } from '../study/study-file.ts';
import { campaign, carryOnCampaign } from './campaign.ts';
import { describeResult, describeSetting } from './describe.ts';
import { type StudyOptions, studyFrom } from './options.ts';
import { resumably, type StoredOptions, withProject, withStoredStudy } from './projects.ts';
import { keepGivenCover, printWithReports, type ReportFlags, requireReportable } from './report.ts';
import { say } from './terminal.ts';

async function carryOn(
  project: Project,
  id: number,
  prepared: PreparedStudy,
  options: ReportFlags,
  extra: object = {},
): Promise<void> {
  const subject = { kind: 'study', id } as const;
  keepGivenCover(project, subject, options);
  say(prepared.study.name, ...describeSetting(prepared.setting), '');
  let highest = '';
  const result = await resumably(project, (show, signal) =>
    runStudy(project, id, prepared, {
      threads: options.threads,
      signal,
      onProgress: ({ model, done, expected }) => show(done, expected, MODEL_NAMES[model].runs, highest),
      onDeck: (changes) =>
        say('', `Changes to ${prepared.inputs.fort15?.name}:`, ...changes.map((change) => `  ${change}`)),
      onRuns(runs) {
        const best = highestRun(runs);
        highest = best ? `, highest ${surgeOf(best, prepared.setting).toFixed(2)} m` : '';
      },
    }),
  );
  await printWithReports(
    project,
    subject,
    { ...options, prepared },
    { ...result, ...extra, project: project.path },
    () => [...describeResult(result), `The study and all its runs are in ${resolve(project.path)}`],
  );
  if (result.state === 'failed') process.exitCode = 1;
}

export async function run(name: string | undefined, options: StudyOptions & ReportFlags): Promise<void> {
  if (name && (await campaignIn(name))) return campaign([name], options);
  const study = await studyFrom(name, options);
  requireReportable(options, [study]);
  const prepared = await loadStudy(study);
  await withProject(options.project, prepared.study.name, (project) =>
    carryOn(project, addStudy(project, prepared), prepared, options),
  );
}

const isUnfinished = ({ finished, member }: StoredStudy, project: Project): boolean =>
  !finished || (member !== undefined && !project.campaign(member.campaign).finished);

/** Takes up the newest unfinished study, with the rest of its campaign. Where all are finished, reports the newest again. */
export function resume(options: ReportFlags & { project: string; retry?: boolean }): Promise<void> {
  requireReportable(options);
  const carryOnWith = (project: Project, stored: StoredStudy): Promise<void> => {
    const { id, member } = stored;
    if (isUnfinished(stored, project)) project.claim();
    const ids = member ? membersOf(project, member.campaign).map((each) => each.id) : [id];
    if (options.retry)
      say(`Trying ${ids.reduce((sum, each) => sum + project.retryFailed(each), 0)} failed runs again.`);
    const reused = ids
      .flatMap((each) => searchRuns(project.runs(each)))
      .filter(({ state }) => state !== 'pending').length;
    say(`Found ${reused} finished runs.`);
    return member
      ? carryOnCampaign(project, member.campaign, options, { reused })
      : carryOn(project, id, reopenStudy(project, id), options, { reused });
  };
  return withStoredStudy(options, carryOnWith, isUnfinished);
}

export function confirm(options: ReportFlags & StoredOptions & { adcircRuns?: number }): Promise<void> {
  requireReportable(options);
  return withStoredStudy(options, async (project, { id }) =>
    carryOn(project, id, await confirmWithAdcirc(project, id, options.adcircRuns), options),
  );
}
