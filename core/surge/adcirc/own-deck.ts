/** A fort.15 for a mesh that came without one. It is then given its storm just as a user's would be. */
import type { InputFile } from '../../io/files.ts';
import { checkMesh } from '../../mesh/check.ts';
import type { SurgeProblem } from '../model.ts';

/** Steps that divide a minute, and so every interval of the run. Above the longest, drying sets ADCIRC's limit. */
const STEPS_S = [15, 12, 10, 6, 5, 4, 3, 2, 1, 0.5, 0.25, 0.1, 0.05];
/** Of the shortest step that gravity waves allow an explicit scheme. */
const COURANT_NUMBER = 0.7;

export function ownFort15({ mesh, physics, siteNode }: SurgeProblem): InputFile {
  const stableS = COURANT_NUMBER * checkMesh(mesh).stableStepS.min;
  const { coefficient, hybrid } = physics.friction;
  const off = '0 0 0 0';
  const entries: [string, string | number][] = [
    ['RUNDES', 'Highwater'],
    ['RUNID', 'storm'],
    ...Object.entries({
      NFOVER: 1,
      NABOUT: 1,
      NSCREEN: 100,
      IHOT: 0,
      ICS: 2,
      IM: 511113,
      NOLIBF: hybrid ? 2 : 1,
      NOLIFA: 2,
      NOLICA: 1,
      NOLICAT: 1,
    }),
    ...Object.entries({ NWP: 0, NCOR: 1, NTIP: 0, NWS: 0, NRAMP: 1, G: 9.81, TAU0: 0.005 }),
    ['DT', STEPS_S.find((stepS) => stepS <= stableS) ?? stableS.toPrecision(2)],
    ...Object.entries({ STATIM: 0, REFTIM: 0, RNDAY: 1, DRAMP: 1, 'A00 B00 C00': '0.5 0.5 0', H0: '0.05 0 0 0.05' }),
    ['SLAM0 SFEA0', `${mesh.lon[siteNode].toFixed(4)} ${mesh.lat[siteNode].toFixed(4)}`],
    ['CF', [coefficient, ...(hybrid ? [hybrid.breakM, hybrid.theta, hybrid.gamma.toFixed(6)] : [])].join(' ')],
    ...Object.entries({ ESLM: -0.2, CORI: 0, NTIF: 0, NBFR: 0, ANGINN: 110 }),
    ...Object.entries({ NOUTE: off, NSTAE: 0, NOUTV: off, NSTAV: 0, NOUTGE: off, NOUTGV: off }),
    ...Object.entries({ NFREQ: 0, THAS: off, NHASE: off, NHSTAR: '0 0', ITITER: '1 0 1e-7 25' }),
  ];
  const lines = entries.map(([name, value]) => `${String(value).padEnd(32)} ! ${name}\n`);
  return { name: "Highwater's fort.15", bytes: Buffer.from(lines.join('')) };
}
