/** What is drawn over the field. Each overlay comes with its own part of the legend. */
import type { Layer } from '@deck.gl/core';
import { IconLayer, PathLayer } from '@deck.gl/layers';
import { interpolatePlasma } from 'd3-scale-chromatic';
import { useMemo } from 'react';
import type { Bounds, Frame, LonLat, MeshView, StudyView } from '../../core/api/contract.ts';
import { lonNear } from '../../core/figures/geo.ts';
import { pathOf } from '../../core/schema/paths.ts';
import type { Run } from '../../core/schema/results.ts';
import { core } from '../app/core.ts';
import { useAnswer, useLengths } from '../app/hooks.ts';
import { ON_TOP } from '../map/BaseMap.tsx';
import { type ColourScale, colourOf, highestOf, surgeScale } from '../map/colours.ts';
import { type Key, SITE_KEY, TRACK_KEY } from '../map/Legend.tsx';
import { type Colour, dotsLayer, edgesLayer, siteLayer, trackLayers } from '../map/layers.ts';

export interface Overlay {
  layers: Layer[];
  keys: Key[];
  scale?: ColourScale;
}

const NOTHING: Overlay = { layers: [], keys: [] };
export const cssOf = ([r, g, b, a]: Colour): string => `rgb(${r} ${g} ${b} / ${a / 255})`;

export function dots(label: string, places: LonLat[], colour: Colour, radius: number): Overlay {
  if (places.length === 0) return NOTHING;
  return { layers: [dotsLayer(label, places, colour, radius)], keys: [{ label, shape: 'dot', colour: cssOf(colour) }] };
}

/** `isTooFine` where the view holds too many to draw. */
export function useEdges(
  id: number,
  mesh: MeshView | undefined,
  bounds: Bounds | undefined,
): Overlay & { isTooFine?: boolean } {
  const within = mesh?.edges.length === 0 ? bounds : undefined;
  const { value: inView } = useAnswer(() => within && core.meshEdges(id, within), [within]);
  return useMemo(() => {
    const edges = within ? inView : mesh?.edges;
    if (!mesh || !edges) return { ...NOTHING, isTooFine: edges === null };
    return { layers: [edgesLayer({ ...mesh, edges }, { colour: [140, 150, 160, 120] })], keys: [] };
  }, [mesh, inView, Boolean(within)]);
}

const BOUNDARIES: Record<'open' | 'land' | 'levee', [string, Colour]> = {
  open: ['Open boundary', [86, 180, 233, 255]],
  land: ['Land boundary', [140, 110, 75, 255]],
  levee: ['Levee or weir', [230, 60, 180, 255]],
};

export function useBoundaries(id: number, mesh: MeshView | undefined): Overlay {
  const { value: lines } = useAnswer(() => mesh && core.meshBoundaries(id), [mesh]);
  return useMemo(() => {
    if (!mesh || !lines) return NOTHING;
    const drawn = Object.entries(BOUNDARIES)
      .map(([kind, [label, colour]]) => ({ label, colour, edges: lines[kind as 'open'] }))
      .filter(({ edges }) => edges.length > 0);
    return {
      layers: drawn.map(({ label, colour, edges }) => edgesLayer({ ...mesh, edges }, { id: label, colour, width: 2 })),
      keys: drawn.map(({ label, colour }) => ({ label, shape: 'line', colour: cssOf(colour) })),
    };
  }, [mesh, lines]);
}

/** `numbers` has the run of each track that can be picked. */
export function useFan(id: number, runs: Run[] | undefined): Overlay & { numbers?: Int32Array } {
  const lengths = useLengths();
  const { value: fan } = useAnswer(() => runs && core.fanOfRuns(id), [runs]);
  return useMemo(() => {
    if (!fan?.numbers.length) return NOTHING;
    const { numbers, surgeM, points, starts } = fan;
    const scale = {
      ...surgeScale(highestOf(surgeM), lengths, 'Surge at site', 'still water'),
      cssAt: interpolatePlasma,
    };
    const layer = new PathLayer({
      id: 'fan',
      data: { length: numbers.length, startIndices: starts, attributes: { getPath: { value: points, size: 2 } } },
      _pathType: 'open',
      positionFormat: 'XY',
      getColor: (_, { index }) =>
        colourOf(scale, surgeM[index], 0.35 + 0.6 * Math.max(0, scale.placeOf(surgeM[index]))),
      getWidth: 1.4,
      widthUnits: 'pixels',
      pickable: true,
      parameters: ON_TOP,
    });
    return { layers: [layer], keys: [], scale, numbers };
  }, [fan, lengths]);
}

