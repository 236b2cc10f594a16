/** Serves the contract over a message port. The window is not trusted, so everything that it sends is checked. */
import { type ChannelOptions, createBirpc } from 'birpc';
import { z } from 'zod';
import { InputError, messageOf } from '../io/errors.ts';
import { parseStudy, parseWith } from '../schema/study.ts';
import { Project } from '../store/project.ts';
import type { PreparedStudy } from '../study/prepare.ts';
import { addStudy, loadStudy, reopenStudy, runStudy } from '../study/runner.ts';
import type { CoreApi, CoreEvents } from './contract.ts';
import { meshView, runView, summaryOf } from './views.ts';

const idOf = (value: unknown): number => parseWith(z.int().positive(), value, 'The request');

export class CoreServer {
  private readonly path: string;
  private opened?: Project;
  private events?: CoreEvents;
  private running?: { stop: AbortController; ended: Promise<unknown> };

  constructor(projectPath: string) {
    this.path = projectPath;
  }

  /** Events go to the latest channel, so a window that reloads carries on where it was. */
  connect(channel: Pick<ChannelOptions, 'post' | 'on'>): void {
    this.events = createBirpc<CoreEvents, CoreApi>(this.api, { ...channel, eventNames: ['progress', 'runs', 'ended'] });
  }

  async close(): Promise<void> {
    await this.api.stopStudy();
    this.opened?.close();
    this.opened = undefined;
  }

  private get project(): Project {
    this.opened ??= new Project(this.path, { create: true });
    return this.opened;
  }

  private readonly api: CoreApi = {
    project: () => ({
      path: this.path,
      studies: this.project.studies().map((stored) => summaryOf(this.project, stored)),
    }),
    startStudy: async (document) => {
      const prepared = await loadStudy(parseStudy(document, 'The study'));
      this.requireIdle();
      const id = addStudy(this.project, prepared);
      this.launch(id, prepared);
      return id;
    },
    resumeStudy: (id) => {
      this.requireIdle();
      this.launch(id, reopenStudy(this.project, idOf(id)));
    },
    stopStudy: async () => {
      this.running?.stop.abort();
      await this.running?.ended;
    },
    study: (id) => {
      const stored = this.project.study(idOf(id));
      return {
        ...summaryOf(this.project, stored),
        study: stored.study,
        setting: stored.setting,
        runs: this.project.runs(id),
      };
    },
    mesh: (id) => meshView(this.project, idOf(id)),
    run: (id, number) => runView(this.project, idOf(id), idOf(number)),
  };

  private requireIdle(): void {
    if (this.running) throw new InputError('A study is already running. Stop it first.');
  }

  private launch(id: number, prepared: PreparedStudy): void {
    const stop = new AbortController();
    const ended = runStudy(this.project, id, prepared, {
      signal: stop.signal,
      onProgress: ({ done, expected }) => this.events?.progress(id, done, expected),
      onRuns: (runs) => this.events?.runs(id, runs),
    })
      .then(
        () => undefined,
        (error) => (stop.signal.aborted ? undefined : messageOf(error)),
      )
      .then((error) => {
        this.running = undefined;
        this.events?.ended(id, error);
      });
    this.running = { stop, ended };
  }
}
