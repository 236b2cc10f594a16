/** Compares two sets of storms, property by property. */
import { setImmediate } from 'node:timers/promises';
import { lonNear, RAD_PER_DEG } from '../geo/sphere.ts';
import { InputError } from '../io/errors.ts';
import {
  BASINS,
  type Basin,
  BUNDLED,
  type DataComparison,
  type DataComparisonRequest,
  type DataSet,
  PROPERTIES,
  type Property,
  type PropertyComparison,
} from '../schema/data-sets.ts';
import { seeded } from '../stats/random.ts';
import { mean, standardDeviation } from '../stats/summary.ts';
import { distanceBetween, resampledPValue } from '../stats/two-sample.ts';
import { isHurricane } from '../winds/best-track.ts';
import { bundledTracks } from '../winds/bundled.ts';
import { CASE_RULE, type CaseFile, casesOfTracks, readCases } from '../winds/cases.ts';
import { stormsOf } from '../winds/targets.ts';

const ANGLES: Property[] = ['bearing', 'am'];
const LEAST_VALUES = 5;
export const BUNDLED_NAME = 'Bundled IBTrACS';

/** The mean direction of some angles, and their circular standard deviation. */
export function circularSummary(anglesDeg: number[]): { mean: number; deviation: number } {
  const [sine, cosine] = [Math.sin, Math.cos].map((part) => mean(anglesDeg.map((deg) => part(deg * RAD_PER_DEG))));
  const deviation = Math.sqrt(Math.max(0, -2 * Math.log(Math.hypot(sine, cosine))));
  return { mean: Math.atan2(sine, cosine) / RAD_PER_DEG, deviation: deviation / RAD_PER_DEG };
}

async function casesFrom(source: string, basin?: Basin): Promise<CaseFile> {
  if (source !== BUNDLED) return readCases(source);
  const tracks = bundledTracks().filter((track) => !basin || track.basin === basin);
  const notes = [`${BUNDLED_NAME}: the fixes used are those that are ${CASE_RULE}.`];
  return { name: BUNDLED_NAME, tracks, cases: casesOfTracks(tracks, true), notes };
}

function dataSetOf({ name, cases: all, tracks }: CaseFile, { basin, hurricanes }: DataComparisonRequest): DataSet {
  const trackOf = new Map(tracks.map((track) => [track.id, track]));
  // A training table names no basin, and is used whole.
  const cases = all.filter(
    ({ storm, vm }) => (!basin || (trackOf.get(storm)?.basin || basin) === basin) && (!hurricanes || isHurricane(vm)),
  );
  if (cases.length < LEAST_VALUES)
    throw new InputError(
      `${name} has ${cases.length} fixes to compare${basin ? ` in the ${BASINS[basin]}` : ''}, and ${LEAST_VALUES} are needed.`,
    );
  const column = (read: (each: (typeof cases)[number]) => number | undefined): Float32Array =>
    Float32Array.from(cases, (each) => read(each) ?? Number.NaN);
  const values = {
    lon: column(({ storm, timeMs }) => trackOf.get(storm)?.fixes.find((fix) => fix.timeMs === timeMs)?.lon),
    lat: column(({ features }) => features.latDeg),
    speed: column(({ features }) => features.speedMps),
    bearing: column(({ features }) => features.bearingDeg),
    pc: column(({ features }) => features.centralHpa),
    vm: column(({ vm }) => vm),
    rm: column(({ rm }) => rm),
    am: column(({ am, features }) => am && (features.latDeg < 0 ? -am : am) / RAD_PER_DEG),
  };
  return { name, storms: stormsOf(cases).length, fixes: cases.length, values };
}

export async function compareDataSets(request: DataComparisonRequest): Promise<DataComparison> {
  const files = await Promise.all(request.sources.map((source) => casesFrom(source, request.basin)));
  const sets = files.map((file) => dataSetOf(file, request));
  const known = (property: Property): number[][] =>
    sets.map(({ values }) => [...values[property]].filter(Number.isFinite));
  const middleLon = circularSummary(known('lon').flat()).mean;
  for (const { values } of sets) values.lon = values.lon.map((lon) => lonNear(lon, middleLon));

  const [rows, absent]: [PropertyComparison[], string[]] = [[], []];
  for (const property of Object.keys(PROPERTIES) as Property[]) {
    const [a, b] = known(property);
    if (Math.min(a.length, b.length) < LEAST_VALUES) {
      absent.push(PROPERTIES[property].replace(/ \(.*/, ''));
      continue;
    }
    const summaries = [a, b].map((own) => ({
      count: own.length,
      ...(ANGLES.includes(property) ? circularSummary(own) : { mean: mean(own), deviation: standardDeviation(own, 1) }),
    }));
    rows.push({
      property,
      summaries,
      ...distanceBetween(a, b),
      meanPValue: resampledPValue(a, b, seeded(request.seed)),
    });
    await setImmediate();
  }
  const notes = [
    ...files.flatMap((file) => file.notes),
    ...(request.hurricanes ? ['Of those, only fixes of 64 knots or more are compared.'] : []),
    ...(absent.length > 0 ? [`Not compared, because one set or both lack it: ${absent.join(', ')}.`] : []),
    'CRPS is the integral of the squared gap between the two cumulative distributions, in the unit of the property.',
    'Mean p is over 1,000 Kolmogorov-Smirnov tests of up to 1,000 values drawn from each set. Under 0.05 suggests that they differ, but the fixes of one storm are not independent, so it is too ready to say so.',
    'Angles run from −180° to 180°, and those of southern storms are mirrored.',
  ];
  return { sets, rows, notes: [...new Set(notes)] };
}
