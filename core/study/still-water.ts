/** The level from which a study's simulations start, with each of its parts counted once. */

import { incidence } from '../mesh/incidence.ts';
import type { Mesh } from '../mesh/mesh.ts';
import { lastCorner, nextCorner } from '../mesh/topology.ts';
import { datumFor, describeStation, type Sea, type StillWater, UNSTATED_DATUM } from '../schema/levels.ts';
import type { Study } from '../schema/study.ts';
import { capitalised } from '../schema/words.ts';
import { type Nodal, valueAt, type WaterPhysics } from '../surge/model.ts';
import { FURTHEST_KM, meshDatumOf } from './sea.ts';

/**
 * How much of a rise of the sea each node gets: all of it, unless the node lies below the new level and the sea has no
 * way there. A polder behind its dike does not fill because the tide is high.
 */
function reachOfSea(mesh: Mesh, deckM: Nodal, byM: number): Nodal {
  const isBelow = (node: number): boolean => mesh.depthM[node] + valueAt(deckM, node) + byM > 0;
  const queue = mesh.open.flatMap((chain) => [...chain]);
  if (byM <= 0 || queue.length === 0) return 1;
  const { first, corner } = incidence(mesh.triangles, mesh.ids.length);
  const reached = new Float64Array(mesh.ids.length);
  for (const node of queue) reached[node] = 1;
  for (const node of queue) {
    for (let at = first[node]; at < first[node + 1]; at++) {
      for (const next of [mesh.triangles[nextCorner(corner[at])], mesh.triangles[lastCorner(corner[at])]]) {
        if (reached[next] || !isBelow(next)) continue;
        reached[next] = 1;
        queue.push(next);
      }
    }
  }
  const shares = reached.map((isReached, node) => Number(isReached || !isBelow(node)));
  return shares.includes(0) ? shares : 1;
}

function raised(mesh: Mesh, deckM: Nodal, byM: number): Nodal {
  const shares = reachOfSea(mesh, deckM, byM);
  if (typeof deckM === 'number' && typeof shares === 'number') return deckM + byM;
  return byM === 0 ? deckM : mesh.depthM.map((_, node) => valueAt(deckM, node) + byM * valueAt(shares, node));
}

/**
 * `deckM` is the deck's own initial level, if it has one. That stands for mean sea level on the mesh's datum, and
 * perhaps for a tide too, so the default tide only tops it up. A tide or a rise that the study gives goes on top of it.
 */
export function stillWaterOf(
  study: Study,
  sea: Sea,
  mesh: Mesh,
  siteNode: number,
  deckM: Nodal | undefined,
): { parts: StillWater; physics: Pick<WaterPhysics, 'stillWaterM' | 'beforeTideM'>; seaLevelAt(node: number): number } {
  const { mslM } = datumFor(sea, meshDatumOf(study));
  const offsetM = deckM === undefined ? 0 : valueAt(deckM, siteNode) - mslM;
  const wholeTideM = sea.tide?.heightM ?? 0;
  const tideM = sea.tide?.isDefault ? Math.max(0, wholeTideM - offsetM) : wholeTideM;
  const riseM = study.water.seaLevelRiseM;
  const byM = (deckM === undefined ? mslM : 0) + riseM;
  return {
    seaLevelAt: (node) => valueAt(deckM ?? 0, node) + byM + tideM,
    parts: { mslM, offsetM, tideM, riseM },
    physics: { stillWaterM: raised(mesh, deckM ?? 0, byM + tideM), beforeTideM: raised(mesh, deckM ?? 0, byM) },
  };
}

/** What the still water holds and leaves out. `byDeck` is whether ADCIRC ran the deck's own tide. */
export function stillWaterNotes(study: Study, sea: Sea, { offsetM, riseM }: StillWater, byDeck: boolean): string[] {
  const { tide } = sea;
  const absent = [!tide && !byDeck && 'tide', 'waves', 'rain', riseM === 0 && 'sea-level rise'].filter(
    (part) => part !== false,
  );
  const listed = `${absent.slice(0, -1).join(', ')} and ${absent.at(-1)}`;
  const epoch = tide?.station?.epoch
    ? ` Its mean sea level is that of ${tide.station.epoch}, so give any rise since then.`
    : '';
  return [
    byDeck && "The still water is a high water of the deck's own tide, and no other tide is added.",
    !byDeck && tide?.station && `The tide is from ${describeStation(tide.station)}.${epoch}`,
    !byDeck &&
      !tide &&
      study.physics.set === 'design' &&
      study.water.tide === undefined &&
      `There is no tide station within ${FURTHEST_KM} km, so the still water has no tide. Give one with --tide or water.tide.`,
    offsetM !== 0 &&
      `The deck starts ${offsetM.toFixed(2)} m above mean sea level, and that counts once, as part of the still water.`,
    meshDatumOf(study) === UNSTATED_DATUM &&
      "The mesh's datum is not stated, so its zero is taken to be mean sea level.",
    `${capitalised(listed)} are not simulated.`,
  ].filter((note) => typeof note === 'string');
}
