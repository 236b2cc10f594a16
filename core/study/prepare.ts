/** Turns a study and its files into a surge problem, a way to make storms, and the ranges to search. */
import { basename } from 'node:path';
import { isLand } from '../geo/land.ts';
import { wrapDeg } from '../geo/sphere.ts';
import { DAY_S, HOUR_S } from '../geo/units.ts';
import { InputError } from '../io/errors.ts';
import { requireUsable } from '../mesh/check.ts';
import { readFort14 } from '../mesh/fort14.ts';
import { landAround } from '../mesh/land.ts';
import type { Mesh } from '../mesh/mesh.ts';
import { locateSite, onshoreDirection } from '../mesh/site.ts';
import { PHYSICS_SETS, type PhysicsSet } from '../schema/physics.ts';
import type { Setting } from '../schema/results.ts';
import type { Study } from '../schema/study.ts';
import type { StudyInputs } from '../store/project.ts';
import { cle15 } from '../storm/cle15.ts';
import type { Storm } from '../storm/storm.ts';
import { type Approach, stormAlong, type Track } from '../storm/track.ts';
import { surfaceVortex, type Vortex } from '../storm/vortex.ts';
import { deckPhysics } from '../surge/adcirc/deck-physics.ts';
import { readFort15 } from '../surge/adcirc/fort15.ts';
import { vetBoundaries } from '../surge/builtin/boundaries.ts';
import { type SurgeProblem, valueAt, type WaterPhysics } from '../surge/model.ts';

export interface PreparedStudy {
  study: Study;
  inputs: StudyInputs;
  problem: SurgeProblem;
  setting: Setting;
  stormFor(track: Track): Storm;
}

export const NO_TIDE_NOTE = 'Tide, waves, rain and sea-level rise are not included.';
/** Typhoon Tip, 1979. */
const RECORD_CENTRAL_HPA = 870;
/** Cyclones do not form or last nearer the equator, and the profile shrinks to nothing there. */
const LEAST_LATITUDE = 3;
const RMAX_LIMITS_KM = [3, 300];

function physicsSet({ physics }: Study): PhysicsSet {
  const given = Object.entries(physics).filter(([, value]) => value !== undefined);
  return { ...PHYSICS_SETS[physics.set], ...Object.fromEntries(given) };
}

/** Cheap, so that an impossible storm is refused before any mesh is read or made. */
export function vortexOf(study: Study): Vortex {
  const { gradientWindMps, outerRadiusKm, ambientHpa, latitude = study.site.lat } = study.storm;
  if (Math.abs(latitude) < LEAST_LATITUDE) {
    throw new InputError(
      `No tropical cyclone is possible at latitude ${latitude}°, within ${LEAST_LATITUDE}° of the equator.`,
    );
  }
  const gradient = cle15(gradientWindMps, 1000 * outerRadiusKm, latitude);
  if (gradient.rMaxM < 1000 * RMAX_LIMITS_KM[0] || gradient.rMaxM > 1000 * RMAX_LIMITS_KM[1]) {
    throw new InputError(
      `No cyclone has a gradient wind of ${gradientWindMps} m/s and an outer radius of ${outerRadiusKm} km: its radius of maximum ` +
        `wind would be ${(gradient.rMaxM / 1000).toFixed(1)} km, outside ${RMAX_LIMITS_KM.join(' to ')} km. The outer radius is where the wind vanishes.`,
    );
  }
  return surfaceVortex(gradient, { ...physicsSet(study), ambientPa: 100 * ambientHpa });
}

export function meshOf({ mesh }: Study, { fort14 }: StudyInputs): Mesh {
  return readFort14(fort14, mesh.source === 'file' ? mesh.unit : 'm');
}

