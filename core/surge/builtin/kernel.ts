/** The typed wrapper of the addon's shallow-water kernel (native/solver.cc). */
import { nativeAddon } from '../../io/addon.ts';
import type { PackedStorms } from '../wind.ts';
import type { PackedElements } from './pack-elements.ts';
import type { PackedNodes } from './pack-nodes.ts';
import type { Program } from './program.ts';

export interface KernelJob {
  storms: PackedStorms;
  mesh: PackedNodes & PackedElements;
  program: Program;
  physics: Record<
    | 'steps'
    | 'lapsPerStep'
    | 'intervalS'
    | 'rampS'
    | 'powell'
    | 'dragLimit'
    | 'airOverWater'
    | 'breakM'
    | 'theta'
    | 'gamma',
    number
  >;
  stations: Int32Array;
  snapshotSteps: Int32Array;
}

/** Each holds the first storm's values, then the next's. */
export interface KernelOutputs {
  peakM: Float32Array;
  seriesM: Float32Array;
  /** Beside each sample of `seriesM`, the highest level until then, at any time step. */
  peakSoFarM: Float32Array;
  snapshotsM: Float32Array;
}

/** What the kernel's threads write to must be in shared memory, which cannot be detached under them. */
type SharedOutputs = KernelOutputs & { stations: Int32Array; snapshotSteps: Int32Array; control: Int32Array };

interface SolverKernel {
  lanes: number;
  simulate(job: KernelJob & { outputs: SharedOutputs }): Promise<void>;
}

const [CANCELLED, STEPS_DONE] = [0, 1];
const PROGRESS_INTERVAL_MS = 100;

/** How many storms share one pass over the mesh: 16 with AVX-512, 8 with AVX2, otherwise 4. */
export function laneCount(): number {
  return nativeAddon<SolverKernel>().lanes;
}

export function outputsFor({ storms, mesh, physics, stations, snapshotSteps }: KernelJob): SharedOutputs {
  const perStorm = (count: number): Float32Array =>
    new Float32Array(new SharedArrayBuffer(4 * count * (storms.firstFrame.length - 1)));
  const [nodes, samples] = [mesh.initialM.length, stations.length * (physics.steps + 1)];
  return {
    stations,
    snapshotSteps,
    peakM: perStorm(nodes),
    seriesM: perStorm(samples),
    peakSoFarM: perStorm(samples),
    snapshotsM: perStorm(snapshotSteps.length * nodes),
    control: new Int32Array(new SharedArrayBuffer(8)),
  };
}

/** Runs up to `laneCount()` storms on as many threads as the program has. */
export async function runKernel(
  job: KernelJob,
  signal: AbortSignal,
  onProgress: (share: number) => void,
): Promise<KernelOutputs> {
  signal.throwIfAborted();
  const outputs = outputsFor(job);
  const { control } = outputs;
  const cancel = (): number => Atomics.store(control, CANCELLED, 1);
  const timer = setInterval(
    () => onProgress(Atomics.load(control, STEPS_DONE) / job.physics.steps),
    PROGRESS_INTERVAL_MS,
  );
  signal.addEventListener('abort', cancel);
  try {
    await nativeAddon<SolverKernel>().simulate({ ...job, outputs });
  } finally {
    clearInterval(timer);
    signal.removeEventListener('abort', cancel);
    signal.throwIfAborted();
  }
  return outputs;
}
