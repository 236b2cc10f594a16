import type { ReactElement } from 'react';
import { type PastStorm, wholeOrDash } from '../../core/schema/past-storms.ts';
import { Grid, type GridColumn } from '../ui/Grid.tsx';
import { usePast } from './state.ts';

const figure = (key: string, unit: string, read: (storm: PastStorm) => number | undefined): GridColumn<PastStorm> => ({
  key,
  title: (
    <span>
      {key} <small>{unit}</small>
    </span>
  ),
  read,
  cell: (storm) => wholeOrDash(read(storm)),
  isFigure: true,
});

const COLUMNS: GridColumn<PastStorm>[] = [
  { key: 'name', title: 'Storm', read: ({ name }) => name },
  { key: 'date', title: 'Date', read: ({ closest }) => closest.time.slice(0, 10), isGreatestFirst: true },
  figure('Closest', 'km', ({ closest }) => closest.distanceKm),
  { ...figure('Wind', 'm/s', ({ closest }) => closest.wind1MinMps), isGreatestFirst: true },
  figure('Centre', 'hPa', ({ closest }) => closest.centralHpa),
  { ...figure('Peak', 'm/s', (storm) => storm.peakWind1MinMps), isGreatestFirst: true },
];

export function StormTable({ storms, chosen }: { storms: PastStorm[]; chosen: PastStorm }): ReactElement {
  return (
    <Grid
      label="Storms"
      className="storm-table"
      rows={storms}
      columns={COLUMNS}
      firstBy="Peak"
      headPx={42}
      keyOf={({ id }) => id}
      chosen={chosen.id}
      onChoose={({ id }) => usePast.setState({ chosenId: id })}
    />
  );
}
