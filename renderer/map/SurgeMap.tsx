import { DeckGL } from '@deck.gl/react';
import { type ReactElement, useMemo, useState } from 'react';
import type { MeshView } from '../../core/api/contract.ts';
import type { Setting } from '../../core/schema/results.ts';
import { useAppState } from '../state.ts';
import { depthScale, paint, surgeScale } from './colours.ts';
import { Legend } from './Legend.tsx';
import { edgesLayer, fieldLayer, shorelineLayer, siteLayer, trackLayers } from './layers.ts';

/** The mesh in the colours of its depths, until there is a worst storm whose surge to show. */
export function SurgeMap({ mesh, setting: { site, datum } }: { mesh: MeshView; setting: Setting }): ReactElement {
  const worst = useAppState((state) => state.worst);
  const bearingDeg = useAppState((state) => worst && state.shown?.runs[worst.number - 1]?.track.bearingDeg) ?? 0;
  const [showsDepth, setShowsDepth] = useState(false);
  const [showsEdges, setShowsEdges] = useState(true);
  const [drawn, setDrawn] = useState('');
  const peaks = showsDepth ? undefined : worst?.peakFieldM;

  const scale = useMemo(() => (peaks ? surgeScale(peaks, datum) : depthScale), [peaks, datum]);
  const values = useMemo(() => peaks ?? mesh.depthM.map((depthM) => (depthM < 0 ? Number.NaN : depthM)), [mesh, peaks]);
  const field = useMemo(() => fieldLayer(mesh, paint(values, scale)), [mesh, values, scale]);
  const edges = useMemo(() => edgesLayer(mesh), [mesh]);
  const shoreline = useMemo(() => shorelineLayer(mesh), [mesh]);
  const track = useMemo(() => (worst ? trackLayers(worst, bearingDeg) : []), [worst, bearingDeg]);
  const marker = useMemo(() => siteLayer(site), [site]);

  return (
    <section className="map" aria-label="Map" data-drawn={drawn}>
      <DeckGL
        initialViewState={{ longitude: site.lon, latitude: site.lat, zoom: 6.8, minZoom: 2, maxZoom: 14 }}
        controller={{ dragRotate: false }}
        layers={[field, edges.clone({ visible: showsEdges }), shoreline, ...track, marker]}
        onAfterRender={() => setDrawn(peaks ? `run ${worst?.number}` : 'depth')}
      />
      <div className="switches">
        <label>
          <input type="checkbox" checked={showsEdges} onChange={(event) => setShowsEdges(event.target.checked)} /> Mesh
        </label>
        <label>
          <input type="checkbox" checked={showsDepth} onChange={(event) => setShowsDepth(event.target.checked)} />{' '}
          Depths
        </label>
      </div>
      <Legend scale={scale} hasTrack={worst !== undefined} hasDry={values.some(Number.isNaN)} />
      <p className="credit">Shoreline: Natural Earth. Bundled depths: ETOPO1 (NOAA).</p>
    </section>
  );
}
