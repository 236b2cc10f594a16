/** Points, lines and areas, as GeoJSON (RFC 7946) and KML. */
import { type LonLat, lonNear, wrapDeg } from '../../geo/sphere.ts';
import type { Cell } from './tables.ts';

/** Longitude from -180 to 180, then latitude. */
export type Position = number[];

type Geometry =
  | { type: 'Point'; coordinates: Position }
  | { type: 'MultiLineString'; coordinates: Position[][] }
  | { type: 'MultiPolygon'; coordinates: Position[][][] };

export interface Feature {
  name: string;
  geometry: Geometry;
  properties: Record<string, Cell>;
  /** The colour is "#rrggbb". */
  style: { colour: string; width: number };
}

export interface Layer {
  name: string;
  description: string;
  features: Feature[];
  notes?: string[];
}

/** To about a centimetre. */
export const position = (lon: number, lat: number): Position => [lon, lat].map((deg) => Math.round(deg * 1e7) / 1e7);

/** A line in parts, none of which crosses 180°. */
export function cutLine(points: LonLat[]): Position[][] {
  const parts = [[position(wrapDeg(points[0].lon), points[0].lat)]];
  for (const { lon, lat } of points.slice(1)) {
    const part = parts[parts.length - 1];
    const [fromLon, fromLat] = part[part.length - 1];
    const toLon = lonNear(lon, fromLon);
    if (Math.abs(toLon) <= 180) part.push(position(toLon, lat));
    else {
      const edge = 180 * Math.sign(toLon);
      const crossing = fromLat + ((lat - fromLat) * (edge - fromLon)) / (toLon - fromLon);
      if (fromLon !== edge) part.push(position(edge, crossing));
      parts.push([position(-edge, crossing), position(wrapDeg(lon), lat)]);
    }
  }
  return parts.filter((part) => part.length > 1);
}

const hasValue = (cell: Cell): boolean => cell !== '' && !Number.isNaN(cell);

export function geojsonOf({ name, description, features }: Layer): string {
  const collection = {
    type: 'FeatureCollection',
    name,
    description,
    features: features.map((feature) => ({
      type: 'Feature',
      properties: { name: feature.name, ...feature.properties },
      geometry: feature.geometry,
    })),
  };
  return `${JSON.stringify(collection, (_, value) => (hasValue(value) ? value : null))}\n`;
}

/** XML cannot hold most control characters, even escaped. */
const escaped = (text: Cell): string =>
  String(text)
    .replace(/[\p{Cc}\uFFFE\uFFFF]/gu, ' ')
    .replace(/[<>&"]/g, (mark) => `&#${mark.charCodeAt(0)};`);
const tag = (name: string, ...content: (string | number)[]): string => `<${name}>${content.join('')}</${name}>`;

function kmlGeometry({ type, coordinates }: Geometry): string {
  const listed = (line: Position[]): string => tag('coordinates', line.join(' '));
  if (type === 'Point') return tag('Point', listed([coordinates]));
  const ring = (line: Position[], at: number): string =>
    tag(at === 0 ? 'outerBoundaryIs' : 'innerBoundaryIs', tag('LinearRing', listed(line)));
  const parts =
    type === 'MultiLineString'
      ? coordinates.map((line) => tag('LineString', tag('tessellate', 1), listed(line)))
      : coordinates.map((rings) => tag('Polygon', rings.map(ring).join('')));
  return tag('MultiGeometry', parts.join(''));
}

function placemark({ name, geometry, properties, style }: Feature): string {
  const colour = tag('color', style.colour.replace(/#(..)(..)(..)/, 'ff$3$2$1'));
  const data = Object.entries(properties)
    .filter(([, value]) => hasValue(value))
    .map(([field, value]) => `<SimpleData name="${field}">${escaped(value)}</SimpleData>`);
  return tag(
    'Placemark',
    tag('name', escaped(name)),
    tag(
      'Style',
      tag('IconStyle', colour),
      tag('LineStyle', colour, tag('width', style.width)),
      tag('PolyStyle', colour),
    ),
    tag('ExtendedData', `<SchemaData schemaUrl="#fields">${data.join('')}</SchemaData>`),
    kmlGeometry(geometry),
  );
}

export function kmlOf({ name, description, features }: Layer): string {
  const fields = Object.entries(features[0].properties).map(
    ([field, value]) => `<SimpleField name="${field}" type="${typeof value === 'number' ? 'double' : 'string'}"/>`,
  );
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<kml xmlns="http://www.opengis.net/kml/2.2"><Document>',
    tag('name', escaped(name)),
    // A viewer reads a description as HTML, once it has read it as XML.
    tag('description', escaped(escaped(description))),
    `<Schema name="fields" id="fields">${fields.join('')}</Schema>`,
    ...features.map(placemark),
    '</Document></kml>\n',
  ].join('\n');
}
