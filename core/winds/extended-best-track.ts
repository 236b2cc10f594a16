/** CIRA's Extended Best Track. Longitudes are degrees west, and the wind radii run together in columns three wide. */
import {
  ATCF_BASINS,
  BadRow,
  CENTRAL_HPA,
  LAT,
  LON,
  needed,
  OUTER_HPA,
  OUTER_NMI,
  optional,
  RMAX_NMI,
  radiiKm,
  type TrackRows,
  utcMs,
  WIND_KNOTS,
} from './track-rows.ts';

const ROW =
  /^([A-Z]{2}\d{4,6})\s+((?:\S+ ){0,3}?\S+)\s+(\d{6})\s+(\d{4})((?:\s+\S+){8}) ([-\d ]{12}) ([-\d ]{12}) ([-\d ]{12}) (\S)/;

export function readExtendedBestTrack(text: string, rows: TrackRows): void {
  rows.eachLine(text, (line) => {
    const match = ROW.exec(line.trim().toUpperCase());
    if (!match) throw new BadRow('it does not have the columns of the Extended Best Track');
    const [, id, name, dayAndHour, year, values, gale, storm, hurricane, stage] = match;
    const [lat, west, wind, pressure, rMax, , outer, outerRadius] = values.trim().split(/\s+/);
    rows.add(
      {
        id,
        name: name === id.slice(0, 4) ? undefined : name,
        season: id.length === 8 ? Number(id.slice(4)) : undefined,
        basin: ATCF_BASINS[id.slice(0, 2)],
      },
      {
        timeMs: utcMs(year + dayAndHour),
        lat: needed(lat, LAT),
        lon: 0 - needed(west, LON),
        isTropical: stage === '*',
        vmaxMps: optional(wind, WIND_KNOTS),
        centralHpa: optional(pressure, CENTRAL_HPA),
        outerHpa: optional(outer, OUTER_HPA),
        outerIsobarKm: optional(outerRadius, OUTER_NMI),
        rMaxKm: optional(rMax, RMAX_NMI),
        radiiKm: radiiKm((gale + storm + hurricane).match(/.../g)?.map((cell) => cell.trim()) ?? []),
      },
    );
  });
}
