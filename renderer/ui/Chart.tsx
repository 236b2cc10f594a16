import { type Plot, type PlotOptions, plot } from '@observablehq/plot';
import { type ReactElement, useEffect, useRef } from 'react';
import { useSize } from './size.ts';

interface ChartProps {
  /** From core/figures. Memoise them: the chart is drawn again whenever they are a new object. */
  options: PlotOptions;
  height?: number;
  /** For a caller that needs the chart's scales, or its events. */
  onDrawn?(chart: (SVGSVGElement | HTMLElement) & Plot): void;
}

/** As wide as its place. A screen reader gets the figure's `ariaLabel`. */
export function Chart({ options, height = 220, onDrawn }: ChartProps): ReactElement {
  const holder = useRef<HTMLDivElement>(null);
  const [watch, size] = useSize();
  const width = Math.floor(size.width);
  useEffect(() => watch(holder.current as HTMLElement), []);
  useEffect(() => {
    if (width === 0) return;
    const chart = plot({ height, marginTop: 26, marginBottom: 36, ...options, width, ariaLabel: null });
    chart.setAttribute('aria-hidden', 'true');
    holder.current?.replaceChildren(chart);
    onDrawn?.(chart);
  }, [options, width, height, onDrawn]);
  return (
    <div
      className="chart"
      role="img"
      aria-label={options.ariaLabel ?? 'Chart'}
      style={{ minHeight: options.height ?? height }}
      ref={holder}
    />
  );
}
