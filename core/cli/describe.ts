/** Results in words, for a person at a terminal. */
import type { MeshCheck } from '../mesh/check.ts';
import {
  describeMesh,
  describeSite,
  describeStorm,
  describeTrack,
  type Setting,
  SOLVER_NAMES,
  type StudyResult,
} from '../schema/results.ts';
import { labelled } from './terminal.ts';

export function describeSetting(setting: Setting): string[] {
  return [
    ...labelled([
      ['Site', describeSite(setting)],
      ['Mesh', describeMesh(setting)],
      ['Storm', describeStorm(setting)],
    ]),
    ...setting.notes.map((note) => `  - ${note}`),
  ];
}

export function describeResult(result: StudyResult): string[] {
  const { potentialHeightM, levelM, floodDepthM, track, failures, datum } = result;
  const outcome =
    potentialHeightM === null
      ? `no height, because ${result.state === 'dry' ? 'no storm flooded the site' : 'every run failed'}`
      : `potential height ${potentialHeightM.toFixed(2)} m above still water${result.screeningEstimate ? ' (screening estimate)' : ''}`;
  const rows: ([string, string] | false)[] = [
    levelM !== null && [
      'Water level',
      `${levelM.toFixed(2)} m above ${datum}, with still water at ${result.stillWaterM.toFixed(2)} m`,
    ],
    floodDepthM !== null && ['Flood depth', `${floodDepthM.toFixed(2)} m`],
    typeof result.builtinHeightM === 'number' && [
      'Built-in',
      `${result.builtinHeightM.toFixed(2)} m on the same track`,
    ],
    track !== null && ['Worst track', describeTrack(track)],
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
