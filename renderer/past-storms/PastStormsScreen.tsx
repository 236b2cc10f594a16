import { counted } from '../../core/schema/words.ts';
import './past-storms.css';
import { FolderOpen, Wind, X } from 'lucide-react';
import { type ReactElement, type ReactNode, useLayoutEffect } from 'react';
import type { z } from 'zod';
import { lonLat } from '../../core/schema/fields.ts';
import {
  nearRadiusKm,
  noStormWords,
  type PastStorm,
  type PastStorms,
  studyFrom,
} from '../../core/schema/past-storms.ts';
import { attempt, setUp } from '../app/actions.ts';
import { core, desktop } from '../app/core.ts';
import { useAnswer } from '../app/hooks.ts';
import { useApp } from '../app/state.ts';
import { NumberField } from '../ui/Fields.tsx';
import { Awaited, Chip, Empty } from '../ui/Parts.tsx';
import { ExtractDialog, FileDialog } from './Dialogs.tsx';
import { StormTable } from './StormTable.tsx';
import { type PastState, placeSite, showFile, usePast } from './state.ts';
import { TracksMap } from './TracksMap.tsx';

const { getState, setState } = usePast;

const faultIn = (schema: z.ZodType, value?: number): string | undefined =>
  schema
    .optional()
    .safeParse(value)
    .error?.issues[0].message.replace(/^must(.*)/, 'Must$1.');

function typedSite({ lon, lat } = getState()) {
  return lon === undefined || lat === undefined || faultIn(lonLat.lon, lon) || faultIn(lonLat.lat, lat)
    ? undefined
    : { lon, lat };
}

function typeSite(changes: Pick<PastState, 'lon' | 'lat' | 'radiusKm'>): void {
  setState(changes);
  setState(({ centre }) => ({ centre: typedSite() ?? centre }));
}

async function openFile(): Promise<void> {
  const [path] = await desktop.chooseFiles({
    title: 'Open a track file',
    kinds: { 'Track files': ['csv', 'nc', 'txt', 'dat', 'gz'] },
  });
  if (path) await attempt(async () => showFile(path, await core.checkTrackFile(path)), 'Reading the tracks…');
}

function Chosen({ found, chosen, isStale }: { found: PastStorms; chosen: PastStorm; isStale: boolean }): ReactElement {
  const { storm, label } = chosen;
  return (
    <section className="chosen-storm" aria-label="Chosen storm">
      <div className="row">
        <h2 className="grow one-line">{label}</h2>
        <button
          type="button"
          className="primary"
          disabled={!storm || isStale}
          onClick={() => storm && setUp({ study: studyFrom(found.site, chosen, storm) })}
        >
          Start a study from this storm
        </button>
      </div>
      <p className="quiet small">
        {storm
          ? `The study takes its peak wind, ${storm.wind10m1MinMps} m/s, and searches every track. It is an observed storm and no bound: a stronger one can occur.`
          : 'A study needs a tropical cyclone with a recorded wind of gale force inside the radius.'}
      </p>
    </section>
  );
}

function Storms(): ReactElement {
  const state = usePast();
  const { lon, lat, radiusKm, file, chosenId, dialog } = state;

  const [site, radius] = [typedSite(state), nearRadiusKm.safeParse(radiusKm).data];
  const answer = useAnswer(
    () => (site && radius ? core.stormsNear(site, radius, file?.path) : undefined),
    [lon, lat, radius, file],
    150,
  );
  const found = answer.value;
  const chosen = found?.storms.find(({ id }) => id === chosenId) ?? found?.storms[0];
  const toFile = file && (
    <button type="button" onClick={() => placeSite(file.summary.strongestAt, true)}>
      Go to the file’s strongest storm
    </button>
  );

  return (
    <div className="panes">
      <div className="panel past-storms">
        <div className="row">
          <h1 className="grow">Past storms</h1>
          <button type="button" onClick={openFile}>
            <FolderOpen /> Open tracks…
          </button>
          <button type="button" onClick={() => setState({ dialog: 'extract' })}>
            <Wind /> Extract…
          </button>
        </div>
        {file && (
          <div className="row track-file">
            <span className="grow one-line" title={file.path}>
              {file.summary.name}
            </span>
            {file.summary.badRowCount > 0 && <Chip tone="caution">{counted(file.summary.badRowCount, 'bad row')}</Chip>}
            <button type="button" className="plain" onClick={() => setState({ dialog: 'file' })}>
              Details
            </button>
            <button
              type="button"
              className="plain"
              aria-label="Go back to the bundled tracks"
              onClick={() => setState({ file: undefined })}
            >
              <X />
            </button>
          </div>
        )}
        <div className="fields">
          <NumberField
            label="Longitude (°E)"
            value={lon}
            error={faultIn(lonLat.lon, lon)}
            onChange={(lon) => typeSite({ lon })}
          />
          <NumberField
            label="Latitude (°N)"
            value={lat}
            error={faultIn(lonLat.lat, lat)}
            onChange={(lat) => typeSite({ lat })}
          />
          <NumberField
            label="Within (km)"
            value={radiusKm}
            error={faultIn(nearRadiusKm, radiusKm)}
            onChange={(radiusKm) => typeSite({ radiusKm })}
          />
        </div>
        {site && radius ? (
          <Awaited answer={answer} waiting="Finding storms…">
            {(near) =>
              chosen ? (
                <>
                  <StormTable storms={near.storms} chosen={chosen} />
                  <p className="quiet small" role="status">
                    {counted(near.storms.length, 'storm')} in {near.source}. Wind and centre are at the closest point.
                    Peak is the strongest wind inside the radius.
                  </p>
                  <Chosen found={near} chosen={chosen} isStale={answer.isLoading} />
                </>
              ) : (
                <Empty title="No storms here" action={toFile}>
                  {noStormWords(near)} That does not show that none can.
                </Empty>
              )
            }
          </Awaited>
        ) : (
          <Empty title={site ? 'No radius yet' : 'No site yet'}>
            {site
              ? 'Type how near a storm must have come.'
              : 'Click the map or type a place, to see the tropical cyclones that have passed near it.'}
          </Empty>
        )}
      </div>
      <TracksMap found={found} chosen={chosen} />
      {dialog === 'extract' && <ExtractDialog />}
      {dialog === 'file' && file && <FileDialog summary={file.summary} />}
    </div>
  );
}

/** The study's site is taken before the map is first drawn, so that the map starts there. */
export default function PastStormsScreen(): ReactNode {
  const site = useApp(({ view }) => view?.study.site);
  const isTaken = usePast(({ studySite }) => !site || studySite === JSON.stringify(site));
  useLayoutEffect(() => {
    if (!site || isTaken) return;
    placeSite(site, true);
    setState({ studySite: JSON.stringify(site) });
  }, [site, isTaken]);
  return isTaken && <Storms />;
}
