/** A study's tracks and sites, as layers for a map. */
import { wrapDeg } from '../../geo/sphere.ts';
import { rounded } from '../../io/table.ts';
import type { ExportOptions } from '../../schema/exports.ts';
import { pathOf } from '../../schema/paths.ts';
import { describeModel, describeRun, NothingToExport, provenance, type Source } from './source.ts';
import { runRecord } from './tables.ts';
import { cutLine, type Feature, type Layer, position } from './vector.ts';

const STYLES = {
  worst: { colour: '#d9480f', width: 4 },
  complete: { colour: '#1c7ed6', width: 1 },
  other: { colour: '#868e96', width: 1 },
};

const heightsNote = ({ setting }: Source): string =>
  `surge_m is in metres above the still water, and level_m in metres above ${setting.datum}.`;

/** The worst comes last, and so is drawn on top. */
export function tracksLayer(source: Source, { run: number }: ExportOptions): Layer {
  const { project, id, study, setting, result } = source;
  const runs = number ? [project.run(id, number)] : source.runs;
  if (runs.length === 0) throw new NothingToExport('The study has no runs yet.');
  const features = runs
    .toSorted((a, b) => Number(a.number === result.run) - Number(b.number === result.run))
    .map((run): Feature => {
      const lines = cutLine(pathOf(study, setting, run.track).path);
      return {
        name: describeRun(source, run),
        // A storm that stands still has no line.
        geometry:
          run.track.speedMps === 0
            ? { type: 'Point', coordinates: lines[0][0] }
            : { type: 'MultiLineString', coordinates: lines },
        properties: runRecord(source, run),
        style: STYLES[run.number === result.run ? 'worst' : run.state === 'complete' ? 'complete' : 'other'],
      };
    });
  return { name: `${study.name}: tracks`, description: `The eye at each hour. ${heightsNote(source)}`, features };
}

export function sitesLayer(source: Source): Layer {
  const { study, result, finished } = source;
  const features = [result, ...(result.coast ?? [])].map((place, at): Feature => {
    const { site, potentialHeightM } = place;
    const metres = (value: number | null): number => rounded(value ?? Number.NaN);
    const isKnown = finished && potentialHeightM !== null;
    return {
      name: place.name,
      geometry: { type: 'Point', coordinates: position(wrapDeg(site.lon), site.lat) },
      properties: {
        role: at === 0 ? 'site' : 'coast',
        node: site.node,
        state: finished ? place.state : 'unfinished',
        surge_m: metres(isKnown ? potentialHeightM : null),
        level_m: metres(isKnown ? place.levelM : null),
        still_water_m: metres(place.stillWaterM),
        ground_m: metres(-site.depthM),
        flood_depth_m: metres(isKnown ? place.floodDepthM : null),
        run: (isKnown && place.run) || Number.NaN,
        ...provenance(source, study.solver),
      },
      style: STYLES[at === 0 ? 'worst' : isKnown ? 'complete' : 'other'],
    };
  });
  return {
    name: `${study.name}: sites`,
    description: `The potential height at each site; ${describeModel(source, study.solver)}. ${heightsNote(source)}`,
    features,
  };
}
