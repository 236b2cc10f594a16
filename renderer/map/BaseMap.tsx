/** Every map starts from this: the land, a scale bar, the cursor's place, and zooming by mouse or keyboard. */
import './map.css';
import { type Layer, type MapViewState, type PickingInfo, WebMercatorViewport } from '@deck.gl/core';
import { BitmapLayer } from '@deck.gl/layers';
import { DeckGL, type DeckGLProps } from '@deck.gl/react';
import { LocateFixed, Minus, Plus } from 'lucide-react';
import { type ReactElement, type ReactNode, useEffect, useRef, useState } from 'react';
import type { Bounds, LonLat } from '../../core/api/contract.ts';
import { formatLonLat } from '../../core/schema/results.ts';
import { core } from '../app/core.ts';
import { useAnswer, useIsDark } from '../app/hooks.ts';

export type Camera = Pick<MapViewState, 'longitude' | 'latitude' | 'zoom'>;

interface BaseMapProps {
  label: string;
  /** Where the map starts, and returns to whenever these values change. */
  home: Camera;
  /** Give both to move maps together. */
  camera?: Camera;
  onCamera?(camera: Camera): void;
  /** What is in view, once the map has come to rest. */
  onBounds?(bounds: Bounds): void;
  layers: (Layer | false | undefined)[];
  /** A click, or Enter for the middle of the map. */
  onPick?(point: LonLat, info?: PickingInfo): void;
  /** Undefined as the cursor leaves. */
  onHover?(point: LonLat | undefined, info: PickingInfo): void;
  /** Said after the cursor's place, such as the value under it. */
  readout?: string;
  /** Passed on to deck.gl. */
  deck?: Partial<DeckGLProps>;
  children?: ReactNode;
}

export const ON_TOP = { depthCompare: 'always' } as const;
const [LEAST_ZOOM, MOST_ZOOM, FURTHEST_LAT] = [1, 15, 85];
/** The picture of the land overhangs the view by this share on each side, so that a short pan shows no gap. */
const OVERHANG = 0.15;

export function metresPerPixelAt(latitude: number, zoom: number): number {
  return (40_075_017 * Math.cos((latitude * Math.PI) / 180)) / 512 / 2 ** zoom;
}

async function pictureOfLand(
  viewport: WebMercatorViewport,
): Promise<{ image: ImageBitmap; bounds: [number, number, number, number] }> {
  const [across, down] = [OVERHANG * viewport.width, OVERHANG * viewport.height];
  const [west, top] = viewport.unproject([-across, -down]);
  const [east, bottom] = viewport.unproject([viewport.width + across, viewport.height + down]);
  const [south, north] = [Math.max(bottom, -FURTHEST_LAT), Math.min(top, FURTHEST_LAT)];
  const [width, height] = [viewport.width, viewport.height].map((size) =>
    Math.min(4096, Math.ceil(size * (1 + 2 * OVERHANG) * Math.min(devicePixelRatio, 1.5))),
  );
  const pixels = await core.basemap({ west, east, south, north, width, height });
  return {
    image: await createImageBitmap(new ImageData(pixels, width, height), { premultiplyAlpha: 'none' }),
    bounds: [west, south, east, north],
  };
}

function ScaleBar({ metresPerPixel }: { metresPerPixel: number }): ReactElement {
  const power = 10 ** Math.floor(Math.log10(100 * metresPerPixel));
  const metres = power * ([5, 2].find((step) => step * power <= 100 * metresPerPixel) ?? 1);
  return (
    <span>
      <span className="scale" style={{ width: metres / metresPerPixel }} />
      {metres < 1000 ? `${metres} m` : `${(metres / 1000).toLocaleString('en')} km`}
    </span>
  );
}

export function BaseMap({
  label,
  home,
  layers,
  onBounds,
  onPick,
  onHover,
  readout,
  deck,
  children,
  ...shared
}: BaseMapProps): ReactElement {
  const [ownCamera, setOwnCamera] = useState(home);
  const { camera = ownCamera, onCamera = setOwnCamera } = shared;
  const [size, setSize] = useState<{ width: number; height: number }>();
  const [cursor, setCursor] = useState<LonLat>();
  const holder = useRef<HTMLElement>(null);
  const { longitude, latitude, zoom } = camera;
  useEffect(() => onCamera(home), [home.longitude, home.latitude, home.zoom]);

  const { value: land } = useAnswer(
    () => {
      if (!size) return;
      const viewport = new WebMercatorViewport({ longitude, latitude, zoom, ...size });
      onBounds?.(viewport.getBounds());
      return pictureOfLand(viewport);
    },
    [longitude, latitude, zoom, size],
    60,
  );
  const tintColor: [number, number, number] = useIsDark() ? [44, 52, 58] : [240, 237, 227];
  const pointOf = ({ coordinate, x }: PickingInfo): LonLat | undefined =>
    coordinate && x >= 0 ? { lon: coordinate[0], lat: coordinate[1] } : undefined;
  const zoomBy = (step: number): void =>
    onCamera({ longitude, latitude, zoom: Math.min(MOST_ZOOM, Math.max(LEAST_ZOOM, zoom + step)) });

  return (
    <section
      className="map"
      aria-label={label}
      ref={holder}
      onKeyDown={({ key, target }) =>
        key === 'Enter' && target instanceof HTMLCanvasElement && onPick?.({ lon: longitude, lat: latitude })
      }
    >
      <DeckGL
        viewState={{ longitude, latitude, zoom, minZoom: LEAST_ZOOM, maxZoom: MOST_ZOOM }}
        onViewStateChange={({ viewState }) => onCamera(viewState as MapViewState)}
        controller={{ dragRotate: false, doubleClickZoom: false }}
        layers={[land && new BitmapLayer({ id: 'land', ...land, tintColor, parameters: ON_TOP }), ...layers]}
        onResize={(resized) => resized.width > 0 && setSize(resized)}
        onLoad={() =>
          holder.current
            ?.querySelector('canvas')
            ?.setAttribute('aria-label', `${label}. Arrows move it, and Enter picks its middle.`)
        }
        onClick={(info) => {
          const point = pointOf(info);
          if (point) onPick?.(point, info);
        }}
        onHover={(info) => {
          setCursor(pointOf(info));
          onHover?.(pointOf(info), info);
        }}
        getCursor={({ isDragging, isHovering }) =>
          isDragging ? 'grabbing' : isHovering ? 'pointer' : onPick ? 'crosshair' : 'grab'
        }
        {...deck}
      />
      {children}
      <div className="float zoom">
        <button type="button" className="plain" aria-label="Zoom in" onClick={() => zoomBy(1)}>
          <Plus />
        </button>
        <button type="button" className="plain" aria-label="Zoom out" onClick={() => zoomBy(-1)}>
          <Minus />
        </button>
        <button type="button" className="plain" aria-label="Recentre" onClick={() => onCamera(home)}>
          <LocateFixed />
        </button>
      </div>
      <div className="margin">
        <ScaleBar metresPerPixel={metresPerPixelAt(latitude, zoom)} />
        <span>{formatLonLat(cursor ?? { lon: longitude, lat: latitude })}</span>
        <span>{readout}</span>
        <span className="credit one-line">Natural Earth · ETOPO1 (NOAA)</span>
      </div>
    </section>
  );
}
