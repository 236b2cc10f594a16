/** Shows that ADCIRC works as it is set up, by blowing a storm's wind along a small closed bay. */
import { mkdtempSync, rmSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { HOUR_S } from '../../geo/units.ts';
import { onFile } from '../../io/files.ts';
import { writeFort14 } from '../../mesh/fort14.ts';
import type { Mesh } from '../../mesh/mesh.ts';
import { traceBoundaries } from '../../mesh/topology.ts';
import type { AdcircCheck } from '../../schema/adcirc-check.ts';
import type { Settings } from '../../schema/settings.ts';
import { cle15 } from '../../storm/cle15.ts';
import type { Storm } from '../../storm/storm.ts';
import { stormAlong } from '../../storm/track.ts';
import { surfaceVortex } from '../../storm/vortex.ts';
import { BuiltinModel } from '../builtin/model.ts';
import type { SurgeProblem } from '../model.ts';
import type { DeckFiles } from './deck-writer.ts';
import { chooseForcing, findInstallation } from './installation.ts';
import { AdcircModel } from './model.ts';

const SIDE = 15;
const SOUTH_SHORE = SIDE >> 1;

/** 28 km square and 6 m deep, with its south-west corner at 25°N 60°W. */
function bay(): Mesh {
  const nodes = Float64Array.from({ length: SIDE * SIDE }, (_, node) => node);
  const cells = [...nodes].filter((node) => node % SIDE < SIDE - 1 && node < SIDE * (SIDE - 1));
  const mesh: Mesh = {
    title: 'A closed bay',
    ids: Int32Array.from(nodes, (node) => node + 1),
    lon: nodes.map((node) => -60 + 0.02 * (node % SIDE)),
    lat: nodes.map((node) => 25 + 0.018 * Math.floor(node / SIDE)),
    depthM: nodes.map(() => 6),
    triangles: Int32Array.from(
      cells.flatMap((node) => [node, node + 1, node + SIDE + 1, node, node + SIDE + 1, node + SIDE]),
    ),
    open: [],
    boundaries: [],
    notes: [],
  };
  return { ...mesh, ...traceBoundaries(mesh, () => false) };
}

/** The site is the middle of the north shore. */
export function testCase(): { problem: SurgeProblem; files: DeckFiles; storm: Storm } {
  const [mesh, durationS] = [bay(), 6 * HOUR_S];
  const physics = {
    drag: 'garratt',
    dragLimit: 0.0025,
    airDensityKgM3: 1.293,
    friction: { coefficient: 0.0025 },
    stillWaterM: 0,
    inverseBarometer: false,
    rampS: 3 * HOUR_S,
  } as const;
  const problem: SurgeProblem = { mesh, physics, durationS, siteNode: SIDE * SIDE - 1 - SOUTH_SHORE };
  // An eye that passes to the west blows northward over the bay.
  const vortex = surfaceVortex(cle15(60, 1.2e6, 25), {
    windReduction: 0.8,
    inflow: false,
    pressure: 'isothermal',
    ambientPa: 101_300,
  });
  const storm = stormAlong(
    vortex,
    { aim: { lon: -60.4, lat: 25.12 }, impactS: 5 * HOUR_S, durationS, forwardMotion: false },
    { bearingDeg: 0, offsetDeg: 0, speedMps: 3 },
  );
  return { problem, storm, files: { fort14: { name: 'fort.14', bytes: Buffer.from(writeFort14(mesh)) } } };
}

export async function checkAdcirc(settings: Settings, signal?: AbortSignal): Promise<AdcircCheck> {
  const installation = await findInstallation(settings);
  const { problem, files, storm } = testCase();
  // Slurm's nodes cannot see this machine's temporary folder.
  const parent = settings.adcirc.workFolder ?? (settings.slurm.enabled ? homedir() : tmpdir());
  const workFolder = onFile(parent, 'written', () => mkdtempSync(join(parent, 'highwater-check-')));
  const guide = new BuiltinModel(problem);
  try {
    const [result] = await (await AdcircModel.open(problem, files, { settings, workFolder, guide: () => guide })).run(
      [storm],
      { signal },
    );
    const [expected] = await guide.run([storm]);
    const found = {
      ...installation,
      nws: chooseForcing(settings, installation, problem.physics.airDensityKgM3),
      builtinM: expected.state === 'complete' ? expected.peakM : Number.NaN,
    };
    if (result.state !== 'complete')
      return {
        ...found,
        passed: false,
        verdict: result.state === 'failed' ? result.reason : 'The bay was dry.',
        log: result.state === 'failed' ? result.log : undefined,
      };
    const [downwindM, upwindM] = [result.peakM, result.peakFieldM[SOUTH_SHORE]];
    const passed = downwindM > 2 * upwindM && Math.abs(downwindM / found.builtinM - 1) < 0.1;
    const rise = `The water rose ${downwindM.toFixed(2)} m on the downwind shore (built-in solver: ${found.builtinM.toFixed(2)} m) and ${upwindM.toFixed(2)} m on the upwind one`;
    return { ...found, passed, verdict: `${rise}, ${passed ? 'as it should' : 'which is wrong'}.` };
  } finally {
    rmSync(workFolder, { recursive: true, force: true });
  }
}
