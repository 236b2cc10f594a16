/** Projects, their studies and campaigns, and the queue that runs them. */
import { existsSync } from 'node:fs';
import { z } from 'zod';
import { InputError } from '../io/errors.ts';
import type { Analyses } from '../schema/analyses.ts';
import { type CampaignInput, type CampaignResult, type Member, parseCampaign } from '../schema/campaign.ts';
import type { Run, Setting, StudyResult } from '../schema/results.ts';
import { parseStudy, type Study, type StudyInput } from '../schema/study.ts';
import type { Project, StoredStudy } from '../store/project.ts';
import { addCampaign, loadCampaign } from '../study/campaign.ts';
import { campaignResult } from '../study/campaign-result.ts';
import { exportDeck } from '../study/export-deck.ts';
import { studyResult } from '../study/result.ts';
import { addStudy, confirmWithAdcirc, loadStudy } from '../study/runner.ts';
import type { Activity, Job } from './queue.ts';
import { checked, idOf, pathOf } from './requests.ts';
import type { Session } from './session.ts';

export interface StudySummary {
  id: number;
  name: string;
  created: string;
  member?: Member;
  /** Absent until the study is finished. */
  result?: StudyResult;
}

export interface StudyView extends StudySummary {
  study: Study;
  setting: Setting;
  runs: Run[];
  analyses: Analyses;
}

export interface ProjectView {
  path: string;
  /** Oldest first. */
  studies: StudySummary[];
  campaigns: { id: number; name: string; finished: boolean }[];
  activity: Activity;
}

export interface ProjectsApi {
  project(): ProjectView;
  openProject(path: string): Promise<void>;
  /** Refuses a path that is taken. */
  newProject(path: string): Promise<void>;
  /** Also while a study runs. */
  saveCopy(path: string): void;
  study(id: number): StudyView;
  /** Of the studies that have finished. */
  campaign(id: number): CampaignResult;
  /** Each returns its id, once it is set up and in the queue. */
  startStudy(study: StudyInput): Promise<number>;
  startCampaign(campaign: CampaignInput): Promise<number>;
  /** Puts a job that was stopped back in the queue. */
  enqueue(job: Job): void;
  /** Each returns once the job has stopped. Its finished runs are kept. */
  setPaused(isPaused: boolean): Promise<void>;
  cancel(job: Job): Promise<void>;
  /** Runs a study's failed runs again. */
  retryStudy(id: number): void;
  confirmStudy(id: number): Promise<void>;
  /** With all its runs, and for a campaign all its studies. */
  remove(job: Job): Promise<void>;
  /** Writes a run as an ADCIRC deck in a new or empty folder. */
  exportDeck(id: number, number: number, folder: string): Promise<void>;
}

const jobSchema = z.object({ kind: z.enum(['study', 'campaign']), id: z.int().positive() });

function summaryOf(project: Project, stored: StoredStudy): StudySummary {
  const { id, study, created, finished, member } = stored;
  return {
    id,
    name: study.name,
    created,
    member,
    result: finished ? studyResult(stored, project.runs(id)) : undefined,
  };
}

export function projectHandlers(session: Session): ProjectsApi {
  const { queue } = session;
  const jobOf = (value: unknown): Job => {
    const job = checked(jobSchema, value);
    session.project[job.kind](job.id);
    return job;
  };
  const idleStudy = (id: unknown): Job => {
    const job = jobOf({ kind: 'study', id });
    const campaign = session.project.study(job.id).member?.campaign;
    if (queue.has(job) || (campaign && queue.has({ kind: 'campaign', id: campaign })))
      throw new InputError('The study is running, or waiting to. Cancel that first.');
    return job;
  };
  return {
    project() {
      const { project } = session;
      return {
        path: project.path,
        studies: project.studies().map((stored) => summaryOf(project, stored)),
        campaigns: project.campaigns().map(({ id, campaign, finished }) => ({ id, name: campaign.name, finished })),
        activity: queue.activity,
      };
    },
    openProject: (path) => session.open(pathOf(path), false),
    newProject(path) {
      if (existsSync(pathOf(path)))
        throw new InputError(`${path} exists already. Choose another name for the new project.`);
      return session.open(path, true);
    },
    saveCopy: (path) => session.project.saveCopy(pathOf(path)),
    study(id) {
      const { project } = session;
      const stored = project.study(idOf(id));
      return {
        ...summaryOf(project, stored),
        study: stored.study,
        setting: stored.setting,
        runs: project.runs(id),
        analyses: project.analyses(id),
      };
    },
    campaign: (id) => campaignResult(session.project, idOf(id)),
    async startStudy(document) {
      const study = parseStudy(document, 'The study');
      session.project.claim();
      const prepared = await loadStudy(study);
      const id = addStudy(session.project, prepared);
      session.prepared(id, prepared);
      queue.add({ kind: 'study', id });
      return id;
    },
    async startCampaign(document) {
      const campaign = parseCampaign(document, 'The campaign');
      session.project.claim();
      const loaded = await loadCampaign(campaign);
      const id = addCampaign(session.project, campaign, loaded);
      queue.add({ kind: 'campaign', id });
      return id;
    },
    enqueue: (job) => queue.add(jobOf(job)),
    setPaused: (isPaused) => queue.setPaused(checked(z.boolean(), isPaused)),
    cancel: (job) => queue.cancel(jobOf(job)),
    retryStudy(id) {
      const job = idleStudy(id);
      session.project.retryFailed(id);
      queue.add(job);
    },
    async confirmStudy(id) {
      const job = idleStudy(id);
      session.prepared(id, await confirmWithAdcirc(session.project, id));
      queue.add(job);
    },
    async remove(value) {
      const job = jobOf(value);
      if (job.kind === 'study' && session.project.study(job.id).member)
        throw new InputError('The study is part of a campaign, which can only be deleted whole.');
      await queue.cancel(job);
      for (const id of session.project.remove(job.kind, job.id)) session.forget(id);
    },
    async exportDeck(id, number, folder) {
      await exportDeck(session.project, idOf(id), idOf(number), pathOf(folder));
    },
  };
}
