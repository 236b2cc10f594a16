/** Serves the contract over a message port. */
import { type ChannelOptions, createBirpc } from 'birpc';
import { basemapHandlers } from './basemap.ts';
import type { CoreApi, CoreEvents } from './contract.ts';
import { ensembleHandlers } from './ensemble.ts';
import { exportHandlers } from './exports.ts';
import { hindcastHandlers } from './hindcast.ts';
import { inspectHandlers } from './inspect.ts';
import { levelHandlers } from './levels.ts';
import { machineHandlers } from './machine.ts';
import { mapHandlers } from './maps.ts';
import { projectHandlers } from './projects.ts';
import { reportHandlers } from './report.ts';
import { Session } from './session.ts';
import { setupHandlers } from './setup.ts';
import { taskHandlers } from './tasks.ts';
import { trackHandlers } from './tracks.ts';
import { windHandlers } from './winds.ts';

export class CoreServer {
  private readonly session: Session;
  private readonly api: CoreApi;

  constructor(projectPath: string) {
    const session = new Session(projectPath);
    this.session = session;
    this.api = {
      ...taskHandlers(session),
      ...basemapHandlers(),
      ...inspectHandlers(session),
      ...levelHandlers(session),
      ...machineHandlers(),
      ...mapHandlers(session),
      ...projectHandlers(session),
      ...setupHandlers(session),
      ...ensembleHandlers(session),
      ...hindcastHandlers(session),
      ...reportHandlers(session),
      ...exportHandlers(session),
      ...windHandlers(session),
      ...trackHandlers(session),
    };
  }

  /** Events go to the latest channel, so a window that reloads carries on where it was. */
  connect(channel: Pick<ChannelOptions, 'post' | 'on'>): void {
    this.session.events = createBirpc<CoreEvents, CoreApi>(this.api, {
      ...channel,
      eventNames: ['activity', 'progress', 'runs', 'ended'],
    });
  }

  close(): Promise<void> {
    return this.session.close();
  }
}
