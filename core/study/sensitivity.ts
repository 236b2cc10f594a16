/** How a study's height responds to the constants that are least sure. */

import { availableParallelism } from 'node:os';
import { clamp } from '../geo/units.ts';
import { InputError } from '../io/errors.ts';
import { inParallel } from '../io/parallel.ts';
import { MODEL_NAMES } from '../schema/models.ts';
import { physicsSet } from '../schema/physics.ts';
import { highestRun, searchRuns, surgeOf, type Track } from '../schema/results.ts';
import type { Sensitivity } from '../schema/sensitivity.ts';
import type { Study } from '../schema/study.ts';
import type { Project } from '../store/project.ts';
import { potentialSize } from '../storm/potential-size.ts';
import { quickModel } from '../surge/abridged.ts';
import { BuiltinModel } from '../surge/builtin/model.ts';
import type { Nodal, WaterPhysics } from '../surge/model.ts';
import { trustsCutDown } from './fields.ts';
import { reopenStudy } from './runner.ts';
import { SearchSpace } from './search-space.ts';
import { environmentOf } from './storms.ts';

/** The worst track moves a little with each change, so it is run with its neighbours and rivals: this many in all. */
const TRACKS = 16;
const STEPS = [0.02, 0.06];

interface Factor {
  name: Sensitivity['rows'][number]['factor'];
  label: string;
  usual: number;
  step: number;
  study?(value: number): Study;
  physics?(physics: WaterPhysics, value: number): WaterPhysics;
}

const scaled = (nodal: Nodal, by: number): Nodal =>
  typeof nodal === 'number' ? nodal * by : nodal.map((value) => value * by);

function factorsOf(study: Study): Factor[] {
  const [{ storm }, environment] = [study, environmentOf(study)];
  const factors: Factor[] = [
    {
      name: 'drag',
      label: 'Wind drag, times',
      usual: 1,
      step: 0.2,
      // The stress is the air's density times the drag coefficient, so this scales every drag law and its cap alike.
      physics: (physics, by) => ({ ...physics, airDensityKgM3: physics.airDensityKgM3 * by }),
    },
    {
      name: 'friction',
      label: 'Bottom friction, times',
      usual: 1,
      step: 0.2,
      physics: ({ friction, ...physics }, by) => ({
        ...physics,
        friction: {
          ...friction,
          coefficient: scaled(friction.coefficient, by),
          manningN: friction.manningN && scaled(friction.manningN, Math.sqrt(by)),
        },
      }),
    },
    {
      name: 'windReduction',
      label: 'Wind reduction',
      usual: physicsSet(study).windReduction,
      step: 0.1,
      study: (windReduction) => ({ ...study, physics: { ...study.physics, windReduction } }),
    },
  ];
  if (!environment || storm.profile !== 'cle15') return factors;
  const { ambientHpa: _, latitude: __, ...own } = environment;
  const sizeAt = (supergradient: number): number =>
    potentialSize({ ...environment, supergradient }, storm.gradientWindMps as number).outerRadiusM;
  const resized = (supergradient: number): Study => {
    const outerRadiusKm = ((storm.outerRadiusKm as number) * sizeAt(supergradient)) / sizeAt(own.supergradient);
    return { ...study, storm: { ...storm, outerRadiusKm, environment: { ...own, supergradient } } };
  };
  return [
    ...factors,
    { name: 'supergradient', label: 'Supergradient factor', usual: own.supergradient, step: 0.1, study: resized },
  ];
}

function tracksAround(space: SearchSpace, worst: Track, rivals: Track[]): Track[] {
  const centre = space.pointOf(worst);
  const near = STEPS.flatMap((step) =>
    centre.flatMap((share, axis) => [-step, step].map((by) => centre.with(axis, clamp(share + by, 0, 1)))),
  ).filter((x) => x.join() !== centre.join());
  return [worst, ...rivals.slice(0, 2), ...near.map((x) => space.trackAt(x))].slice(0, TRACKS);
}

/** By the built-in solver, cut down if the search was. The changes are then added to the study's own height. */
export async function sensitivityOf(
  project: Project,
  id: number,
  {
    threads = availableParallelism(),
    signal,
    onProgress,
  }: { threads?: number; signal?: AbortSignal; onProgress?(done: number, all: number): void } = {},
): Promise<Sensitivity> {
  const { study, setting, finished, evidence } = project.study(id);
  const worst = highestRun(searchRuns(project.runs(id), study.solver));
  if (!finished || !worst) throw new InputError(`The study ${finished ? 'has no height' : 'is not finished'}.`);
  const prepared = reopenStudy(project, id);
  const isCut = trustsCutDown(project, id);
  const problem = (isCut && prepared.cutDown()?.problem) || prepared.problem;
  const tracks = tracksAround(new SearchSpace(setting), worst.track, evidence?.rivals.map(({ track }) => track) ?? []);
  const factors = factorsOf(study);
  const cases = [
    { factor: undefined, value: 0 },
    ...factors.flatMap((factor) =>
      [-1, 1].map((way) => ({ factor, value: Number((factor.usual + way * factor.step).toFixed(6)) })),
    ),
  ];

  const peaksM: (number | null)[] = [];
  await inParallel([...cases.entries()], threads, signal, async ([at, { factor, value }], stop) => {
    const { stormFor } = factor?.study ? prepared.vary(factor.study(value)) : prepared;
    const changed = { ...problem, physics: factor?.physics?.(problem.physics, value) ?? problem.physics };
    const model = isCut ? quickModel(changed, 1) : new BuiltinModel(changed, { threads: 1 });
    const results = await model.run(
      tracks.map((track) => stormFor(track)),
      { signal: stop },
    );
    const levelsM = results.flatMap((result) => (result.state === 'complete' ? result.peakM : []));
    peaksM[at] = levelsM.length > 0 && results[0].state !== 'failed' ? Math.max(...levelsM) : null;
    onProgress?.(peaksM.filter(() => true).length, cases.length);
  });

  const heightM = surgeOf(worst, setting);
  const outcome = (at: number): Sensitivity['rows'][number]['low'] => {
    const changeM = peaksM[at] === null || peaksM[0] === null ? null : peaksM[at] - peaksM[0];
    return { value: cases[at].value, changeM, heightM: changeM === null ? null : heightM + changeM };
  };
  const swingM = ({ low, high }: Sensitivity['rows'][number]): number =>
    Math.abs((high.changeM ?? 0) - (low.changeM ?? 0));
  const rows = factors.map(({ name, label, usual }, at) => ({
    factor: name,
    label,
    usual,
    low: outcome(2 * at + 1),
    high: outcome(2 * at + 2),
  }));
  const isImplied = study.storm.profile === 'cle15' && study.storm.environment === 'implied';
  const sensitivity = {
    heightM,
    rows: rows.sort((a, b) => swingM(b) - swingM(a)),
    notes: [
      `Each change is by ${MODEL_NAMES[isCut ? 'cut-down' : 'builtin'].full}, for the highest of ${tracks.length} tracks at and around the worst.`,
      ...(environmentOf(study)
        ? []
        : ['The supergradient factor sets only a potential size, so it has no effect on this storm.']),
      ...(isImplied
        ? ["The supergradient factor resizes the storm in the environment that the storm's own size implies."]
        : []),
    ],
  };
  project.keepAnalysis(id, 'sensitivity', sensitivity);
  return sensitivity;
}
