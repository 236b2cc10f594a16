import { WebMercatorViewport } from '@deck.gl/core';
import { type ReactElement, useMemo } from 'react';
import type { HindcastView } from '../../core/api/contract.ts';
import { lonNear } from '../../core/figures/geo.ts';
import type { GaugeResult } from '../../core/schema/hindcast.ts';
import { useLengths } from '../app/hooks.ts';
import { BaseMap } from '../map/BaseMap.tsx';
import { DRY_COLOUR, highestOf, surgeScale } from '../map/colours.ts';
import { rampOf } from '../map/field-layer.ts';
import { type Key, Legend, SITE_KEY, TRACK_KEY } from '../map/Legend.tsx';
import { dotsLayer, siteLayer, trackLayers, valuesLayer } from '../map/layers.ts';

const KEYS: Key[] = [
  { label: 'Gauge', shape: 'dot', colour: '#e69f00' },
  { ...SITE_KEY, label: 'Chosen' },
  TRACK_KEY,
  { label: 'Dry', shape: 'patch', colour: DRY_COLOUR },
];
/** A click this near a gauge chooses it. */
const PICK_PIXELS = 14;

interface HindcastMapProps {
  view: HindcastView;
  chosen: GaugeResult;
  onChoose(gauge: GaugeResult): void;
}

export function HindcastMap({ view: { result, mesh, peakFieldM }, chosen, onChoose }: HindcastMapProps): ReactElement {
  const lengths = useLengths();
  const { path, nearestHour, gauges, datum } = result;
  const impact = path[nearestHour];
  const places = useMemo(
    () =>
      gauges.map((gauge) => ({
        gauge,
        lat: gauge.lat,
        lon: lonNear(gauge.lon, impact.lon),
      })),
    [gauges, impact],
  );
  const home = useMemo(() => {
    const framed = [impact, ...places.filter(({ gauge }) => gauge.state !== 'too far')];
    const corner = (pick: typeof Math.min): [number, number] => [
      pick(...framed.map(({ lon }) => lon)),
      pick(...framed.map(({ lat }) => lat)),
    ];
    return new WebMercatorViewport({ width: 720, height: 440 }).fitBounds([corner(Math.min), corner(Math.max)], {
      padding: 60,
      maxZoom: 6.8,
    });
  }, [places, impact]);
  const scale = useMemo(
    () => surgeScale(highestOf(peakFieldM), lengths, 'Peak water level', datum),
    [peakFieldM, lengths, datum],
  );
  const layers = useMemo(
    () => [
      valuesLayer(mesh, peakFieldM, rampOf(scale)),
      ...trackLayers({ path, impact }, impact.headingDeg),
      dotsLayer('gauges', places, [230, 159, 0, 255], 5),
    ],
    [mesh, peakFieldM, scale, path, impact, places],
  );
  const heightOf = (levelM: number | null, otherwise: string): string =>
    levelM === null ? otherwise : lengths.describe(levelM);
  return (
    <BaseMap
      label={`Map of the peak water level in ${result.storm}`}
      home={{ longitude: home.longitude, latitude: home.latitude, zoom: home.zoom }}
      layers={[...layers, siteLayer(places[gauges.indexOf(chosen)])]}
      onPick={(point, info) => {
        const away = ({ lon, lat }: typeof point): number => Math.hypot(lon - point.lon, lat - point.lat);
        const nearest = places.reduce((a, b) => (away(b) < away(a) ? b : a));
        if (!info?.viewport || (away(nearest) * 512 * 2 ** info.viewport.zoom) / 360 < PICK_PIXELS)
          onChoose(nearest.gauge);
      }}
    >
      <div className="float top-left chosen-gauge" role="status">
        <h2 className="one-line">{chosen.name}</h2>
        Simulated {heightOf(chosen.peakM, chosen.state)} · observed {heightOf(chosen.observedPeakM, 'not known')}
      </div>
      <Legend scales={[scale]} keys={KEYS} />
    </BaseMap>
  );
}
