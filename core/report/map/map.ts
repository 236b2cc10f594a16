/** A map as SVG: a picture of the land and a field, under a graticule, a track, the wind, sites and keys. */

import { type LonLat, RAD_PER_DEG, wrapDeg } from '../../geo/sphere.ts';
import { roundStep } from '../../geo/units.ts';
import { signed } from '../../schema/words.ts';
import type { Points, WindSample } from '../../surge/wind.ts';
import { escaped, FULL_WIDTH, SVG_FONT, XML_HEAD } from '../svg.ts';
import { type Frame, frameAround, multiples } from './frame.ts';
import { type Bands, type Field, pictureOf } from './picture.ts';

export interface MapContent {
  title: string;
  height: number;
  width?: number;
  /** The map takes in these points, with a margin around each. */
  around: LonLat[];
  marginKm: number;
  site: LonLat;
  field?: Field;
  /** The eye at each hour, and the hour of impact. */
  track?: { path: LonLat[]; impactHour: number };
  /** Numbered from 1. */
  coast?: LonLat[];
  storm?: { eye: LonLat; rMaxKm: number; windAt(points: Points): WindSample };
}

type Pixel = [x: number, y: number];

const [INK, TRACK] = ['#1a1a1a', '#c2410c'];
const [LEFT, TOP, BOTTOM, BAR_ROOM] = [46, 6, 20, 62];
const ARROW_GAP = 26;

const at = ([x, y]: Pixel): string => `${x.toFixed(1)} ${y.toFixed(1)}`;
const isInside = ({ width, height }: Frame, [x, y]: Pixel, inset = 0): boolean =>
  x > inset && y > inset && x < width - inset && y < height - inset;

function text([x, y]: Pixel, words: string, attributes = ''): string {
  return `<text x="${x.toFixed(1)}" y="${y.toFixed(1)}" ${attributes}>${escaped(words)}</text>`;
}

/** On a white tag, so that it reads over any colour. */
function tag([x, y]: Pixel, words: string, colour = INK): string {
  const width = 6 * words.length + 6;
  return `<rect x="${(x - width / 2).toFixed(1)}" y="${(y - 7).toFixed(1)}" width="${width}" height="14" rx="3" fill="white" fill-opacity="0.88"/>${text([x, y + 3.6], words, `text-anchor="middle" font-weight="600" fill="${colour}"`)}`;
}

function haloed(path: string, colour: string, width: number, attributes = ''): string {
  return `<g fill="none" stroke-linecap="round" stroke-linejoin="round"><path d="${path}" stroke="white" stroke-opacity="0.75" stroke-width="${width + 1.4}"/><path d="${path}" stroke="${colour}" stroke-width="${width}" ${attributes}/></g>`;
}

/** `angle` is clockwise from up. */
function arrowHead([x, y]: Pixel, angle: number, size: number): string {
  const barb = (turn: number): Pixel => [x - size * Math.sin(angle + turn), y + size * Math.cos(angle + turn)];
  return `M${at(barb(0.5))}L${at([x, y])}L${at(barb(-0.5))}`;
}

function arrow([x, y]: Pixel, angle: number, length: number): string {
  const end = (way: number): Pixel => [
    x + (way * length * Math.sin(angle)) / 2,
    y - (way * length * Math.cos(angle)) / 2,
  ];
  return `M${at(end(-1))}L${at(end(1))}${arrowHead(end(1), angle, Math.min(4.5, length / 2))}`;
}

function graticule(frame: Frame): string[] {
  const { west, east, south, north, width, height } = frame;
  const step = roundStep(((east - west) * 50) / width);
  const named = (deg: number, [above, below]: string): string =>
    `${Number(Math.abs(deg).toFixed(4))}°${deg % 180 === 0 ? '' : deg > 0 ? above : below}`;
  const line = (path: string): string => `<path d="${path}" stroke="${INK}" stroke-opacity="0.16" stroke-width="0.6"/>`;
  return [
    ...multiples(step, west, east).flatMap((lon) => {
      const [x] = frame.place({ lon, lat: south });
      const label = x > 8 && x < width - 10 ? named(wrapDeg(lon), 'EW') : '';
      return [line(`M${at([x, 0])}V${height + 3}`), text([x, height + 14], label, 'text-anchor="middle"')];
    }),
    ...multiples(step, south, north).flatMap((lat) => {
      const [, y] = frame.place({ lon: west, lat });
      return [line(`M${at([-3, y])}H${width}`), text([-5, y + 3.5], named(lat, 'NS'), 'text-anchor="end"')];
    }),
  ];
}

