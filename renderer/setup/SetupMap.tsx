import { type ReactElement, useMemo, useRef, useState } from 'react';
import type { LonLat } from '../../core/api/contract.ts';
import { lonNear } from '../../core/figures/geo.ts';
import { useLengths } from '../app/hooks.ts';
import { BaseMap, type Camera, metresPerPixelAt } from '../map/BaseMap.tsx';
import { depthScale } from '../map/colours.ts';
import { rampOf } from '../map/field-layer.ts';
import { type Key, Legend, SITE_KEY, TRACK_KEY } from '../map/Legend.tsx';
import { dotsLayer, edgesLayer, fanLayer, siteLayer, trackLayers, valuesLayer } from '../map/layers.ts';
import { useChecks } from './checks.ts';
import { edit, pickSite, useForm } from './form.ts';
import { StormProfile } from './StormProfile.tsx';

const ATLANTIC: Camera = { longitude: -82, latitude: 27, zoom: 3.6 };
const ZOOMS = { site: 6.5, tracks: 5, mesh: 3 };
/** A click may miss the shore by so many pixels. */
const [MISS_PIXELS, USUAL_MOVE_KM, MOST_MOVE_KM] = [8, 10, 500];
const PROMPTS = {
  site: 'Click a coast to place the site. Drag and scroll to find yours.',
  'coast.from': 'Click the first end of the stretch',
  'coast.to': 'Click the second end of the stretch',
};
const ASKED_KEY: Key = { label: 'Asked for', shape: 'dot', colour: '#17232d' };
const COAST_KEY: Key = { label: 'Coast', shape: 'dot', colour: '#f0b429' };
const FAN_KEY: Key = { label: 'Tracks allowed', shape: 'line', colour: '#e0701a' };

const isWhole = (point?: Partial<LonLat>): point is LonLat =>
  Number.isFinite(point?.lon) && Math.abs(point?.lat ?? 99) <= 90;

export function SetupMap(): ReactElement {
  const { mesh, preview, site, faults, isChecking } = useChecks();
  const { step, placing, study } = useForm();
  const lengths = useLengths();
  const [camera, setCamera] = useState(ATLANTIC);
  const [siteZoom, setSiteZoom] = useState(ZOOMS.site);

  const view = mesh.value?.view;
  const scale = useMemo(() => depthScale(lengths), [lengths]);
  const field = useMemo(() => view && valuesLayer(view, view.depthM, rampOf(scale, 0)), [view, scale]);
  const edges = useMemo(() => view && edgesLayer(view), [view]);
  const sketch = preview?.map;
  const isTracks = step === 'tracks';
  const tracks = useMemo(
    () =>
      sketch && isTracks
        ? [
            fanLayer(sketch.fan.map((path) => ({ path, colour: [224, 112, 26, 200] }))),
            ...trackLayers({ path: sketch.middle.path, impact: sketch.middle.end }, sketch.middle.headingDeg),
          ]
        : [],
    [sketch, isTracks],
  );

  // The map follows a site only once it is on the mesh, so it stays still through typing and refusals.
  const followed = useRef<LonLat>(undefined);
  if (sketch) followed.current = sketch.site;
  else if (!site || (preview && !isChecking && faults.length === 0)) followed.current = site;
  const centre = followed.current ?? (view && mesh.value?.middle);
  const zoom = !followed.current ? ZOOMS.mesh : isTracks ? ZOOMS.tracks : siteZoom;
  const home = centre ? { longitude: centre.lon, latitude: centre.lat, zoom } : ATLANTIC;

  const pick = (point: LonLat): void => {
    const [lon, lat] = [lonNear(point.lon, 0), point.lat].map((deg) => Number(deg.toFixed(4)));
    if (placing !== 'site') {
      edit({ [placing]: { lon, lat } });
      useForm.setState({ placing: placing === 'coast.from' && !isWhole(study.coast?.to) ? 'coast.to' : 'site' });
      return;
    }
    const pixelKm = metresPerPixelAt(lat, camera.zoom) / 1000;
    const maxMoveKm = Math.min(MOST_MOVE_KM, Math.ceil(MISS_PIXELS * pixelKm));
    pickSite({ lon, lat, ...(maxMoveKm > USUAL_MOVE_KM && { maxMoveKm }) });
    setSiteZoom(Math.max(ZOOMS.site, camera.zoom));
  };

  const asked = isChecking || !sketch ? site : sketch.asked;
  const coast = sketch?.coast.length ? sketch.coast : [study.coast?.from, study.coast?.to].filter(isWhole);
  const keys = [
    sketch && SITE_KEY,
    asked && ASKED_KEY,
    coast.length > 0 && COAST_KEY,
    ...(tracks.length > 0 ? [FAN_KEY, { ...TRACK_KEY, label: 'Middle track' }] : []),
  ];
  // Elsewhere, a stray click would move a site that has been chosen.
  const canPick = step === 'site' || !site;
  return (
    <BaseMap
      label="Map of the site"
      home={home}
      camera={camera}
      onCamera={setCamera}
      onPick={canPick ? pick : undefined}
      layers={[
        field,
        edges?.clone({ visible: step === 'mesh' }),
        ...tracks,
        dotsLayer('coast', coast, [240, 180, 41, 255], 4),
        dotsLayer('asked', asked ? [asked] : [], [23, 35, 45, 255], 4),
        sketch && siteLayer(sketch.site),
      ]}
    >
      {canPick && (!site || placing !== 'site') && <p className="float top-left prompt">{PROMPTS[placing]}</p>}
      {step === 'storm' && <StormProfile />}
      {(view || asked) && <Legend scales={view ? [scale] : []} keys={keys.filter((key): key is Key => Boolean(key))} />}
    </BaseMap>
  );
}
