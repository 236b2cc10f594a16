import type { Layer, PickingInfo } from '@deck.gl/core';
import { LineLayer, PathLayer } from '@deck.gl/layers';
import { interpolatePlasma } from 'd3-scale-chromatic';
import { type ReactElement, useMemo, useState } from 'react';
import type { LonLat } from '../../core/api/contract.ts';
import { lonNear } from '../../core/figures/geo.ts';
import { circleAround, type PastStorm, type PastStorms, type TrackLegs } from '../../core/schema/past-storms.ts';
import { useIsDark } from '../app/hooks.ts';
import { BaseMap, ON_TOP } from '../map/BaseMap.tsx';
import { type ColourScale, colourOf } from '../map/colours.ts';
import { type Key, Legend, SITE_KEY } from '../map/Legend.tsx';
import { type Colour, dotsLayer, siteLayer } from '../map/layers.ts';
import { placeSite, usePast } from './state.ts';

const WORLD = { longitude: -60, latitude: 20, zoom: 1.5 };
const MOST_MPS = 80;
const UNKNOWN: Colour = [135, 148, 160, 255];
const KEYS: Key[] = [SITE_KEY, { label: 'Closest point', shape: 'dot', colour: '#111' }];
const UNKNOWN_KEY: Key = { label: 'No wind recorded', shape: 'line', colour: `rgb(${UNKNOWN.slice(0, 3)})` };

/** In either theme, the strongest winds stand out most from the sea. */
function windScale(isDark: boolean): ColourScale {
  return {
    label: 'Wind (m/s, 1-minute mean at 10 m)',
    ticks: [0, 20, 40, 60, 80].map((tick) => ({ tick, place: tick / MOST_MPS })),
    placeOf: (windMps) => windMps / MOST_MPS,
    cssAt: (place) => interpolatePlasma(isDark ? 0.05 + 0.95 * place : 0.95 * (1 - place)),
  };
}

function legsLayer(
  id: string,
  { ends, windMps }: TrackLegs,
  [from, to]: number[],
  colourAt: (windMps: number) => Colour,
  props: object,
): Layer {
  const end = (offset: number) => ({ value: ends.subarray(4 * from, 4 * to), size: 2, stride: 16, offset });
  return new LineLayer({
    id,
    data: { length: to - from, attributes: { getSourcePosition: end(0), getTargetPosition: end(8) } },
    getColor: (_, { index }) => colourAt(windMps[from + index]),
    parameters: ON_TOP,
    ...props,
  });
}

export function TracksMap({
  found,
  chosen,
}: {
  found?: PastStorms & { legs: TrackLegs };
  chosen?: PastStorm;
}): ReactElement {
  const [centre, isDark] = [usePast((state) => state.centre), useIsDark()];
  const [hovered, setHovered] = useState<PastStorm>();
  const scale = useMemo(() => windScale(isDark), [isDark]);
  const colourAt = useMemo(() => {
    const colours = Array.from({ length: MOST_MPS + 1 }, (_, windMps) => colourOf(scale, windMps));
    return (windMps: number): Colour => colours[Math.min(MOST_MPS, Math.round(windMps))] ?? UNKNOWN;
  }, [scale]);
  const ink: Colour = isDark ? [228, 235, 241, 255] : [23, 35, 45, 255];

  const all = useMemo(
    () =>
      found && [
        legsLayer('tracks', found.legs, [0, found.legs.windMps.length], colourAt, {
          getWidth: 1.5,
          opacity: 0.4,
          pickable: true,
        }),
        new PathLayer<LonLat[]>({
          id: 'radius',
          data: [circleAround(found.site, found.radiusKm)],
          getPath: (ring) => ring.flatMap(({ lon, lat }) => [lon, lat]),
          positionFormat: 'XY',
          getColor: ink,
          widthUnits: 'pixels',
          parameters: ON_TOP,
        }),
      ],
    [found, colourAt],
  );
  const marked = useMemo(() => {
    if (!found || !chosen) return [];
    const place = found.storms.indexOf(chosen);
    const span = [...found.legs.firsts.subarray(place, place + 2)];
    const { lon, lat } = chosen.closest;
    return [
      legsLayer('chosen-edge', found.legs, span, () => ink, { getWidth: 7 }),
      legsLayer('chosen', found.legs, span, colourAt, { getWidth: 5 }),
      dotsLayer('closest', [{ lon: lonNear(lon, found.site.lon), lat }], [17, 17, 17, 255], 5),
    ];
  }, [found, chosen, colourAt]);
  const hasUnknown = useMemo(() => found?.legs.windMps.some(Number.isNaN), [found]);

  const stormAt = (info?: PickingInfo): PastStorm | undefined =>
    info?.layer ? found?.storms[found.legs.firsts.findLastIndex((first) => first <= info.index)] : undefined;
  const zoom = Math.log2(4400 / (found?.radiusKm ?? 200));
  return (
    <BaseMap
      label="Tracks of past storms"
      home={centre ? { longitude: centre.lon, latitude: centre.lat, zoom } : WORLD}
      layers={[...(all ?? []), ...marked, found && siteLayer(found.site)]}
      onPick={(point, info) => {
        const storm = stormAt(info);
        if (storm) usePast.setState({ chosenId: storm.id });
        else placeSite(point, !centre);
      }}
      onHover={(_, info) => setHovered(stormAt(info))}
      readout={hovered?.label}
    >
      <p className="float top-left small">
        {chosen ? 'Click a track to choose it, or elsewhere to move the site' : 'Click to place the site'}
      </p>
      {found && (
        <Legend
          scales={chosen && [scale]}
          keys={chosen ? [...KEYS, ...(hasUnknown ? [UNKNOWN_KEY] : [])] : [SITE_KEY]}
        />
      )}
    </BaseMap>
  );
}
