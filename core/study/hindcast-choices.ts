/** The storms that a hindcast could be of. */

import { readTableFile } from '../io/table.ts';
import { describeTime, type HindcastChoices } from '../schema/hindcast.ts';
import { MPS_PER_KNOT, trackLabel } from '../winds/best-track.ts';
import { stormsNear } from '../winds/near.ts';
import { readTrackFile } from '../winds/read.ts';
import { surveyGauges } from './gauge-table.ts';

const NEAR_KM = 300;
/** Gauges are looked around once in each square of this size. */
const SQUARE_DEG = 2;

/** Newest first. The bundled storms have no names, so each is told by the day and the wind with which it passed. */
export async function hindcastChoices(trackFile?: string, gaugesFile?: string): Promise<HindcastChoices> {
  const { places = [], storms: gaugeStorms = [] } = gaugesFile ? surveyGauges(readTableFile(gaugesFile)) : {};
  if (trackFile) {
    const { tracks } = await readTrackFile(trackFile);
    return { storms: tracks.map((track) => ({ id: track.id, label: trackLabel(track) })).reverse(), gaugeStorms };
  }
  const squares = Map.groupBy(places, ({ lon, lat }) => [lon, lat].map((deg) => Math.floor(deg / SQUARE_DEG)).join());
  const passages = [...squares.values()].flatMap(([place]) => stormsNear(place, NEAR_KM));
  const storms = [...Map.groupBy(passages, ({ track }) => track.id)].flatMap(([id, own]) => {
    const windMps = Math.max(...own.map(({ strongest }) => strongest?.vmaxMps ?? 0));
    const { timeMs } = own.reduce((a, b) => (b.distanceKm < a.distanceKm ? b : a)).closest;
    const label = `${describeTime(timeMs).slice(0, 10)} · ${Math.round(windMps)} m/s · ${id}`;
    return windMps > 33 * MPS_PER_KNOT ? { id, label } : [];
  });
  return { storms: storms.sort((a, b) => b.label.localeCompare(a.label)), gaugeStorms };
}
