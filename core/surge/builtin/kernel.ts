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
    | 'cyclesPerStep'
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
  snapshotsM: Float32Array;
}

interface SolverKernel {
  lanes: number;
  simulate(
    job: KernelJob & {
      outputs: KernelOutputs & { stations: Int32Array; snapshotSteps: Int32Array; control: Int32Array };
    },
  ): Promise<void>;
}

const [CANCELLED, STEPS_DONE] = [0, 1];
const PROGRESS_INTERVAL_MS = 100;

/** How many storms share one pass over the mesh: 16 with AVX-512, 8 with AVX2, otherwise 4. */
export function laneCount(): number {
  return nativeAddon<SolverKernel>().lanes;
}

/** Runs up to `laneCount()` storms on as many threads as the program has. */
export async function runKernel(
  job: KernelJob,
  signal: AbortSignal,
  onProgress: (share: number) => void,
): Promise<KernelOutputs> {
  signal.throwIfAborted();
  const { stations, snapshotSteps } = job;
  const [storms, nodes] = [job.storms.firstFrame.length - 1, job.mesh.initialM.length];
  const outputs = {
    peakM: new Float32Array(storms * nodes),
    seriesM: new Float32Array(storms * stations.length * (job.physics.steps + 1)),
    snapshotsM: new Float32Array(storms * snapshotSteps.length * nodes),
  };
  const control = new Int32Array(2);
  const cancel = (): number => Atomics.store(control, CANCELLED, 1);
  const timer = setInterval(
    () => onProgress(Atomics.load(control, STEPS_DONE) / job.physics.steps),
    PROGRESS_INTERVAL_MS,
  );
  signal.addEventListener('abort', cancel);
  try {
    await nativeAddon<SolverKernel>().simulate({ ...job, outputs: { ...outputs, stations, snapshotSteps, control } });
  } finally {
    clearInterval(timer);
    signal.removeEventListener('abort', cancel);
  }
  signal.throwIfAborted();
  return outputs;
}
