/** The commands `levels` and `tides`. */

import { z } from 'zod';
import { formatLonLat, type LonLat } from '../geo/sphere.ts';
import { InputError } from '../io/errors.ts';
import { lonLat, parseWith } from '../schema/fields.ts';
import { describeStation, type LevelTable, levelRows } from '../schema/levels.ts';
import { levelsOf } from '../study/result.ts';
import { FURTHEST_KM, tidesOnOffer } from '../study/sea.ts';
import { type LevelOptions, levelsFrom } from './options.ts';
import { type StoredOptions, withStoredStudy } from './projects.ts';
import { type CommonOptions, columns, print } from './terminal.ts';

export function describeLevels(table: LevelTable): string[] {
  const rows = levelRows(table).map(({ label, value, isSum }) => [isSum ? label : `  ${label}`, value.toFixed(2)]);
  return [
    ...columns([['Levels', table.unit], ...rows]),
    ...table.stations.map((station) => `  From ${describeStation(station)}. ${station.attribution}`),
  ];
}

export function levels(options: CommonOptions & StoredOptions & LevelOptions): Promise<void> {
  return withStoredStudy(options, (project, { id, study, setting }) => {
    const [table, screeningEstimate] = [levelsOf(project, id, levelsFrom(options)), setting.mesh.generated];
    print(options, { ...table, screeningEstimate }, () => [
      `${study.name}${screeningEstimate ? ' (screening estimate)' : ''}`,
      ...describeLevels(table),
    ]);
  });
}

const LABELS = {
  high10: '10% exceedance high tide',
  mhhw: 'Mean higher high water',
  navd88: 'NAVD88',
  mllw: 'Mean lower low water',
};

export async function tides(options: CommonOptions & { site: LonLat; station?: string }): Promise<void> {
  const offered = await tidesOnOffer(parseWith(z.object(lonLat), options.site, 'The site'), options.station);
  const found = Object.entries(offered).flatMap(([name, height]) =>
    height ? [{ label: LABELS[name as 'mhhw'], ...height }] : [],
  );
  if (found.length === 0)
    throw new InputError(`There is no tide station within ${FURTHEST_KM} km of ${formatLonLat(options.site)}.`);
  print(options, offered, () => [
    ...columns([
      ['', 'm above MSL', 'Station'],
      ...found.map(({ label, heightM, station }) => [label, heightM.toFixed(3), describeStation(station)]),
    ]),
    ...new Set(found.map(({ station }) => station.attribution)),
  ]);
}
