import type { ReactElement } from 'react';
import { MODEL_NAMES } from '../../core/schema/models.ts';
import type { Run } from '../../core/schema/results.ts';
import { chooseRun, go } from '../app/actions.ts';
import { Grid, type GridColumn } from '../ui/Grid.tsx';
import { RunChips, type Worst } from './RunChips.tsx';
import type { Column } from './run-filter.ts';

interface RunTableProps {
  runs: Run[];
  columns: Column[];
  shown?: number;
  worst: Worst;
}

const figureOf = ({ key, title, read, decimals }: Column): GridColumn<Run> => ({
  key,
  title,
  read,
  cell: (run) => (Number.isNaN(read(run)) ? '—' : (Number(read(run).toFixed(decimals)) + 0).toFixed(decimals)),
  isFigure: true,
  isGreatestFirst: key === 'surge',
});

export function RunTable({ runs, columns, shown, worst }: RunTableProps): ReactElement {
  const all: GridColumn<Run>[] = [
    { key: 'number', title: 'Run', read: ({ number }) => number },
    { key: 'state', title: 'State', read: ({ state }) => state, cell: (run) => <RunChips run={run} worst={worst} /> },
    { key: 'model', title: 'Solver', read: ({ model }) => MODEL_NAMES[model].short },
    ...[...columns.slice(-1), ...columns.slice(0, -1)].map(figureOf),
  ];
  return (
    <Grid
      label="Runs"
      className="run-table"
      rows={runs}
      columns={all}
      firstBy="surge"
      keyOf={({ number }) => number}
      chosen={shown}
      onChoose={({ number }) => chooseRun(number)}
      onOpen={() => go('map')}
    >
      {runs.length === 0 && <p className="quiet">No run passes the filter.</p>}
    </Grid>
  );
}
