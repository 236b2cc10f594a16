/** Turns a study and its files into a surge problem, a way to make storms, and the ranges to search. */

import { basename } from 'node:path';
import { isLand } from '../geo/land.ts';
import { DAY_S, HOUR_S } from '../geo/units.ts';
import { InputError } from '../io/errors.ts';
import type { InputFile } from '../io/files.ts';
import { once } from '../io/once.ts';
import { requireUsable } from '../mesh/check.ts';
import { readFort14 } from '../mesh/fort14.ts';
import { landAround } from '../mesh/land.ts';
import type { Mesh } from '../mesh/mesh.ts';
import { locateSite } from '../mesh/site.ts';
import { requireRightUnit } from '../mesh/unit-check.ts';
import type { Prior } from '../optimize/prior.ts';
import type { Sea, StillWater } from '../schema/levels.ts';
import { approachOf } from '../schema/paths.ts';
import { physicsSet } from '../schema/physics.ts';
import type { Setting } from '../schema/results.ts';
import type { Study } from '../schema/study.ts';
import type { StudyInputs } from '../store/project.ts';
import type { Storm } from '../storm/storm.ts';
import { stormAlong, type Track } from '../storm/track.ts';
import { deckPhysics } from '../surge/adcirc/deck-physics.ts';
import { readFort15 } from '../surge/adcirc/fort15.ts';
import { vetBoundaries } from '../surge/builtin/boundaries.ts';
import { cutDown } from '../surge/cut-down.ts';
import type { SurgeProblem, WaterPhysics } from '../surge/model.ts';
import { locateCoast } from './coast.ts';
import { focusDegOf, givenRanges, usualRanges } from './ranges.ts';
import { meshDatumOf } from './sea.ts';
import { stillWaterNotes, stillWaterOf } from './still-water.ts';
import { deepestStorm, stormRanges, usualSpeedsMps, vorticesOf } from './storms.ts';
import { priorFrom } from './strategy.ts';

export interface PreparedStudy {
  study: Study;
  inputs: StudyInputs;
  problem: SurgeProblem;
  setting: Setting;
  prior?: Prior;
  stormFor(track: Track, extraHours?: number): Storm;
  /** Worked out once, when first asked for. */
  cutDown(): ReturnType<typeof cutDown>;
  /** A study of the same site, mesh and physics, with another storm, ranges or search. */
  vary(study: Study, prior?: InputFile): PreparedStudy;
}

const SCREENING_NOTE =
  'This is a screening estimate, from a generated mesh. Confirm it on a surveyed one before designing to it.';
/** Typhoon Tip, 1979. */
const RECORD_CENTRAL_HPA = 870;

export function meshOf({ mesh }: Study, { fort14 }: StudyInputs): Mesh {
  return readFort14(fort14, mesh.source === 'file' ? mesh.unit : 'm');
}

/** The study's own overrides come first, then the user's deck, then the physics set. */
function waterPhysics(
  study: Study,
  inputs: StudyInputs,
  sea: Sea,
  mesh: Mesh,
  siteNode: number,
): { physics: WaterPhysics; stillWater: StillWater; stillWaterAt(node: number): number; notes: string[] } {
  const [set, own] = [physicsSet(study), study.physics];
  const fort15 = inputs.fort15 && readFort15(inputs.fort15, mesh);
  const deck = fort15 && deckPhysics(fort15, inputs.fort13, mesh);
  const usualFriction = { coefficient: set.frictionCoefficient, hybrid: { breakM: 1, theta: 10, gamma: 1 / 3 } };
  const still = stillWaterOf(study, sea, mesh, siteNode, deck?.physics.stillWaterM);
  const physics: WaterPhysics = {
    airDensityKgM3: 1.293,
    ...deck?.physics,
    ...still.physics,
    rampS: Math.min(DAY_S, (study.tracks.impactHour * HOUR_S) / 3),
    drag: own.drag ?? deck?.physics.drag ?? set.drag,
    dragLimit: own.dragLimit ?? deck?.physics.dragLimit ?? set.dragLimit,
    friction: deck && own.frictionCoefficient === undefined ? deck.physics.friction : usualFriction,
    // A generated mesh ends within the storm's reach, where holding the level at zero would make spikes.
    inverseBarometer:
      own.inverseBarometer ??
      (study.mesh.source === 'generated' || set.inverseBarometer || (deck?.physics.inverseBarometer ?? false)),
  };
  if (physics.drag === 'powell' && study.site.lat < 0) {
    throw new InputError(
      "Powell's drag law is for storms north of the equator, and ADCIRC does not mirror it. Use Garratt's.",
    );
  }
  const notes = [
    ...(deck?.inert ?? []),
    ...(deck?.unused ?? []),
    ...vetBoundaries(inputs.fort14.name, mesh, fort15?.riversFlow ?? false, study.solver === 'adcirc'),
  ];
  if (physics.drag === 'powell' && own.dragLimit !== undefined)
    notes.push("The drag limit has no effect on Powell's law, as in ADCIRC.");
  return { physics, stillWater: still.parts, stillWaterAt: still.seaLevelAt, notes };
}

