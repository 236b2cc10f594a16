/** Results in words, for a person at a terminal. */

import { formatLonLat } from '../geo/sphere.ts';
import type { MeshCheck } from '../mesh/check.ts';
import { describeBound, describeLimits, type Evidence } from '../schema/evidence.ts';
import { MODEL_NAMES, SOLVER_NAMES } from '../schema/models.ts';
import { describeMesh, describeSite, describeStorm, type Setting, type StudyResult } from '../schema/results.ts';
import { describeTrack, TRACK_INPUTS } from '../schema/track-inputs.ts';
import { describeLevels } from './levels.ts';
import { bullets, columns, labelled } from './terminal.ts';

export function describeSetting(setting: Setting): string[] {
  return [
    ...labelled([
      ['Site', describeSite(setting)],
      ['Mesh', describeMesh(setting)],
      ['Storm', describeStorm(setting)],
    ]),
    ...bullets(setting.notes),
  ];
}

function describeEvidence(evidence: Evidence, { solver }: StudyResult): string[] {
  const { rivals, sweeps, leaveOneOut, searchModel, sweepModel } = evidence;
  const by = (model: Evidence['searchModel']): string => (model === solver ? '' : `, by ${MODEL_NAMES[model].full}`);
  const rows = [
    ...rivals.map(({ heightM, track }, rank): [string, string] => [
      rank ? '' : 'Rival peaks',
      `${heightM.toFixed(2)} m at ${describeTrack(track)}${by(searchModel)}`,
    ]),
    ...(rivals.length === 0 && sweeps.length > 0
      ? [['Rival peaks', 'none within half the height'] as [string, string]]
      : []),
    ...(leaveOneOut
      ? [
          [
            'Surrogate',
            `leaving each run out: RMSE ${leaveOneOut.rmse.toFixed(2)} m, r² ${leaveOneOut.r2.toFixed(3)}, log-likelihood ${leaveOneOut.logLikelihood.toFixed(2)}`,
          ] as [string, string],
        ]
      : []),
  ];
  return [
    '',
    evidence.verdict,
    ...describeLimits(evidence),
    ...labelled(rows),
    ...sweeps.flatMap(({ input, points }) => {
      const { label, unit, decimals } = TRACK_INPUTS[input];
      const inRange = points.filter(({ isPastBound }) => !isPastBound);
      return columns([
        [
          (unit ? `${label} (${unit.trim()})` : label).padEnd(26),
          ...inRange.map(({ value }) => value.toFixed(decimals).padStart(6)),
        ],
        [`  surge (m)`, ...inRange.map(({ heightM }) => heightM?.toFixed(2) ?? '–')],
      ]);
    }),
    ...(sweeps.length > 0 && by(sweepModel) ? [`  The sweeps are made${by(sweepModel).slice(1)}.`] : []),
  ];
}

function describeCoast({ coast }: StudyResult): string[] {
  if (!coast) return [];
  const past = coast.flatMap(({ name, bounds }) =>
    bounds.filter(({ gainM }) => gainM === null || gainM >= 0.005).map((bound) => `  ${name}: ${describeBound(bound)}`),
  );
  return [
    '',
    ...columns([
      ['Along the coast', 'Place', 'Elements km', 'Height m', 'Converged', 'Worst track'],
      ...coast.map(({ name, site, elementKm, potentialHeightM, state, converged, track }) => [
        name,
        formatLonLat(site),
        elementKm.toFixed(1),
        potentialHeightM?.toFixed(2) ?? state,
        converged ? 'yes' : 'no',
        track ? describeTrack(track) : '',
      ]),
    ]),
    ...past,
  ];
}

export function describeResult(result: StudyResult): string[] {
  const { potentialHeightM, floodDepthM, track, failures } = result;
  const outcome =
    potentialHeightM === null
      ? `no height, because ${result.state === 'dry' ? 'no storm flooded the site' : 'every run failed'}`
      : `potential height ${potentialHeightM.toFixed(2)} m above still water${result.screeningEstimate ? ' (screening estimate)' : ''}`;
  const rows: ([string, string] | false)[] = [
    floodDepthM !== null && ['Flood depth', `${floodDepthM.toFixed(2)} m`],
    typeof result.builtinHeightM === 'number' && [
      'Built-in',
      `${result.builtinHeightM.toFixed(2)} m on the same track`,
    ],
    track !== null && ['Worst track', describeTrack(track)],
    track !== null && ['Its storm', describeStorm(result)],
    ['Solver', `${SOLVER_NAMES[result.solver]}, on the ${describeMesh(result)}`],
    [
      'Runs',
      `${result.simulations}${result.adcircRuns ? ` (${result.adcircRuns} by ADCIRC)` : ''}${failures.length > 0 ? `, of which ${failures.length} failed` : ''}, with seed ${result.seed}`,
    ],
  ];
  return [
    `${result.name}: ${outcome}`,
    ...labelled(rows.filter((row) => row !== false)),
    ...failures.slice(0, 5).map(({ number, reason }) => `  Run ${number} failed. ${reason}`),
    ...(result.levels ? ['', ...describeLevels(result.levels)] : []),
    ...(result.evidence ? describeEvidence(result.evidence, result) : []),
    ...describeCoast(result),
    '',
  ];
}

export function describeCheck(check: MeshCheck): string[] {
  const figure = (value: number): string =>
    Number(value.toPrecision(3)).toLocaleString('en', { maximumSignificantDigits: 3 });
  const span = ({ min, max }: { min: number; max: number }): string => `${min.toFixed(3)} to ${max.toFixed(3)}`;
  const spread = ({ min, median, max }: MeshCheck['sizeM'], unit: string): string =>
    `${figure(min)} to ${figure(max)}${unit}, median ${figure(median)}${unit}`;
  return [
    check.title || 'Untitled mesh',
    ...labelled([
      ['Size', `${check.nodes.toLocaleString('en')} nodes, ${check.elements.toLocaleString('en')} elements`],
      [
        'Extent',
        check.coordinates === 'degrees'
          ? `longitude ${span(check.x)}, latitude ${span(check.y)}`
          : `x ${span(check.x)}, y ${span(check.y)}, taken as metres`,
      ],
      ['Depth', `${span(check.depthM)} m; nodes above the datum: ${check.nodesAboveDatum}`],
      ['Element size', spread(check.sizeM, ' m')],
      ['Smallest angle', `${spread(check.smallestAngleDeg, '°')}; elements under 20°: ${check.elementsUnder20Deg}`],
      ['Stable time step', spread(check.stableStepS, ' s')],
      ...check.boundaries.map(({ kind, type, segments, nodes }, index): [string, string] => [
        index === 0 ? 'Boundaries' : '',
        `${kind}${type === undefined ? '' : ` (type ${type})`}: ${segments}, with ${nodes} nodes`,
      ]),
    ]),
    ...(check.faults.length > 0
      ? check.faults.map(({ fatal, message }) => `${fatal ? 'Fault' : 'Note'}: ${message}`)
      : ['No faults found.']),
  ];
}
