/** Decides what a finished ADCIRC run amounts to, from its status, its log and its outputs together. Exit 0 proves nothing. */

import { join } from 'node:path';
import { extent, HOUR_S } from '../../geo/units.ts';
import { InputError } from '../../io/errors.ts';
import type { Mesh } from '../../mesh/mesh.ts';
import { judgeRun, type RunResult, type Series, type SurgeProblem } from '../model.ts';
import { airSampler, type Forcing } from './forcing.ts';
import { logOf, logTail, SLURM_LOG } from './logs.ts';
import { readMaxele, readStations } from './outputs.ts';
import { SITE_STATIONS } from './patch-deck.ts';
import { STATUS_FILE } from './run-script.ts';

/** A storm that lowers the pressure at the site by less than this leaves too faint a trace to check. */
const FAINTEST_HPA = 0.5;
const HPA_PER_M_OF_WATER = 98.1;

/** The fastest current shows where it began. */
function blowUp(log: string, { ids, open }: Mesh): string {
  const id = Number([...log.matchAll(/SPEEDMAX =\s*\S+ AT NODE\s+(\d+)/g)].at(-1)?.[1]);
  if (open.some((chain) => chain.some((node) => ids[node] === id))) {
    return `ADCIRC blew up on the open boundary, at node ${id}. The storm is too strong there: the mesh should reach further out to sea.`;
  }
  return `ADCIRC blew up${id ? ` near node ${id}` : ''}. A shorter time step in the fort.15 may cure it.`;
}

function faultInLog(folder: string, mesh: Mesh): string | undefined {
  const [log, status] = [
    `${logTail(folder, undefined, 1e7)}${logTail(folder, SLURM_LOG)}`,
    logTail(folder, STATUS_FILE).trim(),
  ];
  if (/Elevation\.gt\.ErrorElev/i.test(log)) return blowUp(log, mesh);
  const error = /^.*\b(ERROR|error):.*$/m.exec(log)?.[0].trim();
  if (error) return `ADCIRC's run stopped: ${error.slice(0, 300)}`;
  if (status === '0') return undefined;
  return status ? `ADCIRC ended with status ${status}.` : 'ADCIRC was stopped before it ended.';
}

/** ADCIRC runs calm, with no complaint, on winds that miss it. So what it felt at the site is set beside what it was sent. */
async function faultInWind(folder: string, forcing: Forcing): Promise<string | undefined> {
  const [pressure, wind] = [await readStations(join(folder, 'fort.71')), await readStations(join(folder, 'fort.72'))];
  const [sample, site] = [
    airSampler(forcing),
    { lon: Float64Array.of(forcing.site.lon), lat: Float64Array.of(forcing.site.lat) },
  ];
  const sent = wind.timesS.map((timeS) => sample(site, timeS));
  const span = (values: number[]): number => extent(values).max - extent(values).min;
  const sentHpa = span(sent.map(({ pressureHpa }) => pressureHpa[0]));
  if (sentHpa < FAINTEST_HPA) return undefined;
  const feltHpa = HPA_PER_M_OF_WATER * span(pressure.records.map(([metres]) => metres));
  if (!(feltHpa > sentHpa / 2))
    return `The storm did not reach ADCIRC: the pressure at the site moved by ${feltHpa.toFixed(1)} hPa, not ${sentHpa.toFixed(1)}.`;
  const along = sent.reduce(
    (sum, air, time) => sum + air.eastMps[0] * wind.records[time][0] + air.northMps[0] * wind.records[time][1],
    0,
  );
  return along < 0 ? 'ADCIRC turned the wind around, as versions 55.00 and 55.01 do with NWS = 13.' : undefined;
}

/** The hydrograph starts at the storm's own time zero. */
export async function judgeFolder(folder: string, problem: SurgeProblem, forcing: Forcing): Promise<RunResult> {
  const failed = (reason: string): RunResult => ({ state: 'failed', reason, log: logOf(folder) });
  const fault = faultInLog(folder, problem.mesh);
  if (fault) return failed(fault);
  try {
    const { timesS, records } = await readStations(join(folder, 'fort.61'));
    const [intervalS, lastS] = [timesS[1] - timesS[0], timesS.at(-1) ?? 0];
    if (!(lastS + 1.01 * intervalS >= forcing.endS))
      return failed(
        `ADCIRC's output stops at hour ${(lastS / HOUR_S).toFixed(1)} of ${(forcing.endS / HOUR_S).toFixed(1)}.`,
      );
    const peakFieldM = await readMaxele(join(folder, 'maxele.63'), problem.mesh.ids);
    if (records.some(([levelM]) => levelM === Infinity))
      return failed('ADCIRC blew up: the level at the site stopped being a number.');
    const windFault = await faultInWind(folder, forcing);
    if (windFault) return failed(windFault);

    // ADCIRC's first record is one interval in.
    const kept = [records[0], ...records].slice(Math.round(forcing.startS / intervalS));
    const seriesAt = (station: number): Series => ({
      intervalS,
      levelM: Float32Array.from(kept, (levels) => levels[station]),
    });
    const stations = forcing.stations?.map((_, at) => seriesAt(SITE_STATIONS + at));
    const result = judgeRun(problem, { peakFieldM, hydrograph: seriesAt(0), stations });
    return result.state === 'failed' ? failed(result.reason) : result;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return failed(`ADCIRC's output is missing or cut short: ${error.message.replace(join(folder, '/'), '')}`);
  }
}
