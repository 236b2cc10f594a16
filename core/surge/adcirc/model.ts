/** The engineer's own ADCIRC as a SurgeModel. */
import { existsSync, mkdirSync, readdirSync, rmdirSync, rmSync, statfsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { DAY_S, HOUR_S } from '../../geo/units.ts';
import { InputError } from '../../io/errors.ts';
import { onFile } from '../../io/files.ts';
import { inParallel } from '../../io/parallel.ts';
import type { Settings } from '../../schema/settings.ts';
import { argMax } from '../../stats/summary.ts';
import { PROFILE_RADII_M, type Storm } from '../../storm/storm.ts';
import {
  type RunOptions,
  type RunResult,
  type Series,
  type SurgeModel,
  type SurgeProblem,
  timeOfPeakS,
} from '../model.ts';
import { type DeckFiles, DeckWriter } from './deck-writer.ts';
import type { Forcing } from './forcing.ts';
import { chooseForcing, findInstallation } from './installation.ts';
import { judgeFolder } from './judge.ts';
import { type Launcher, watch } from './launcher.ts';
import { localLauncher } from './local-launcher.ts';
import { logOf } from './logs.ts';
import { spinUpS } from './patch-deck.ts';
import { slurmLauncher } from './slurm-launcher.ts';

export interface AdcircOptions {
  settings: Settings;
  /** Holds a folder for each run under way, and is removed when there are none. */
  workFolder: string;
  threads?: number;
  /** A cheap model of the same problem. With tides, it says when each storm will peak. */
  guide(): SurgeModel;
}

/** A lunar day holds the higher of the two daily high waters. */
const TIDAL_DAY_S = 24.84 * HOUR_S;

function calm({ frames: [frame], ...storm }: Storm): Storm {
  const zero = PROFILE_RADII_M.map(() => 0);
  return {
    ...storm,
    frames: [
      { ...frame, speedMps: 0, profile: { windMps: zero, inflowDeg: zero, deficitPa: zero, backgroundShare: zero } },
    ],
  };
}

export class AdcircModel implements SurgeModel {
  readonly writer: DeckWriter;
  readonly version: string;
  private readonly options: AdcircOptions;
  private readonly launcher: Launcher;
  private tide?: Series;

  private constructor(writer: DeckWriter, version: string, options: AdcircOptions) {
    const { settings, threads = availableParallelism() } = options;
    this.writer = writer;
    this.version = version;
    this.options = options;
    this.launcher = settings.slurm.enabled ? slurmLauncher(settings) : localLauncher(settings, threads);
  }

  /** Refuses at once if ADCIRC cannot be found, or cannot run this deck. */
  static async open(problem: SurgeProblem, files: DeckFiles, options: AdcircOptions): Promise<AdcircModel> {
    const installation = await findInstallation(options.settings);
    const nws = chooseForcing(options.settings, installation, problem.physics.airDensityKgM3);
    const writer = new DeckWriter(problem, files, options.settings, nws);
    if (writer.deck.hasTides && problem.coastNodes)
      throw new InputError("A storm is timed for one site's high water, so a deck with tides cannot study a coast.");
    return new AdcircModel(writer, installation.version, options);
  }

  async run(storms: Storm[], { signal, onProgress, onResult, stations }: RunOptions = {}): Promise<RunResult[]> {
    const timed = await this.time(storms, signal);
    for (const { forcing } of timed) forcing.stations = stations;
    const [results, done] = [[] as RunResult[], storms.map(() => 0)];
    this.requireSpace(Math.min(storms.length, this.launcher.slots));
    // Identical storms share a folder, so they are run once.
    const twins = [...Map.groupBy(storms.keys(), (index) => this.writer.keyOf(timed[index].forcing)).values()];
    await inParallel(twins, this.launcher.slots, signal, (indices, stop) => {
      const report = (share: number): void => {
        for (const index of indices) done[index] = share;
        onProgress?.(done.reduce((sum, part) => sum + part));
      };
      return this.runOne(timed[indices[0]].forcing, stop, report, (result) => {
        for (const index of indices) {
          results[index] = result.state === 'complete' ? { ...result, tideM: timed[index].tideM } : result;
          onResult?.(index, results[index]);
        }
        report(1);
      });
    });
    return results;
  }

  /** With tides, each storm starts after their spin-up, at the time that brings its peak at the highest high water. */
  async time(storms: Storm[], signal?: AbortSignal): Promise<{ forcing: Forcing; tideM?: number }[]> {
    const { writer } = this;
    if (!writer.deck.hasTides) {
      const startS = writer.deck.riversFlow ? 60 * Math.ceil(spinUpS(writer.deck) / 60) : 0;
      return storms.map((storm) => ({ forcing: writer.forcingFor(storm, startS) }));
    }
    const { intervalS, levelM } = await this.tideAlone(storms[0], signal);
    const guesses = await this.options.guide().run(storms, { signal });
    // Every storm meets the same high water, so that their heights can be compared.
    const from = Math.ceil((spinUpS(writer.deck) + writer.problem.durationS) / intervalS);
    const high = from + Math.max(0, argMax(levelM.subarray(from, from + Math.ceil(TIDAL_DAY_S / intervalS))));
    return storms.map((storm, index) => {
      const guess = guesses[index];
      const peakS = guess.state === 'complete' ? timeOfPeakS(guess.hydrograph) : writer.problem.durationS / 2;
      return {
        forcing: writer.forcingFor(storm, 60 * Math.round((high * intervalS - peakS) / 60)),
        tideM: levelM[high],
      };
    });
  }

  private async tideAlone(storm: Storm, signal?: AbortSignal): Promise<Series> {
    if (this.tide) return this.tide;
    const durationS =
      DAY_S * Math.ceil((spinUpS(this.writer.deck) + this.writer.problem.durationS + TIDAL_DAY_S) / DAY_S);
    this.requireSpace(1);
    const result = await this.runOne(
      this.writer.forcingFor(calm(storm), 0, durationS),
      signal ?? new AbortController().signal,
    );
    if (result.state === 'failed') throw new InputError(`The deck's tides alone could not be run. ${result.reason}`);
    if (result.state === 'dry')
      throw new InputError(
        "The deck's tide does not reach the site, so there is no high water to time the storm for. Choose a site in the water.",
      );
    this.tide = result.hydrograph;
    return this.tide;
  }

  private requireSpace(runs: number): void {
    const { workFolder } = this.options;
    const { bavail, bsize } = onFile(workFolder, 'created', () => {
      mkdirSync(workFolder, { recursive: true });
      return statfsSync(workFolder);
    });
    const [neededMb, freeMb] = [runs * this.writer.bytesNeeded, bavail * bsize].map((bytes) => Math.round(bytes / 1e6));
    if (freeMb < neededMb)
      throw new InputError(
        `${workFolder} has ${freeMb} MB free, and ADCIRC's runs need ${neededMb} MB. Free some, or set adcirc.workFolder.`,
      );
  }

  /** The run's files are removed only after `store` has taken its result. */
  private async runOne(
    forcing: Forcing,
    signal: AbortSignal,
    onProgress = (_: number): void => {},
    store = (_: RunResult): void => {},
  ): Promise<RunResult> {
    const { workFolder, settings } = this.options;
    const folder = join(workFolder, this.writer.keyOf(forcing));
    const remove = (): void => rmSync(folder, { recursive: true, force: true });
    try {
      let job = this.launcher.adopt(folder);
      if (!job) {
        remove();
        await this.writer.write(folder, forcing);
        signal.throwIfAborted();
        job = await this.launcher.start(folder);
      }
      const { stallMinutes } = settings.adcirc;
      const ended = await watch(job, this.launcher.longestPauseMs, 60_000 * stallMinutes, signal, onProgress);
      await job.collect();
      const result: RunResult = ended
        ? await judgeFolder(folder, this.writer.problem, forcing)
        : {
            state: 'failed',
            reason: `ADCIRC made no progress for ${stallMinutes} minutes, and was stopped.`,
            log: logOf(folder),
          };
      store(result);
      remove();
      await job.discard();
      return result;
    } finally {
      if (!this.launcher.adopt(folder)) remove();
      if (existsSync(workFolder) && readdirSync(workFolder).length === 0) rmdirSync(workFolder);
    }
  }
}
