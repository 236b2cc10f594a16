/** Parallel coordinates. A drag along an axis limits it, and a click chooses the nearest line. */
import type { Plot } from '@observablehq/plot';
import { type PointerEvent, type ReactElement, useCallback, useMemo, useRef, useState } from 'react';
import { type ParallelAxis, parallelCoordinates } from '../../core/figures/inspect.ts';
import type { Run } from '../../core/schema/results.ts';
import { chooseRun } from '../app/actions.ts';
import { Chart } from '../ui/Chart.tsx';
import { useSize } from '../ui/size.ts';
import { type Column, type Filter, keptOf, type Quantity, sample } from './run-filter.ts';

const MOST_BEHIND = 150;
const LEAST_DRAG_PX = 5;

interface ParallelProps {
  runs: Run[];
  drawn: { run: Run; css: string }[];
  shown?: Run;
  columns: Column[];
  filter: Filter;
  onLimit(key: Quantity, from: number, to: number): void;
}

export function Parallel({ runs, drawn, shown, columns, filter, onLimit }: ParallelProps): ReactElement {
  const [holder, { height }] = useSize();
  const chart = useRef<Plot>(undefined);
  const onDrawn = useCallback((latest: Plot) => {
    chart.current = latest;
  }, []);
  const [brush, setBrush] = useState<{ x: number; fromY: number; toY: number }>();

  const axes = useMemo(
    () =>
      columns.map(({ key, title, decimals, read }): ParallelAxis => {
        const values = runs.map(read).filter(Number.isFinite);
        const domain: [number, number] = values.length > 0 ? [Math.min(...values), Math.max(...values)] : [0, 1];
        return { title, decimals, domain, kept: keptOf(filter, key) };
      }),
    [runs, columns, filter],
  );
  const options = useMemo(() => {
    const valuesOf = (run: Run): number[] => columns.map(({ read }) => read(run));
    const behind = drawn.length < runs.length ? sample(runs, MOST_BEHIND, columns) : [];
    const lines = [
      ...behind.map((run) => ({ values: valuesOf(run) })),
      ...drawn.map(({ run, css }) => ({ values: valuesOf(run), colour: css })),
    ];
    return parallelCoordinates(axes, lines, shown && valuesOf(shown));
  }, [axes, drawn, shown]);

  const invert = (scale: 'x' | 'y', px: number): number => chart.current?.scale(scale)?.invert?.(px) ?? 0;
  const axisAt = (px: number): number => Math.min(axes.length - 1, Math.max(0, Math.round(invert('x', px))));
  const placeOf = ({ clientX, clientY, currentTarget }: PointerEvent): [number, number] => {
    const { left, top } = currentTarget.getBoundingClientRect();
    return [clientX - left, clientY - top];
  };
  const chooseNearest = (x: number, y: number): void => {
    const along = Math.min(axes.length - 1, Math.max(0, invert('x', x)));
    const shareAt = (run: Run, axis: number): number =>
      (columns[axis].read(run) - axes[axis].domain[0]) / (axes[axis].domain[1] - axes[axis].domain[0] || 1);
    const [nearest] = drawn
      .map(({ run }) => {
        const [left, right] = [shareAt(run, Math.floor(along)), shareAt(run, Math.ceil(along))];
        return { run, away: Math.abs(left + (along % 1) * (right - left) - invert('y', y)) };
      })
      .filter(({ away }) => away < 0.05)
      .sort((a, b) => a.away - b.away);
    if (nearest) chooseRun(nearest.run.number);
  };
  const finish = (event: PointerEvent): void => {
    setBrush(undefined);
    if (!brush) return;
    const [x, y] = placeOf(event);
    if (Math.abs(y - brush.fromY) < LEAST_DRAG_PX) {
      chooseNearest(x, y);
      return;
    }
    const axis = axisAt(brush.x);
    const { domain, decimals } = axes[axis];
    const [from, to] = [Math.max(y, brush.fromY), Math.min(y, brush.fromY)].map((px) =>
      Number((domain[0] + invert('y', px) * (domain[1] - domain[0])).toFixed(decimals)),
    );
    onLimit(columns[axis].key, from, to);
  };

  return (
    <div
      className="parallel"
      ref={holder}
      onPointerDown={(event) => {
        const [x, y] = placeOf(event);
        event.currentTarget.setPointerCapture(event.pointerId);
        setBrush({ x: chart.current?.scale('x')?.apply(axisAt(x)), fromY: y, toY: y });
      }}
      onPointerMove={(event) => brush && setBrush({ ...brush, toY: placeOf(event)[1] })}
      onPointerUp={finish}
      onPointerCancel={() => setBrush(undefined)}
    >
      {height > 0 && <Chart options={options} height={height} onDrawn={onDrawn} />}
      {brush && (
        <div
          className="brush"
          style={{ left: brush.x, top: Math.min(brush.fromY, brush.toY), height: Math.abs(brush.toY - brush.fromY) }}
        />
      )}
    </div>
  );
}
