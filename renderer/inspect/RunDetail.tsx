import { MapIcon } from 'lucide-react';
import type { ReactElement } from 'react';
import { CUT_DOWN_NOTE, MODEL_NAMES } from '../../core/schema/models.ts';
import { type Run, type Setting, surgeOf } from '../../core/schema/results.ts';
import { describeTrack } from '../../core/schema/track-inputs.ts';
import { go } from '../app/actions.ts';
import { useLengths } from '../app/hooks.ts';
import { Facts, Notice } from '../ui/Parts.tsx';
import { RunChips, type Worst } from './RunChips.tsx';

export function RunDetail({ run, worst, setting }: { run?: Run; worst: Worst; setting: Setting }): ReactElement {
  const { describe } = useLengths();
  if (!run) return <p className="run-detail quiet">Choose a run in the table, or a track on the map.</p>;
  return (
    <section className="run-detail stack" aria-label="Chosen run">
      <div className="row">
        <h2>Run {run.number}</h2>
        <span className="grow">
          <RunChips run={run} worst={worst} />
        </span>
        <button type="button" onClick={() => go('map')}>
          <MapIcon /> Open on map
        </button>
      </div>
      {run.state === 'failed' && <Notice tone="bad">{run.reason}</Notice>}
      {run.state === 'failed' && run.log && (
        <details>
          <summary>Log</summary>
          <pre>{run.log}</pre>
        </details>
      )}
      <Facts
        rows={{
          Surge:
            run.state === 'complete' ? describe(surgeOf(run, setting)) : run.state === 'dry' && 'The site stayed dry',
          Level: run.state === 'complete' && `${describe(run.peakM)} above ${setting.datum}`,
          Track: describeTrack(run.track),
          By: MODEL_NAMES[run.model].full,
        }}
      />
      {run.model === 'cut-down' && <p className="quiet small">{CUT_DOWN_NOTE}</p>}
      {run.purpose !== 'search' && (
        <p className="quiet small">A check tests the search. It never gives the potential height.</p>
      )}
    </section>
  );
}
