/** What the handlers of every feature share: the open project, its queue, and the way to tell the window. */
import { existsSync } from 'node:fs';
import { identityOf } from '../io/spared.ts';
import type { Progress } from '../schema/progress.ts';
import type { Run } from '../schema/results.ts';
import { Project } from '../store/project.ts';
import { readSettings } from '../store/settings-file.ts';
import { runCampaign } from '../study/campaign.ts';
import type { PreparedStudy } from '../study/prepare.ts';
import { reopenStudy, runStudy } from '../study/runner.ts';
import { closeProject, workFolderFor } from '../study/work-folder.ts';
import { LEAVE_RUNNING } from '../surge/model.ts';
import { type Activity, type Job, Queue } from './queue.ts';

export interface CoreEvents {
  activity(activity: Activity): void;
  /** A campaign's is in runs, over all its studies. */
  progress(job: Job, progress: Progress): void;
  /** Those that were added or have ended since the last time. */
  runs(id: number, changed: Run[]): void;
  /** The job finished or was stopped, or could not go on for the reason given. */
  ended(job: Job, error?: string): void;
}

/** Runs end in bursts, and the window hears of each burst once. */
const RUNS_DELAY_MS = 40;

/** The window shows a project as only it changes it, so it takes any that can be changed for its own. */
function openProject(path: string, create: boolean): Project {
  const project = new Project(path, { create });
  try {
    if (!project.isReadOnly) project.claim();
    for (const { id } of project.studies()) project.runs(id);
    return project;
  } catch (error) {
    project.close();
    throw error;
  }
}

export class Session {
  events?: CoreEvents;
  readonly queue = new Queue({
    run: (job, signal) => this.run(job, signal),
    onEnded: (job, error) => this.events?.ended(job, error),
    onChange: (activity) => this.events?.activity(activity),
  });
  private path: string;
  private opened?: Project;
  private closing = new AbortController();
  /** Setting up a large mesh takes seconds, so the studies last used are kept ready. */
  private ready = new Map<number, PreparedStudy>();

  constructor(path: string) {
    this.path = path;
  }

  get project(): Project {
    return this.opened ?? this.adopt(openProject(this.path, !existsSync(this.path)));
  }

  /** For work outside the queue, which must not outlive the project. */
  get untilClosed(): AbortSignal {
    return this.closing.signal;
  }

  /** Undefined for every core. */
  get threads(): number | undefined {
    return readSettings().builtin.threads;
  }

  /** The project that was open stays so, unless the new one opens. */
  async open(path: string, create: boolean): Promise<void> {
    if (this.opened && identityOf(path) === identityOf(this.path)) return;
    const project = openProject(path, create);
    await this.close();
    this.adopt(project);
  }

  /** Jobs on a cluster are left running, to be collected when the project is next opened. */
  async close(): Promise<void> {
    this.closing.abort();
    this.closing = new AbortController();
    await this.queue.clear(LEAVE_RUNNING);
    if (this.opened) closeProject(this.opened);
    this.opened = undefined;
    this.ready = new Map();
  }

  /** With `latest`, that takes the place of what was kept. */
  prepared(id: number, latest?: PreparedStudy): PreparedStudy {
    const prepared = latest ?? this.ready.get(id) ?? reopenStudy(this.project, id);
    this.ready.delete(id);
    this.ready = new Map([...this.ready, [id, prepared] as const].slice(-3));
    return prepared;
  }

  forget(id: number): void {
    this.ready.delete(id);
  }

  private adopt(project: Project): Project {
    this.opened = project;
    this.path = project.path;
    if (existsSync(workFolderFor(project.path)) && readSettings().slurm.enabled) {
      for (const id of project.awaitingAdcirc()) {
        const { member } = project.study(id);
        this.queue.add(member ? { kind: 'campaign', id: member.campaign } : { kind: 'study', id });
      }
    }
    return project;
  }

  private async run(job: Job, signal: AbortSignal): Promise<unknown> {
    const { project, threads } = this;
    const onProgress = (progress: Progress): void => this.events?.progress(job, progress);
    if (job.kind === 'campaign')
      return runCampaign(project, job.id, {
        threads,
        signal,
        onProgress: (done, expected) => onProgress({ model: 'builtin', done, expected }),
      });

    let [told, latest, timer]: [Run[], Run[], NodeJS.Timeout?] = [[], []];
    const tell = (): void => {
      const changed = latest.filter((run, at) => run !== told[at]);
      clearTimeout(timer);
      [told, timer] = [latest, undefined];
      if (changed.length > 0) this.events?.runs(job.id, changed);
    };
    const onRuns = (runs: Run[]): void => {
      latest = runs;
      timer ??= setTimeout(tell, RUNS_DELAY_MS);
    };
    return runStudy(project, job.id, this.prepared(job.id), { threads, signal, onProgress, onRuns }).finally(tell);
  }
}
