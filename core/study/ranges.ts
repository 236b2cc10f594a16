/** The tracks that a study searches, and what they all share. */
import { bearingDeg, distanceM, type LonLat, METRES_PER_DEG, RAD_PER_DEG, wrapDeg } from '../geo/sphere.ts';
import { clamp, extent } from '../geo/units.ts';
import { type Mesh, nodeAt } from '../mesh/mesh.ts';
import { onshoreDirection } from '../mesh/site.ts';
import type { Setting } from '../schema/results.ts';
import type { PathInput, Study } from '../schema/study.ts';
import { inputsOf, TRACK_INPUTS } from '../schema/track-inputs.ts';

type ShoreRanges = Pick<Setting['ranges'], 'bearingDeg' | 'offsetDeg'>;

const [BEARING_SPREAD_DEG, OFFSET_SPREAD_DEG] = [80, 2];

/**
 * The offsets at which tracks pass through a point. A point off the line of offsets is reached from further along it by
 * slanting tracks, which are allowed for up to 60°.
 */
function offsetsThrough(point: LonLat, aim: LonLat, onshoreDeg: number | undefined): [number, number] {
  const turn = (bearingDeg(aim, point) - (onshoreDeg ?? 0)) * RAD_PER_DEG;
  const awayDeg =
    distanceM(aim, point) / METRES_PER_DEG / (onshoreDeg === undefined ? Math.cos(aim.lat * RAD_PER_DEG) : 1);
  const slantDeg = Math.sqrt(3) * awayDeg * Math.abs(Math.cos(turn));
  return [awayDeg * Math.sin(turn) - slantDeg, awayDeg * Math.sin(turn) + slantDeg];
}

/** The bearings and offsets where the study gives none. Those of a coast take in those that each of its sites would have alone. */
export function usualRanges(
  study: Study,
  mesh: Mesh,
  siteNode: number,
  coastNodes: number[] = [],
): Pick<Setting, 'onshoreDeg'> & { ranges: ShoreRanges } {
  const { tracks } = study;
  const findsOnshore = study.physics.set === 'design' && tracks.onshoreDeg === undefined;
  const shores = (findsOnshore ? [siteNode, ...coastNodes] : []).map((node) => onshoreDirection(mesh, node));
  const onshoreDeg = tracks.onshoreDeg ?? shores[0]?.onshoreDeg;
  const centreDeg = wrapDeg(onshoreDeg ?? 0);
  const turns = extent([0, ...shores.map((shore) => wrapDeg(shore.onshoreDeg - centreDeg))]);
  const isAllAround =
    shores.some(({ isSheltered }) => !isSheltered) || turns.max - turns.min > 360 - 2 * BEARING_SPREAD_DEG;
  const aim = tracks.aim ?? nodeAt(mesh, siteNode);
  const offsets = extent([0, ...coastNodes.flatMap((node) => offsetsThrough(nodeAt(mesh, node), aim, onshoreDeg))]);
  const offset = (deg: number): number => clamp(Math.round(10 * deg) / 10, ...TRACK_INPUTS.offsetDeg.limits);

  const ranges: ShoreRanges = {
    bearingDeg: isAllAround
      ? [centreDeg - 180, centreDeg + 180]
      : [centreDeg + turns.min - BEARING_SPREAD_DEG, centreDeg + turns.max + BEARING_SPREAD_DEG],
    offsetDeg: [offset(offsets.min - OFFSET_SPREAD_DEG), offset(offsets.max + OFFSET_SPREAD_DEG)],
  };
  return { onshoreDeg, ranges };
}

/** A track's surge changes over about the storm's radius of maximum wind, around the offsets that pass the sites. */
export function focusDegOf(
  { tracks, search }: Study,
  { site, coast = [], storm }: Pick<Setting, 'site' | 'coast' | 'storm'>,
): number | undefined {
  // The published search, and the control, treat all offsets alike.
  if (search.strategy !== 'default') return undefined;
  const awayM = [site, ...coast.map((each) => each.site)].map((each) => distanceM(tracks.aim ?? site, each));
  return (1000 * storm.rMaxKm + Math.max(...awayM)) / METRES_PER_DEG;
}

/** Those that the study sets itself. */
export function givenRanges({ tracks }: Study): Partial<Setting['ranges']> {
  return Object.fromEntries(
    (inputsOf(tracks) as PathInput[]).map((input) => [
      input,
      typeof tracks[input] === 'number' ? [tracks[input], tracks[input]] : tracks[input],
    ]),
  );
}
