import { z } from 'zod';
import { formatLonLat, type LonLat } from '../geo/sphere.ts';
import { InputError } from '../io/errors.ts';
import { writeWhole } from '../io/files.ts';
import { lonLat, parseWith } from '../schema/fields.ts';
import {
  badRowWords,
  extractOptions,
  factsOf,
  nearRadiusKm,
  noStormWords,
  studyFrom,
  type TrackFileSummary,
  USUAL_RADIUS_KM,
  wholeOrDash,
} from '../schema/past-storms.ts';
import { counted } from '../schema/words.ts';
import { pastStorms, summaryOf, writeExtraction } from '../study/past-storms.ts';
import { extractFromAircraft } from '../winds/aircraft.ts';
import { extractFromWrf } from '../winds/extract.ts';
import { readTrackFile } from '../winds/read.ts';
import { type CommonOptions, columns, labelled, print, say } from './terminal.ts';

function printSummary(options: CommonOptions, title: string, summary: TrackFileSummary): void {
  const after = [...summary.notes, ...summary.badRows.map(badRowWords)];
  print(options, summary, () => [
    title,
    ...labelled(Object.entries(factsOf(summary))),
    ...(after.length > 0 ? ['', ...after] : []),
  ]);
}

export async function check(path: string, options: CommonOptions): Promise<void> {
  printSummary(options, path, summaryOf(await readTrackFile(path)));
}

const nearOptions = z.object({ site: z.object(lonLat), radius: nearRadiusKm.default(USUAL_RADIUS_KM) });

export async function near(options: CommonOptions & { site: LonLat; tracks?: string; out?: string }): Promise<void> {
  const { site, radius } = parseWith(nearOptions, options, 'The options');
  const file = options.tracks ? await readTrackFile(options.tracks) : undefined;
  if (file?.badRows.length)
    say(`${file.name}: left out ${counted(file.badRows.length, 'bad row')}, which "tracks check" lists.`);
  const { legs: _, ...found } = pastStorms(site, radius, file);
  const strongest = found.storms.find(({ storm }) => storm);
  const study = strongest?.storm && studyFrom(site, strongest, strongest.storm);
  if (options.out) {
    if (!study) throw new InputError(`${noStormWords(found)} Try a larger --radius.`);
    writeWhole(options.out, `${JSON.stringify(study, null, 2)}\n`);
  }
  print(options, { ...found, study }, () =>
    found.storms.length === 0
      ? [noStormWords(found)]
      : [
          `${counted(found.storms.length, 'storm')} within ${radius} km of ${formatLonLat(site)}`,
          ...columns([
            ['Storm', 'Closest on', 'km', 'Wind m/s', 'Centre hPa', 'Peak m/s'],
            ...found.storms.map(({ label, closest, peakWind1MinMps }) => [
              label,
              closest.time.slice(0, 10),
              ...[closest.distanceKm, closest.wind1MinMps, closest.centralHpa, peakWind1MinMps].map(wholeOrDash),
            ]),
          ]),
          '',
          'Winds are 1-minute means at 10 m. The peak is the strongest inside the radius, as a tropical cyclone.',
          ...(options.out && study ? [`Wrote ${options.out}. ${study.storm.source}`] : [`Source: ${found.source}.`]),
        ],
  );
}

export async function extract(
  paths: string[],
  options: CommonOptions & { out: string; spinUp?: number; smooth?: number },
): Promise<void> {
  const hours = parseWith(extractOptions, { spinUpHours: options.spinUp, smoothHours: options.smooth }, 'The options');
  printSummary(
    options,
    `Wrote ${options.out}`,
    writeExtraction(await extractFromWrf(paths, hours), options.out, paths),
  );
}

export function aircraft(paths: string[], options: CommonOptions & { out: string }): void {
  printSummary(options, `Wrote ${options.out}`, writeExtraction(extractFromAircraft(paths), options.out, paths));
}
