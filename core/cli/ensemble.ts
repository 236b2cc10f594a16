/** The command `ensemble`. */
import { surgeDistribution, withSmallPrint } from '../figures/ensemble.ts';
import { InputError } from '../io/errors.ts';
import { writeWhole } from '../io/files.ts';
import { svgOf } from '../report/svg.ts';
import {
  describeCounts,
  describeEnsembleBasis,
  describeShare,
  describeSurge,
  type Ensemble,
  ensembleRequest,
  sourceRows,
} from '../schema/ensemble.ts';
import { parseWith } from '../schema/fields.ts';
import { METRES } from '../schema/lengths.ts';
import { SOLVER_NAMES } from '../schema/models.ts';
import { type EnsembleOptions, ensembleOf, runEnsemble } from '../study/ensemble.ts';
import { loadStudy, reopenStudy } from '../study/runner.ts';
import { windModelOf } from '../study/wind-models.ts';
import { studyFrom } from './options.ts';
import { type StoredOptions, withStoredStudy } from './projects.ts';
import { bullets, type CommonOptions, columns, labelled, print, withProgress } from './terminal.ts';

type Numbers = 'centralPressure' | 'samples' | 'seed' | 'bearing' | 'offset' | 'speed';
type Options = CommonOptions & Partial<StoredOptions & Record<Numbers, number> & Record<'mesh' | 'plot', string>>;

function report(name: string, found: Ensemble, options: Options): void {
  const { quantiles, potential, runs, condition } = found;
  const notes = [...found.cautions, ...found.notes];
  const facts: [string, string][] = [
    ['Storms', describeCounts(found)],
    ['Still water', `${METRES.describe(found.stillWaterM)} above ${found.datum}`],
    ['By', `the ${describeEnsembleBasis(found)}`],
    ...sourceRows(found.sources),
  ];
  if (options.plot) {
    const lines = [`${name}. ${condition}`, ...facts.map((fact) => fact.join(': ')), ...notes];
    writeWhole(options.plot, svgOf(withSmallPrint(surgeDistribution(found), lines)));
  }
  const { series: _, drawn: __, ...document } = found;
  print(options, document, () => [
    `${name}: surge above still water from ${runs.length} sampled storms${found.isWorstTrack ? ' on the worst track' : ''}`,
    ...(quantiles.length > 0
      ? columns([
          ['Quantile', 'Surge'],
          ...quantiles.map(({ share, surgeM }) => [describeShare(share), describeSurge(surgeM, METRES)]),
          ...(potential
            ? [[`Potential height (${SOLVER_NAMES[potential.solver]})`, METRES.describe(potential.heightM)]]
            : []),
        ])
      : []),
    '',
    `  ${condition}`,
    ...labelled(facts),
    ...bullets(notes),
  ]);
  if (quantiles.length === 0) process.exitCode = 1;
}

export async function ensemble(name: string | undefined, options: Options): Promise<void> {
  const { project: path, mesh, threads, samples, seed } = options;
  const track = { bearingDeg: options.bearing, offsetDeg: options.offset, speedMps: options.speed };
  const request = parseWith(
    ensembleRequest,
    { ...track, centralHpa: options.centralPressure, samples, seed },
    'The ensemble',
  );
  const watched = (work: (watching: EnsembleOptions) => Promise<Ensemble>): Promise<Ensemble> =>
    withProgress((show, signal) => work({ threads, signal, onProgress: (done, all) => show(done, all, 'storms') }));

  if (path) {
    if (name || mesh) throw new InputError("A project's study has its own site and mesh. Give the project alone.");
    return withStoredStudy({ project: path, study: options.study }, async (project, { id, study }) => {
      project.claim();
      const found = await watched((watching) => ensembleOf(project, id, reopenStudy(project, id), request, watching));
      report(study.name, found, options);
    });
  }
  if (!name)
    throw new InputError('Give --project, or else a preset or study file with --bearing, --offset and --speed.');
  const prepared = await loadStudy({ ...(await studyFrom(name, { mesh })), solver: 'builtin' });
  const given = {
    windModel: () => windModelOf(undefined, prepared.setting.site, { threads }),
    isCutDown: prepared.study.search.cutDown !== false,
  };
  report(prepared.study.name, await watched((watching) => runEnsemble(prepared, given, request, watching)), options);
}