/** The study's own overrides come first, then the user's deck, then the physics set. */
function waterPhysics(study: Study, inputs: StudyInputs, mesh: Mesh): { physics: WaterPhysics; notes: string[] } {
  const [set, own] = [physicsSet(study), study.physics];
  const fort15 = inputs.fort15 && readFort15(inputs.fort15, mesh);
  const deck = fort15 && deckPhysics(fort15, inputs.fort13, mesh);
  const usualFriction = { coefficient: set.frictionCoefficient, hybrid: { breakM: 1, theta: 10, gamma: 1 / 3 } };
  const physics: WaterPhysics = {
    airDensityKgM3: 1.293,
    stillWaterM: 0,
    ...deck?.physics,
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
  return { physics, notes };
}

function searchRanges(study: Study, mesh: Mesh, siteNode: number): Pick<Setting, 'ranges' | 'onshoreDeg'> {
  const { tracks } = study;
  const coast =
    study.physics.set === 'design' && tracks.onshoreDeg === undefined ? onshoreDirection(mesh, siteNode) : undefined;
  const onshoreDeg = tracks.onshoreDeg ?? coast?.onshoreDeg;
  const [centreDeg, spreadDeg] = [wrapDeg(onshoreDeg ?? 0), coast?.isSheltered === false ? 180 : 80];
  const span = (given: number | [number, number]): [number, number] =>
    typeof given === 'number' ? [given, given] : given;
  return {
    onshoreDeg,
    ranges: {
      bearingDeg: span(tracks.bearingDeg ?? [centreDeg - spreadDeg, centreDeg + spreadDeg]),
      offsetDeg: span(tracks.offsetDeg ?? [-2, 2]),
      speedMps: span(tracks.speedMps ?? [physicsSet(study).leastSpeedMps, 15]),
    },
  };
}

export function approachOf(study: Study, { site, onshoreDeg }: Pick<Setting, 'site' | 'onshoreDeg'>): Approach {
  const set = physicsSet(study);
  return {
    aim: study.tracks.aim ?? { lon: site.lon, lat: site.lat },
    onshoreDeg,
    impactS: study.tracks.impactHour * HOUR_S,
    durationS: study.tracks.durationHours * HOUR_S,
    forwardMotion: set.forwardMotion,
  };
}

/** Refuses whatever cannot be run. It writes nothing. */
export function prepareStudy(study: Study, inputs: StudyInputs, inputNotes: string[] = []): PreparedStudy {
  const vortex = vortexOf(study);
  const mesh = requireUsable(inputs.fort14.name, meshOf(study, inputs));
  const { index: node, site } = locateSite(mesh, study.site, 1000 * study.site.maxMoveKm);
  const { physics, notes } = waterPhysics(study, inputs, mesh);
  const centralHpa = (vortex.ambientPa - vortex.profile(1).deficitPa[0]) / 100;
  const generated = study.mesh.source === 'generated';

  const setting: Setting = {
    site,
    mesh: {
      name: basename(inputs.fort14.name),
      generated,
      nodes: mesh.ids.length,
      elements: mesh.triangles.length / 3,
    },
    datum: study.mesh.source === 'file' ? (study.mesh.datum ?? "the mesh's datum") : 'MSL',
    stillWaterM: valueAt(physics.stillWaterM, node),
    storm: { rMaxKm: vortex.rMaxM / 1000, centralHpa, surfaceWindMps: vortex.peakSurfaceWindMps },
    ...searchRanges(study, mesh, node),
    notes: [
      ...(generated
        ? ['This is a screening estimate, from a generated mesh. Confirm it on a surveyed one before designing to it.']
        : []),
      ...(centralHpa < RECORD_CENTRAL_HPA
        ? [`The storm is a bound, far beyond any observed: the record central pressure is ${RECORD_CENTRAL_HPA} hPa.`]
        : []),
      NO_TIDE_NOTE,
      ...(!generated && mesh.depthM.every((depthM) => depthM > -1)
        ? ["The mesh's coast is a wall, with no flood plain."]
        : []),
      ...inputNotes,
      ...mesh.notes,
      ...notes,
    ],
  };
  const approach = approachOf(study, setting);
  if (physicsSet(study).decayOverLand) approach.isLand = generated ? isLand : landAround(mesh, site);
  const problem = { mesh, physics, durationS: approach.durationS, siteNode: node };
  return { study, inputs, problem, setting, stormFor: (track) => stormAlong(vortex, approach, track) };
}
