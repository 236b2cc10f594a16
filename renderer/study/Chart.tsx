import { type PlotOptions, plot } from '@observablehq/plot';
import { type ReactElement, useEffect, useRef } from 'react';

export function Chart({ options }: { options: PlotOptions }): ReactElement {
  const holder = useRef<HTMLDivElement>(null);
  useEffect(() => {
    holder.current?.replaceChildren(
      plot({ width: 316, height: 150, marginLeft: 28, marginRight: 12, marginTop: 24, marginBottom: 32, ...options }),
    );
  }, [options]);
  return <div className="chart" ref={holder} />;
}
