/** What has been chosen on the Past storms screen. It outlives the screen. */
import { create } from 'zustand';
import type { LonLat } from '../../core/api/contract.ts';
import { lonNear } from '../../core/figures/geo.ts';
import { type TrackFileSummary, USUAL_RADIUS_KM } from '../../core/schema/past-storms.ts';

export interface PastState {
  lon?: number;
  lat?: number;
  radiusKm?: number;
  /** Where the map returns to. A click on the map moves the site, but not the map. */
  centre?: LonLat;
  /** The site of the study that was on show when the screen was last opened. */
  studySite?: string;
  /** In place of the bundled tracks. */
  file?: { path: string; summary: TrackFileSummary };
  chosenId?: string;
  dialog?: 'file' | 'extract';
}

export const usePast = create<PastState>(() => ({ radiusKm: USUAL_RADIUS_KM }));

export function placeSite({ lon, lat }: LonLat, isCentred = false): void {
  const site = { lon: Number(lonNear(lon, 0).toFixed(3)), lat: Number(lat.toFixed(3)) };
  // A click on a copy of the world beyond 180° brings the map back to the site.
  usePast.setState({ ...site, ...((isCentred || Math.abs(lon) > 180) && { centre: site }) });
}

export function showFile(path: string, summary: TrackFileSummary): void {
  usePast.setState({ file: { path, summary }, chosenId: undefined, dialog: 'file' });
  if (usePast.getState().lon === undefined) placeSite(summary.strongestAt, true);
}
