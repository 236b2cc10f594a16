/** The commands `repeat`, `compare` and `campaign`. */
import { mkdirSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { InputError } from '../io/errors.ts';
import { onFile, writeWhole } from '../io/files.ts';
import { inParallel } from '../io/parallel.ts';
import { formatTable } from '../io/table.ts';
import { type CampaignResult, parseCampaign } from '../schema/campaign.ts';
import { comparisonOf, repeatOf, USUAL_SEEDS } from '../schema/campaign-kinds.ts';
import { fileStem } from '../schema/exports.ts';
import { PRESET_NAMES } from '../schema/presets.ts';
import type { Study } from '../schema/study.ts';
import type { Project } from '../store/project.ts';
import { addCampaign, loadCampaign, runCampaign } from '../study/campaign.ts';
import { campaignIn } from '../study/study-file.ts';
import { describeCampaign } from './describe-campaign.ts';
import { writeSnapshot } from './fields.ts';
import { given } from './given.ts';
import { type StudyOptions, studyFrom, withOptions } from './options.ts';
import { resumably, withProject } from './projects.ts';
import { keepGivenCover, printWithReports, type ReportFlags, requireReportable } from './report.ts';
import { hasStorm } from './storm-options.ts';

interface Outputs extends ReportFlags {
  curves?: string;
  snapshots?: string;
}

interface CampaignOptions extends StudyOptions, Outputs {
  seeds?: number;
}

function curvesTable({ rows }: CampaignResult): string {
  return formatTable(
    ['place', 'climate', 'search', 'seed', 'run', 'best_so_far_m', 'regret_m'],
    rows
      .filter(({ isShortcut }) => !isShortcut)
      .flatMap(({ place, climate, search, seeds }) =>
        seeds.flatMap(({ seed, bestSoFarM, regretM }) =>
          bestSoFarM.map((bestM, run) => [place, climate, search, seed, run + 1, bestM ?? '', regretM[run] ?? '']),
        ),
      ),
  );
}

export async function carryOnCampaign(
  project: Project,
  id: number,
  options: Outputs,
  extra: object = {},
): Promise<void> {
  const { threads, curves, snapshots } = options;
  const subject = { kind: 'campaign', id } as const;
  keepGivenCover(project, subject, options);
  const result = await resumably(project, async (show, signal) => {
    const found = await runCampaign(project, id, {
      threads,
      signal,
      onProgress: (done, expected) => show(done, expected, 'runs'),
    });
    if (curves) writeWhole(curves, curvesTable(found));
    const pictured = found.rows.flatMap(({ seeds }) => seeds).filter(({ run }) => snapshots && run);
    await inParallel(pictured, 2, signal, ({ study }) => {
      const path = join(snapshots as string, `${study}-${fileStem(project.study(study).study.name)}.csv`);
      return writeSnapshot(project, study, undefined, path, { threads, signal });
    });
    return found;
  });
  await printWithReports(project, subject, options, { ...result, ...extra, project: project.path }, () => [
    ...describeCampaign(result),
    `The studies and all their runs are in ${resolve(project.path)}`,
  ]);
  if (result.rows.some(({ state }) => state === 'failed')) process.exitCode = 1;
}

async function start(document: object, options: CampaignOptions): Promise<void> {
  const campaign = parseCampaign(document, 'The campaign');
  requireReportable(options, campaign.studies);
  const loaded = await loadCampaign(campaign);
  for (const folder of [options.snapshots, options.curves && dirname(options.curves)])
    if (folder) onFile(folder, 'created', () => mkdirSync(folder, { recursive: true }));
  await withProject(options.project, campaign.name, (project) =>
    carryOnCampaign(project, addCampaign(project, campaign, loaded), options),
  );
}

export async function repeat(name: string | undefined, options: CampaignOptions): Promise<void> {
  const study = await studyFrom(name, options);
  await start(repeatOf(study, options.seeds), options);
}

export async function compare(
  name: string | undefined,
  options: CampaignOptions & { strategies?: string[]; noiseFree?: boolean },
): Promise<void> {
  const study = await studyFrom(name, options);
  await start(comparisonOf(study, options), options);
}

export async function campaign(
  names: string[],
  options: CampaignOptions & { climates?: string[]; shortcut?: boolean },
): Promise<void> {
  const filed = names.length === 1 ? await campaignIn(names[0]) : undefined;
  const studies: Study[] = [];
  for (const study of filed?.studies ?? []) studies.push(await withOptions(study, options, names[0]));
  if (!filed)
    for (const name of names.length > 0 ? names : options.site ? [undefined] : PRESET_NAMES)
      studies.push(await studyFrom(name, options));
  const shared = Object.keys(studies[0].climates ?? {}).filter((climate) =>
    studies.every(({ climates = {} }) => climate in climates),
  );
  const hasOwnStorm = hasStorm(options);
  const usual = filed ?? {
    seeds: USUAL_SEEDS.cities,
    climates: shared.length > 0 && !hasOwnStorm ? shared : undefined,
  };
  const document = {
    ...usual,
    studies,
    ...given({ seeds: options.seeds, climates: options.climates, shortcut: options.shortcut }),
  };
  if (hasOwnStorm && document.climates)
    throw new InputError("Each climate has its own storm, so give no other beside the campaign's climates.");
  await start(document, options);
}
