/** What can be exported, for the command line and the window alike. It loads nothing, so that help is instant. */

export const FORMATS = {
  csv: { name: 'CSV', extensions: ['csv'] },
  xlsx: { name: 'Excel', extensions: ['xlsx'] },
  geojson: { name: 'GeoJSON', extensions: ['geojson', 'json'] },
  kml: { name: 'KML', extensions: ['kml'] },
  geotiff: { name: 'GeoTIFF', extensions: ['tif', 'tiff'] },
  netcdf: { name: 'NetCDF', extensions: ['nc'] },
  fort14: { name: 'fort.14', extensions: ['14', 'grd'] },
  json: { name: 'JSON', extensions: ['json'] },
  svg: { name: 'SVG', extensions: ['svg'] },
  png: { name: 'PNG', extensions: ['png'] },
};
export type Format = keyof typeof FORMATS;

/** The surge is above the still water, and the level above the mesh's datum. */
export const QUANTITIES = ['surge', 'level'] as const;
export type Quantity = (typeof QUANTITIES)[number];

export interface ExportOptions {
  run?: number;
  envelope?: boolean;
  quantity?: Quantity;
  /** In metres from north to south. */
  cell?: number;
  /** West, south, east, north. */
  bounds?: number[];
  /** Metres between contours. */
  interval?: number;
  figure?: string;
}

interface About {
  title: string;
  about: string;
  formats: Format[];
  options: (keyof ExportOptions)[];
}

const OF_MAPS = ['run', 'envelope', 'quantity', 'cell', 'bounds'] as const;

export const EXPORTS = {
  runs: { title: 'Runs', about: 'Every run, with its track and outcome', formats: ['csv', 'xlsx'], options: [] },
  hydrographs: {
    title: 'Hydrographs',
    about: 'The level at the site through time',
    formats: ['csv', 'xlsx'],
    options: ['run'],
  },
  tracks: { title: 'Tracks', about: 'The path of the eye', formats: ['geojson', 'kml'], options: ['run'] },
  sites: { title: 'Sites', about: 'Each site, with its height', formats: ['geojson', 'kml'], options: [] },
  contours: {
    title: 'Contours',
    about: 'Where the peak reaches each height',
    formats: ['geojson', 'kml'],
    options: [...OF_MAPS, 'interval'],
  },
  peak: { title: 'Peak map', about: 'The peak on a grid around the site', formats: ['geotiff'], options: [...OF_MAPS] },
  fields: {
    title: 'Fields',
    about: 'Depth, peak, envelope and snapshot at every node',
    formats: ['netcdf'],
    options: ['run'],
  },
  mesh: { title: 'Mesh', about: 'As it was imported or generated', formats: ['fort14'], options: [] },
  study: { title: 'Study file', about: 'With copies of its inputs, to run again', formats: ['json'], options: [] },
  figures: {
    title: 'Figures',
    about: "The report's maps and charts, a file to each",
    formats: ['svg', 'png'],
    options: ['figure'],
  },
} as const satisfies Record<string, About>;

export type ExportName = keyof typeof EXPORTS;
export const EXPORT_NAMES = Object.keys(EXPORTS) as ExportName[];

export interface Exported {
  files: string[];
  /** What the user should know of them, and what was left out. */
  notes: string[];
}

/** Those of the options that an export takes. */
export function optionsFor(name: ExportName, options: ExportOptions): ExportOptions {
  const { options: taken }: About = EXPORTS[name];
  return Object.fromEntries(
    taken.flatMap((option) => (options[option] === undefined ? [] : [[option, options[option]]])),
  );
}

export function fileStem(name: string): string {
  const words = name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '-');
  return words.replace(/^-|-$/g, '').slice(0, 60) || 'study';
}

/** As in "miami-2015-peak-surge-run-12.tif". */
export function exportFileName(study: string, name: ExportName, format: Format, options: ExportOptions): string {
  const { quantity, envelope, run } = optionsFor(name, options);
  const words = [fileStem(study), name, quantity, envelope && 'envelope', run && `run-${run}`];
  return `${words.filter(Boolean).join('-')}.${FORMATS[format].extensions[0]}`;
}

/** For finding a file's name that is free: "fort.14", then "fort-2.14". */
export function numberedName(stem: string, copy: number, extension: string): string {
  return `${stem}${copy > 1 ? `-${copy}` : ''}${extension}`;
}
