/** Looks up the tide and the datums at a study's site. */
import { formatLonLat, type LonLat } from '../geo/sphere.ts';
import { InputError } from '../io/errors.ts';
import { datumFor, type Sea, UNSTATED_DATUM } from '../schema/levels.ts';
import type { Study } from '../schema/study.ts';
import { datumNamed, isAtStations } from '../water/datums.ts';
import { datumAboveMsl, exceedanceHighTide, type FromStation } from '../water/stations.ts';

/** How far off a station may be: for a datum, and for a tide, where even a rough one is nearer the truth than none. */
export const [NEAR_KM, FURTHEST_KM] = [50, 200];
const USUAL_DATUMS = ['NAVD88', 'MLLW'];

export function meshDatumOf({ mesh }: Study): string {
  return mesh.source === 'generated' ? 'MSL' : mesh.datum ? datumNamed(mesh.datum) : UNSTATED_DATUM;
}

async function tideOf({ site, water, physics }: Study): Promise<Sea['tide']> {
  const { tide = physics.set === 'design' ? 'mhhw' : 'none', station } = water;
  if (tide === 'none') return undefined;
  if (typeof tide === 'number') return { label: 'Tide, as given', heightM: tide, isDefault: false };
  const isDefault = water.tide === undefined;
  const found =
    tide === 'mhhw'
      ? await datumAboveMsl('MHHW', site, FURTHEST_KM, station)
      : await exceedanceHighTide(site, FURTHEST_KM, station);
  if (!found && !isDefault)
    throw new InputError(
      `There is no tide station within ${FURTHEST_KM} km of ${formatLonLat(site)}. Give the tide as a height above mean sea level.`,
    );
  const label = tide === 'mhhw' ? 'Tide: mean higher high water' : 'Tide: 10% exceedance high tide';
  return found && { ...found, label, isDefault };
}

/** Each is a height above mean sea level. */
export type TidesOnOffer = Record<'high10' | 'mhhw' | 'navd88' | 'mllw', FromStation>;

export async function tidesOnOffer(site: LonLat, station?: string): Promise<TidesOnOffer> {
  return {
    high10: await exceedanceHighTide(site, FURTHEST_KM, station),
    mhhw: await datumAboveMsl('MHHW', site, FURTHEST_KM, station),
    navd88: await datumNear('NAVD88', site, station),
    mllw: await datumNear('MLLW', site, station),
  };
}

/** From the station chosen, if it has the datum. */
async function datumNear(name: string, site: LonLat, station?: string): Promise<FromStation> {
  return (
    (station ? await datumAboveMsl(name, site, NEAR_KM, station) : undefined) ?? datumAboveMsl(name, site, NEAR_KM)
  );
}

/** Refuses a datum that cannot be related to the sea. */
export async function lookUpSea(study: Study): Promise<Sea> {
  const { site, mesh, water } = study;
  const meshDatum = meshDatumOf(study);
  const tide = await tideOf(study);
  const givenM = mesh.source === 'file' ? mesh.mslAboveDatumM : undefined;
  const datums: Sea['datums'] = [
    ...(givenM === undefined ? [] : [{ name: meshDatum, mslM: givenM }]),
    ...(givenM !== undefined && meshDatum === 'MSL' ? [] : [{ name: 'MSL', mslM: 0 }]),
  ];
  for (const name of new Set([meshDatum, datumNamed(water.datum ?? meshDatum), ...USUAL_DATUMS])) {
    if (!isAtStations(name) || datums.some((datum) => datum.name === name)) continue;
    const found = await datumNear(name, site, water.station);
    if (found) datums.push({ name, mslM: -found.heightM, station: found.station });
  }
  if (meshDatum !== UNSTATED_DATUM && !datums.some(({ name }) => name === meshDatum)) {
    throw new InputError(
      `No tide station near the site gives ${meshDatum}, the mesh's datum. Give the height of mean sea level above it with --msl-above-datum or mesh.mslAboveDatumM.`,
    );
  }
  datumFor({ datums }, meshDatum, water.datum);
  return { tide, datums };
}
