import { Undo2 } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { StudyView } from '../../core/api/contract.ts';
import { CUT_DOWN_NOTE, MODEL_NAMES } from '../../core/schema/models.ts';
import { describeStorm, type Run, surgeOf } from '../../core/schema/results.ts';
import { describeTrack } from '../../core/schema/track-inputs.ts';
import { chooseRun } from '../app/actions.ts';
import { core } from '../app/core.ts';
import { useAnswer, useLengths } from '../app/hooks.ts';
import { useApp } from '../app/state.ts';
import { Chip, Facts } from '../ui/Parts.tsx';
import { describeLevel } from './words.ts';

type FailedRun = Extract<Run, { state: 'failed' }>;

const NO_HEIGHT = { pending: 'Not finished', dry: 'Dry', failed: 'Failed' };
const PURPOSES = {
  search: undefined,
  check: 'A check, which gives no height',
  longer: 'A longer check, which gives no height',
};

function Failure({ run: { number, reason, log } }: { run: FailedRun }): ReactElement {
  return (
    <div className="failure small">
      <p>
        <b>Run {number} failed.</b> {reason}
      </p>
      {log && (
        <details>
          <summary>Log</summary>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: It scrolls. */}
          <pre tabIndex={0}>{log}</pre>
        </details>
      )}
    </div>
  );
}

export function Failures({ runs }: { runs: FailedRun[] }): ReactElement {
  const [count, setCount] = useState(4);
  return (
    <section className="part" aria-label="Failed runs">
      <h3>Failed runs</h3>
      {runs.slice(0, count).map((run) => (
        <Failure key={run.number} run={run} />
      ))}
      {runs.length > count && (
        <button type="button" onClick={() => setCount(count + 50)}>
          Show more of the {runs.length}
        </button>
      )}
    </section>
  );
}

export function ShownRun({
  view: { id, setting },
  run,
  isWorst,
}: {
  view: StudyView;
  run: Run;
  isWorst: boolean;
}): ReactElement {
  const [lengths, isChosen] = [useLengths(), useApp(({ chosenRun }) => chosenRun !== undefined)];
  const { value: storm } = useAnswer(() => core.stormOfRun(id, run.number), [run.number]);
  return (
    <section className="part" aria-label="Run on show">
      <div className="row">
        <h3>Run {run.number}</h3>
        {isWorst && <Chip tone="accent">worst</Chip>}
        {isChosen && (
          <button type="button" className="plain back" onClick={() => chooseRun(undefined)}>
            <Undo2 /> {isWorst ? 'Follow the worst' : 'Back to the worst'}
          </button>
        )}
      </div>
      <Facts
        rows={{
          Surge: `${run.state === 'complete' ? lengths.describe(surgeOf(run, setting)) : NO_HEIGHT[run.state]} (${MODEL_NAMES[run.model].usual})`,
          Peak: run.state === 'complete' && describeLevel(run.peakM, lengths, setting.datum),
          Purpose: PURPOSES[run.purpose],
          Track: describeTrack(run.track),
          Storm: storm && describeStorm({ ...setting, storm }),
        }}
      />
      {run.model === 'cut-down' && <p className="quiet small">{CUT_DOWN_NOTE}</p>}
      {run.state === 'failed' && <Failure run={run} />}
    </section>
  );
}
