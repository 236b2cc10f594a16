/** NHC's HURDAT2: a heading for each storm, then its fixes in 20 fields, or 21 with the radius of maximum wind. */
import {
  ATCF_BASINS,
  BadRow,
  CENTRAL_HPA,
  cellsOf,
  isTropicalStage,
  lettered,
  optional,
  RMAX_NMI,
  radiiKm,
  type StormHeading,
  type TrackRows,
  utcMs,
  WIND_KNOTS,
} from './track-rows.ts';

export function readHurdat(text: string, rows: TrackRows): void {
  let storm: StormHeading | undefined;
  let [rowsLeft, headingLine] = [0, 0];
  const endStorm = (): void => {
    if (rowsLeft > 0) rows.badRows.push({ line: headingLine, cause: `${rowsLeft} of this storm's rows are absent` });
    rowsLeft = 0;
  };
  rows.eachLine(text, (line, number) => {
    const all = cellsOf(line.toUpperCase());
    const cells = all.slice(0, all.findLastIndex(Boolean) + 1);
    if (/^[A-Z]/.test(cells[0])) {
      const [id, name, count] = cells;
      endStorm();
      if (!/^[A-Z]{2}\d{6},\d+$/.test(`${id},${count}`))
        throw new BadRow("a storm's heading must hold its id, its name and its number of rows");
      storm = { id, name, season: Number(id.slice(4)), basin: ATCF_BASINS[id.slice(0, 2)] };
      [rowsLeft, headingLine] = [Number(count), number];
      return;
    }
    if (!storm || rowsLeft-- <= 0) throw new BadRow("no storm's heading counts this row");
    if (cells.length !== 20 && cells.length !== 21)
      throw new BadRow(`a row needs 20 or 21 fields, not ${cells.length}`);
    const [day, time, , stage, lat, lon, wind, pressure] = cells;
    rows.add(storm, {
      timeMs: utcMs(day + time.padStart(4, '0')),
      ...lettered(lat, lon),
      isTropical: isTropicalStage(stage),
      vmaxMps: optional(wind, WIND_KNOTS),
      centralHpa: optional(pressure, CENTRAL_HPA),
      rMaxKm: optional(cells[20], RMAX_NMI),
      radiiKm: radiiKm(cells.slice(8, 20)),
    });
  });
  endStorm();
}
