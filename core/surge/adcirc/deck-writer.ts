/** Lays out a folder in which ADCIRC can run one storm. */
import { createHash } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { distanceM, type LonLat } from '../../geo/sphere.ts';
import { extent } from '../../geo/units.ts';
import { InputError } from '../../io/errors.ts';
import { type InputFile, refusal } from '../../io/files.ts';
import { boundaryKind } from '../../mesh/boundary-types.ts';
import { meanOver } from '../../mesh/geometry.ts';
import { nodeAt } from '../../mesh/mesh.ts';
import type { Settings } from '../../schema/settings.ts';
import type { Storm } from '../../storm/storm.ts';
import { type SurgeProblem, valueAt } from '../model.ts';
import { packStorms } from '../wind.ts';
import { requireContained } from './contained.ts';
import { type Forcing, windIntervalS } from './forcing.ts';
import { type Fort15, readFort15 } from './fort15.ts';
import { withInitialLevel } from './initial-level.ts';
import { writeNws12 } from './nws12.ts';
import { writeNws13 } from './nws13.ts';
import { ownFort15 } from './own-deck.ts';
import { type DeckRun, keepsRamp, type PatchedDeck, patchDeck, requireRunnable } from './patch-deck.ts';
import { RUN_SCRIPT, runScript } from './run-script.ts';

export interface DeckFiles {
  fort14: InputFile;
  fort15?: InputFile;
  fort13?: InputFile;
}

const STATION_INTERVAL_S = 300;

/** ADCIRC refuses a station on the mesh's very edge, so it goes a thousandth of the way into the node's deepest element. */
function stationAt({ mesh }: SurgeProblem, node: number): LonLat {
  let deepest = -1;
  for (let at = mesh.triangles.indexOf(node); at >= 0; at = mesh.triangles.indexOf(node, at + 1)) {
    const triangle = Math.floor(at / 3);
    if (deepest < 0 || meanOver(mesh, triangle, mesh.depthM) > meanOver(mesh, deepest, mesh.depthM)) deepest = triangle;
  }
  const toward = (values: Float64Array): number =>
    values[node] + 1e-3 * (meanOver(mesh, deepest, values) - values[node]);
  return { lon: toward(mesh.lon), lat: toward(mesh.lat) };
}

export class DeckWriter {
  readonly deck: Fort15;
  readonly problem: SurgeProblem;
  private readonly files: DeckFiles;
  private readonly settings: Settings;
  private readonly nws: 12 | 13;
  private readonly run: Pick<DeckRun, 'station' | 'stationIntervalS' | 'stillWaterM'>;
  private readonly place: Pick<Forcing, 'site' | 'meshLon' | 'meshReachM'>;

  constructor(problem: SurgeProblem, files: DeckFiles, settings: Settings, nws: 12 | 13) {
    if (
      !files.fort15 &&
      problem.mesh.boundaries.some(({ type }) => ['given flow', 'radiation'].includes(boundaryKind(type) as string))
    ) {
      throw new InputError(
        `${files.fort14.name} has boundaries whose flow only its own fort.15 can give, so ADCIRC needs that too.`,
      );
    }
    if (problem.mesh.notes.length > 0)
      throw new InputError(`${files.fort14.name} ends before its boundaries, and ADCIRC needs them.`);
    this.problem = problem;
    this.settings = settings;
    this.nws = nws;
    this.deck = readFort15(files.fort15 ?? ownFort15(problem), problem.mesh);
    requireRunnable(this.deck);
    requireContained(this.deck);

    const { mesh, siteNode, physics } = problem;
    const levelM = (this.deck.hasTides ? physics.beforeTideM : undefined) ?? physics.stillWaterM;
    const raised = withInitialLevel(mesh, this.deck.attributes, files.fort13, levelM);
    this.files = { ...files, fort13: raised ?? files.fort13 };
    this.run = {
      station: stationAt(problem, siteNode),
      stationIntervalS: STATION_INTERVAL_S,
      stillWaterM: raised && valueAt(levelM, siteNode),
    };
    const site = nodeAt(mesh, siteNode);
    const meshReachM = extent(mesh.lon.map((_, node) => distanceM(nodeAt(mesh, node), site))).max;
    this.place = { site, meshLon: extent(mesh.lon), meshReachM };
  }

  forcingFor(storm: Storm, startS: number, durationS = this.problem.durationS): Forcing {
    const rampS = keepsRamp(this.deck) ? this.problem.physics.rampS : 0;
    return { storm, startS, rampS, endS: startS + durationS, intervalS: windIntervalS(storm), ...this.place };
  }

  patched({ endS, intervalS, stations }: Forcing): PatchedDeck {
    const gauges = stations?.map((node) => stationAt(this.problem, node));
    return patchDeck(this.deck, this.problem.physics, { nws: this.nws, endS, intervalS, gauges, ...this.run });
  }

  /** A name that changes with every input of the run, so that no folder is ever taken for another storm's. */
  keyOf(forcing: Forcing): string {
    const { frames, profiles } = packStorms([forcing.storm]);
    const hash = createHash('sha256')
      .update(this.patched(forcing).text)
      .update(JSON.stringify([forcing.startS, this.settings.slurm.host]));
    for (const bytes of [this.files.fort14.bytes, this.files.fort13?.bytes ?? '', frames, profiles]) hash.update(bytes);
    return hash.digest('hex').slice(0, 16);
  }

  /** The most that a run's folder will hold, with the copies of the mesh that adcprep makes. */
  get bytesNeeded(): number {
    return 200e6 + 6 * (this.files.fort14.bytes.length + (this.files.fort13?.bytes.length ?? 0));
  }

  async write(folder: string, forcing: Forcing): Promise<void> {
    const { fort14, fort13 } = this.files;
    try {
      mkdirSync(folder, { recursive: true });
      // The winds go first, so that a disk which they fill leaves no deck that could start.
      await (this.nws === 13 ? writeNws13 : writeNws12)(folder, forcing);
      writeFileSync(join(folder, 'fort.14'), fort14.bytes);
      if (fort13) writeFileSync(join(folder, 'fort.13'), fort13.bytes);
      writeFileSync(join(folder, 'fort.15'), this.patched(forcing).text);
      writeFileSync(join(folder, RUN_SCRIPT), runScript(this.settings), { mode: 0o755 });
    } catch (error) {
      throw error instanceof InputError ? error : refusal(folder, 'written', error);
    }
  }
}