function scaleBar({ height, width, kmPerPixel }: Frame): string[] {
  const km = roundStep((width / 14) * kmPerPixel);
  const [length, label] = [km / kmPerPixel, `${km.toLocaleString('en')} km`];
  return [
    `<rect x="6" y="${height - 24}" width="${(length + 6 * label.length + 18).toFixed(1)}" height="18" rx="3" fill="white" fill-opacity="0.88"/>`,
    `<path d="M12 ${height - 19}v6h${length.toFixed(1)}v-6" fill="none" stroke="${INK}" stroke-width="1.2"/>`,
    text([length + 17, height - 11.5], label),
  ];
}

function colourBar({ width, height }: Frame, { least, step, colours }: Bands, label: string): string[] {
  const [x, each] = [width + 10, height / colours.length];
  const ticks = multiples(
    colours.length > 10 ? 2 * step : step,
    least - step / 9,
    least + step * (colours.length + 0.1),
  );
  return [
    ...colours.map(
      (colour, band) =>
        `<path d="M${at([x, height - band * each])}h12V${Math.max(0, height - (band + 1) * each - 0.5).toFixed(1)}h-12z" fill="${colour}"/>`,
    ),
    `<rect x="${x}" width="12" height="${height}" fill="none" stroke="${INK}" stroke-width="0.6"/>`,
    ...ticks.map((tick) => text([x + 16, height - ((tick - least) / step) * each + 3.5], `${tick}`.replace('-', '−'))),
    `<g transform="translate(${width + BAR_ROOM - 6} ${height / 2}) rotate(-90)">${text([0, 0], label, `text-anchor="middle" font-size="${Math.min(10, (1.85 * height) / label.length).toFixed(1)}"`)}</g>`,
  ];
}

/** With arrowheads along it, and the hours from impact wherever there is room. */
function trackMarks(
  frame: Frame,
  { path, impactHour }: NonNullable<MapContent['track']>,
  site: Pixel,
  isTimed: boolean,
): string[] {
  const pixels = path.map(frame.place);
  const gap = (a: Pixel, b: Pixel): number => Math.hypot(a[0] - b[0], a[1] - b[1]);
  const angleAt = (hour: number): number => {
    const [from, to] = [pixels[Math.max(0, hour - 1)], pixels[Math.max(1, hour)]];
    return Math.atan2(to[0] - from[0], from[1] - to[1]);
  };
  const impact = Math.min(Math.round(impactHour), pixels.length - 1);
  const hourPixels = gap(pixels[impact], pixels[impact - 1]);
  const every = [1, 2, 3, 6, 12, 24, 48].find((hours) => hours * hourPixels >= 52);
  const hours = every ? multiples(every, -impact, pixels.length - 1 - impact) : [0];
  const marks = hours.flatMap((after) => {
    const [pixel, angle] = [pixels[impact + after], angleAt(impact + after)];
    const side = Math.sign(Math.sin(angle)) || 1;
    const beside: Pixel = [pixel[0] + 24 * side * Math.cos(angle), pixel[1] + 16 * side * Math.sin(angle)];
    const hasRoom =
      isTimed && isInside(frame, beside, 22) && gap(beside, site) > 26 && gap(beside, [site[0], site[1] - 16]) > 30;
    return [
      every
        ? haloed(arrowHead(pixel, angle, 8), TRACK, 2)
        : `<path d="M${at(pixel)}h0.1" stroke="${TRACK}" stroke-width="7" stroke-linecap="round"/>`,
      hasRoom ? tag(beside, `${signed(after, 0)} h`, TRACK) : '',
    ];
  });
  // A track that goes halfway round the world would jump from one side of the map to the other.
  const line = pixels.map(
    (pixel, hour) => `${hour && gap(pixel, pixels[hour - 1]) < 20 * hourPixels + 9 ? 'L' : 'M'}${at(pixel)}`,
  );
  return [haloed(line.join(''), TRACK, isTimed ? 2 : 1.4), ...marks];
}

