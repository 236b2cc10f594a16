import './what-if.css';
import { Undo2 } from 'lucide-react';
import { type ReactElement, useEffect, useMemo, useState } from 'react';
import type { StudyView } from '../../core/api/contract.ts';
import { middleTrack } from '../../core/figures/inputs.ts';
import { pathOf } from '../../core/schema/paths.ts';
import type { Track } from '../../core/schema/results.ts';
import { trackKey } from '../../core/schema/track-inputs.ts';
import { core } from '../app/core.ts';
import { useAnswer, useLengths } from '../app/hooks.ts';
import { stopTask } from '../app/tasks.ts';
import { worstOf } from '../inspect/words.ts';
import { BaseMap, type Camera } from '../map/BaseMap.tsx';
import { DRY_COLOUR, highestOf, surgeScale } from '../map/colours.ts';
import { rampOf } from '../map/field-layer.ts';
import { type Key, Legend, SITE_KEY, TRACK_KEY } from '../map/Legend.tsx';
import { siteLayer, trackLayers, valuesLayer } from '../map/layers.ts';
import { Chip, Notice, Waiting } from '../ui/Parts.tsx';
import { EstimateBox } from './EstimateBox.tsx';
import { Handles } from './Handles.tsx';
import { Simulated } from './Simulated.tsx';
import { TrackControls } from './TrackControls.tsx';

/** Long enough for the next key of a number, or the next step of a slider. */
const PAUSE_MS = 120;

export default function WhatIfScreen({ view }: { view: StudyView }): ReactElement {
  const { id, study, setting } = view;
  const [worst, lengths] = [worstOf(view), useLengths()];
  const start = worst?.track ?? middleTrack(setting);
  const [track, setTrack] = useState(start);
  const [isHeld, setHeld] = useState(false);
  /** The track for which the user will wait for a whole run. */
  const [wholeFor, setWholeFor] = useState<Track>();
  const isWhole = wholeFor === track;
  const [home] = useState<Camera>({ longitude: setting.site.lon, latitude: setting.site.lat, zoom: 6.1 });
  const [camera, setCamera] = useState(home);

  // Taking hold of a handle, moving on, or leaving the screen, ends the run under way.
  useEffect(() => () => stopTask('what-if'), [track, isHeld]);
  const [latest, setLatest] = useState<Awaited<ReturnType<typeof core.whatIf>>>();
  const isAnswered = latest && trackKey(latest.track) === trackKey(track) && !(isWhole && latest.model === 'cut-down');
  const { error } = useAnswer(
    async () => {
      const answer = isHeld || isAnswered ? undefined : await core.whatIf(id, track, isWhole);
      if (answer) setLatest(answer);
    },
    [track, isHeld, isWhole, isAnswered],
    PAUSE_MS,
  );
  const run = isAnswered ? latest : undefined;

  const { value: mesh } = useAnswer(() => core.mesh(id), [id]);
  const peaksM = latest?.state === 'failed' ? undefined : latest?.peakFieldM;
  const field = useMemo(() => {
    if (!mesh || !peaksM) return undefined;
    const scale = surgeScale(Math.max(highestOf(peaksM), worst?.peakM ?? 0), lengths, 'Peak level', setting.datum);
    return { scale, layer: valuesLayer(mesh, peaksM, rampOf(scale)), hasDry: peaksM.some(Number.isNaN) };
  }, [mesh, peaksM, lengths]);
  const fieldShown = useMemo(() => field?.layer.clone({ opacity: isAnswered ? 1 : 0.05 }), [field, isAnswered]);
  const route = useMemo(() => pathOf(study, setting, track), [study, setting, track]);
  const dryKey: Key = {
    label: latest?.model === 'cut-down' ? 'Dry or cut away' : 'Dry',
    shape: 'patch',
    colour: DRY_COLOUR,
  };
  const controls = { track, onChange: setTrack, onHeld: setHeld };

  return (
    <div className="panes what-if">
      <BaseMap
        label="Map of the track"
        {...{ home, camera }}
        onCamera={setCamera}
        layers={[fieldShown, ...trackLayers(route, track.bearingDeg), siteLayer(setting.site)]}
      >
        <EstimateBox view={view} track={track} />
        {field && !run && <p className="float top-right small">The faded field is an earlier track’s</p>}
        <Legend
          scales={field && run ? [field.scale] : []}
          keys={[SITE_KEY, TRACK_KEY, ...(run && field?.hasDry ? [dryKey] : [])]}
        />
        <Handles view={view} camera={camera} impact={route.impact} {...controls} />
      </BaseMap>
      <div className="panel">
        <section className="stack" aria-label="Track">
          <div className="row">
            <h2 className="grow">Track</h2>
            <button
              type="button"
              className="plain"
              disabled={trackKey(track) === trackKey(start)}
              onClick={() => setTrack({ ...start })}
            >
              <Undo2 /> {worst ? 'Back to the worst' : 'Reset'}
            </button>
          </div>
          <TrackControls setting={setting} {...controls} />
          <p className="quiet small">The bar under each slider is the searched range.</p>
        </section>
        <section className="stack simulated" aria-label="Simulated surge" aria-live="polite">
          <div className="row">
            <h2 className="grow">Simulated surge</h2>
            {setting.mesh.generated && <Chip tone="caution">screening estimate</Chip>}
          </div>
          {run ? (
            <Simulated view={view} run={run} worst={worst} onWhole={() => setWholeFor(track)} />
          ) : error ? (
            <Notice tone="bad">{error}</Notice>
          ) : (
            <Waiting>{isHeld ? 'Let go to simulate this track.' : 'Simulating this track…'}</Waiting>
          )}
        </section>
      </div>
    </div>
  );
}
