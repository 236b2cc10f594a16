import type { ReactElement } from 'react';
import { type ColourScale, DRY_COLOUR } from './colours.ts';

export function Legend({
  scale,
  hasTrack,
  hasDry,
}: {
  scale: ColourScale;
  hasTrack: boolean;
  hasDry: boolean;
}): ReactElement {
  const stops = Array.from({ length: 21 }, (_, stop) => scale.cssAt(stop / 20));
  return (
    <figure className="legend">
      <figcaption>{scale.label}</figcaption>
      <div className="ramp" style={{ background: `linear-gradient(to right, ${stops.join()})` }} />
      <div className="ticks">
        {scale.ticks.map((tick) => (
          <span key={tick} style={{ left: `${100 * scale.placeOf(tick)}%` }}>
            {tick}
          </span>
        ))}
      </div>
      <div className="keys">
        <span className="key site">Site</span>
        {hasTrack && <span className="key track">Worst track</span>}
        {hasDry && (
          <span className="key dry" style={{ '--swatch': DRY_COLOUR } as object}>
            Dry
          </span>
        )}
      </div>
    </figure>
  );
}