function windMarks(
  frame: Frame,
  { eye, rMaxKm, windAt }: NonNullable<MapContent['storm']>,
): { arrows: string[]; key: string[] } {
  const along = (size: number): number[] => multiples(ARROW_GAP, ARROW_GAP, size).map((each) => each - ARROW_GAP / 2);
  const pixels = along(frame.width).flatMap((x) => along(frame.height + ARROW_GAP / 4).map((y): Pixel => [x, y]));
  const points = pixels.map(([x, y]) => frame.pointAt(x, y));
  const { eastMps, northMps } = windAt({
    lon: Float64Array.from(points, ({ lon }) => lon),
    lat: Float64Array.from(points, ({ lat }) => lat),
  });
  const speedsMps = pixels.map((_, index) => Math.hypot(eastMps[index], northMps[index]));
  const keyMps = 10 * Math.ceil(Math.max(1, ...speedsMps) / 10);
  const arrows = pixels.map((pixel, index) => {
    const length = (ARROW_GAP * speedsMps[index]) / keyMps;
    return length < 2 ? '' : arrow(pixel, Math.atan2(eastMps[index], northMps[index]), length);
  });
  const [[x, y], { width, height }] = [frame.place(eye), frame];
  const radius = (rMaxKm / frame.kmPerPixel).toFixed(1);
  return {
    arrows: [
      haloed(arrows.join(''), '#333', 0.8),
      haloed(`M${at([x, y])}m-${radius} 0a${radius} ${radius} 0 1 0 0 -0.1`, INK, 1.2, 'stroke-dasharray="3 3"'),
    ],
    key: [
      `<rect x="${width - 92}" y="${height - 24}" width="86" height="18" rx="3" fill="white" fill-opacity="0.92"/>`,
      haloed(arrow([width - 73, height - 15], 90 * RAD_PER_DEG, ARROW_GAP), '#333', 0.8),
      text([width - 54, height - 11.5], `${keyMps} m/s`),
    ],
  };
}

/** Only as many are numbered as can be told apart. */
function coastMarks(frame: Frame, coast: LonLat[]): string[] {
  const numbered: Pixel[] = [];
  const pixels = coast.map(frame.place);
  return [
    ...pixels.map((pixel) => haloed(`M${at(pixel)}h0.1`, INK, 5)),
    ...pixels.flatMap(([x, y], index) => {
      if (numbered.some((other) => Math.abs(other[0] - x) < 24 && Math.abs(other[1] - y) < 16)) return [];
      numbered.push([x, y]);
      return tag([x, y + 13], `${index + 1}`);
    }),
  ];
}

export function mapOf(content: MapContent): string {
  const { title, width = FULL_WIDTH, height, field, track, coast, storm } = content;
  const frame = frameAround(
    content.around,
    content.marginKm,
    width - LEFT - (field ? BAR_ROOM : 16),
    height - TOP - BOTTOM,
  );
  const { png, bands } = pictureOf(frame, field);
  const [site, wind] = [frame.place(content.site), storm && windMarks(frame, storm)];
  const box = `width="${frame.width}" height="${frame.height}"`;
  const clip = `map-${frame.width}-${frame.height}`;
  return [
    `${XML_HEAD}<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="${SVG_FONT}" font-size="10" fill="${INK}" aria-label="${escaped(title)}">`,
    '<rect width="100%" height="100%" fill="white"/>',
    `<g transform="translate(${LEFT} ${TOP})"><clipPath id="${clip}"><rect ${box}/></clipPath>`,
    `<image ${box} xlink:href="data:image/png;base64,${png.toString('base64')}"/>`,
    ...graticule(frame),
    `<g clip-path="url(#${clip})">`,
    ...(wind?.arrows ?? []),
    ...(track ? trackMarks(frame, track, site, !storm) : []),
    ...(coast ? coastMarks(frame, coast) : []),
    `<circle cx="${site[0].toFixed(1)}" cy="${site[1].toFixed(1)}" r="4.2" fill="white" stroke="${INK}" stroke-width="2"/>`,
    coast?.length ? '' : tag([site[0], site[1] - 16], 'Site'),
    '</g>',
    ...scaleBar(frame),
    ...(wind?.key ?? []),
    `<rect ${box} fill="none" stroke="${INK}" stroke-width="0.8"/>`,
    ...(bands && field ? colourBar(frame, bands, field.label) : []),
    '</g></svg>\n',
  ].join('\n');
}