export function useTrack({ study, setting }: StudyView, run: Run | undefined): Overlay {
  return useMemo(() => {
    if (!run) return NOTHING;
    const keys: Key[] = [TRACK_KEY, { label: 'Impact point', shape: 'arrowhead', colour: 'currentColor' }];
    return { layers: trackLayers(pathOf(study, setting, run.track), run.track.bearingDeg), keys };
  }, [study, setting, run?.number]);
}

export function usePlaces({ study, setting: { site, coast = [] } }: StudyView): Overlay[] {
  return useMemo(() => {
    const nearSite = ({ lon, lat }: LonLat): LonLat => ({ lon: lonNear(lon, site.lon), lat });
    return [
      dots(
        'Coast sites',
        coast.map((each) => nearSite(each.site)),
        [240, 120, 140, 255],
        4,
      ),
      dots('City', study.tracks.aim ? [nearSite(study.tracks.aim)] : [], [23, 35, 45, 255], 5),
      { layers: [siteLayer(site)], keys: [SITE_KEY] },
    ];
  }, [study, site]);
}

const ARROW = (() => {
  const canvas = new OffscreenCanvas(64, 64);
  const pen = canvas.getContext('2d') as OffscreenCanvasRenderingContext2D;
  const shape = new Path2D('M32 3 43 25H34.5V61H29.5V25H21Z');
  Object.assign(pen, { strokeStyle: '#fff', lineWidth: 4, lineJoin: 'round', fillStyle: '#17232d' });
  pen.stroke(shape);
  pen.fill(shape);
  return canvas.transferToImageBitmap();
})();

/** The arrow of the storm's strongest wind is this long, in pixels. */
const ARROW_PX = 36;
/** The size of an arrow whose ink is as long as the legend's. */
const KEY_PX = 18;
const [WIND_ROWS, CALM_MPS] = [14, 5];

/** A square grid over the view. It stays put as the map is panned. */
export function windGrid([west, south, east, north]: Bounds): LonLat[] {
  const along = (from: number, to: number, step: number): number[] =>
    Array.from(
      { length: Math.min(100, Math.floor((to - from) / step) + 1) },
      (_, at) => step * (Math.ceil(from / step) + at),
    );
  const stepDeg = 2 ** (Math.round(4 * Math.log2((north - south) / WIND_ROWS)) / 4);
  const stretch = 1 / Math.cos((5 * Math.round((north + south) / 10) * Math.PI) / 180);
  return along(south, north, stepDeg)
    .filter((lat) => Math.abs(lat) < 85)
    .flatMap((lat) => along(west, east, stepDeg * stretch).map((lon) => ({ lon, lat })));
}

function arrowsLayer(id: string, arrows: Frame['wind'], sizeOf: (speedMps: number) => number, anchorY: number): Layer {
  return new IconLayer<Frame['wind'][number]>({
    id,
    data: arrows,
    iconAtlas: ARROW as never,
    iconMapping: { arrow: { x: 0, y: 0, width: 64, height: 64, anchorY } },
    getIcon: () => 'arrow',
    getPosition: ({ lon, lat }) => [lon, lat],
    getAngle: ({ towardDeg }) => -towardDeg,
    getSize: ({ speedMps }) => sizeOf(speedMps),
    parameters: ON_TOP,
  });
}

/** The wind, and the eye with an arrow for its motion. */
export function useStorm({ setting }: StudyView, frame: Frame | undefined): Overlay[] {
  const strongestMps = setting.storm.surfaceWindMps;
  return useMemo(() => {
    if (!frame) return [];
    const blowing = frame.wind.filter(({ speedMps }) => speedMps > CALM_MPS);
    const wind: Overlay = {
      layers: [arrowsLayer('wind', blowing, (speedMps) => (ARROW_PX * speedMps) / strongestMps, 32)],
      keys: [
        {
          label: `Wind of ${((strongestMps * KEY_PX) / ARROW_PX).toFixed(0)} m/s`,
          shape: 'arrow',
          colour: 'currentColor',
        },
      ],
    };
    const eye = dots('Eye and its motion', [frame.eye], [240, 228, 66, 255], 7);
    const motion = arrowsLayer('motion', [{ ...frame.eye, speedMps: 0, towardDeg: frame.headingDeg }], () => 64, 64);
    return [frame.wind.length > 0 ? wind : NOTHING, { ...eye, layers: [motion, ...eye.layers] }];
  }, [frame, strongestMps]);
}
