/** The one contract between the window and the core. Types only, so that the window may import it. */
import type { BasemapApi } from './basemap.ts';
import type { EnsembleApi } from './ensemble.ts';
import type { ExportsApi } from './exports.ts';
import type { HindcastApi } from './hindcast.ts';
import type { InspectApi } from './inspect.ts';
import type { LevelsApi } from './levels.ts';
import type { MachineApi } from './machine.ts';
import type { MapsApi } from './maps.ts';
import type { ProjectsApi } from './projects.ts';
import type { ReportApi } from './report.ts';
import type { SetupApi } from './setup.ts';
import type { TasksApi } from './tasks.ts';
import type { TrackApi } from './tracks.ts';
import type { WindApi } from './winds.ts';

export type { LonLat } from '../geo/sphere.ts';
export type * from './ensemble.ts';
export type * from './exports.ts';
export type * from './hindcast.ts';
export type * from './inspect.ts';
export type * from './levels.ts';
export type * from './maps.ts';
export type * from './projects.ts';
export type { Activity, Job } from './queue.ts';
export type * from './report.ts';
export type { CoreEvents } from './session.ts';
export type * from './setup.ts';
export type { Task } from './tasks.ts';
export type * from './tracks.ts';
export type * from './winds.ts';

/** Each call rejects with a message for the user. */
export type CoreApi = EnsembleApi &
  ExportsApi &
  ReportApi &
  HindcastApi &
  WindApi &
  TrackApi &
  BasemapApi &
  InspectApi &
  LevelsApi &
  MachineApi &
  MapsApi &
  ProjectsApi &
  SetupApi &
  TasksApi;