/** Refuses whatever cannot be run. It writes nothing. */
export function prepareStudy(first: Study, files: StudyInputs, sea: Sea, inputNotes: string[] = []): PreparedStudy {
  const mesh = requireUsable(files.fort14.name, meshOf(first, files));
  if (first.mesh.source === 'file') requireRightUnit(files.fort14.name, mesh, first.mesh.unit);
  const { index: siteNode, site } = locateSite(mesh, first.site, 1000 * first.site.maxMoveKm);
  const { physics, stillWater, stillWaterAt, notes } = waterPhysics(first, files, sea, mesh, siteNode);
  const located = first.coast && locateCoast(first, mesh);
  const coastNodes = located?.map(({ index }) => index);
  const problem = { mesh, physics, durationS: first.tracks.durationHours * HOUR_S, siteNode, coastNodes };
  const generated = first.mesh.source === 'generated';
  const land = physicsSet(first).decayOverLand ? (generated ? isLand : landAround(mesh, site)) : undefined;
  const place = {
    site,
    coast: located?.map(({ index, ...each }) => ({ ...each, stillWaterM: stillWaterAt(index) })),
    mesh: { name: basename(files.fort14.name), generated, nodes: mesh.ids.length, elements: mesh.triangles.length / 3 },
    datum: meshDatumOf(first),
    stillWaterM: stillWaterAt(siteNode),
    stillWater,
    sea,
  };
  const meshNotes = [
    ...(!generated && mesh.depthM.every((depthM) => depthM > -1)
      ? ["The mesh's coast is a wall, with no flood plain."]
      : []),
    ...inputNotes,
    ...mesh.notes,
    ...notes,
  ];
  const cut = once(() => cutDown(problem));
  const usual = usualRanges(first, mesh, siteNode, coastNodes);

  const vary = (study: Study, prior?: InputFile): PreparedStudy => {
    const [storm, vortexOf, { ranges, limits }] = [deepestStorm(study), vorticesOf(study), stormRanges(study)];
    const setting: Setting = {
      ...place,
      storm,
      onshoreDeg: usual.onshoreDeg,
      ranges: { ...usual.ranges, speedMps: usualSpeedsMps(study), ...givenRanges(study), ...ranges },
      limits,
      focusDeg: focusDegOf(study, { ...place, storm }),
      notes: [
        ...(generated ? [SCREENING_NOTE] : []),
        ...(storm.centralHpa < RECORD_CENTRAL_HPA
          ? [`The storm is a bound, far beyond any observed: the record central pressure is ${RECORD_CENTRAL_HPA} hPa.`]
          : []),
        ...(study.storm.profile === 'cle15' && study.storm.source ? [study.storm.source] : []),
        ...stillWaterNotes(study, sea, stillWater, false),
        ...meshNotes,
      ],
    };
    const approach = { ...approachOf(study, setting), isLand: land };
    return {
      study,
      inputs: { ...files, prior },
      problem,
      setting,
      prior: prior && priorFrom(prior, setting),
      stormFor: (track, extraHours = 0) =>
        stormAlong(vortexOf(track), { ...approach, durationS: approach.durationS + extraHours * HOUR_S }, track),
      cutDown: cut,
      vary,
    };
  };
  return vary(first, files.prior);
}
