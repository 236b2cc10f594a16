import './hindcast.css';
import { type ReactElement, useState } from 'react';
import type { HindcastView } from '../../core/api/contract.ts';
import { describeError, type GaugeResult, type Hindcast } from '../../core/schema/hindcast.ts';
import { SOLVER_NAMES } from '../../core/schema/models.ts';
import { describeMesh } from '../../core/schema/results.ts';
import { attempt } from '../app/actions.ts';
import { core } from '../app/core.ts';
import { useAnswer, useLengths } from '../app/hooks.ts';
import { useApp } from '../app/state.ts';
import { AskToDelete } from '../ui/AskToDelete.tsx';
import { Segments } from '../ui/Fields.tsx';
import { Awaited, Chip, Empty } from '../ui/Parts.tsx';
import { Gauges } from './Gauges.tsx';
import { HindcastForm } from './HindcastForm.tsx';
import { HindcastMap } from './HindcastMap.tsx';
import { drop, show, useHindcasts } from './state.ts';
import { TrackNotes } from './TrackNotes.tsx';

const PARTS = { map: 'Map', gauges: 'Gauges', track: 'Track and notes' };

function Scores({ result: { rmseM, biasM, compared, gauges, series } }: { result: Hindcast }): ReactElement {
  const lengths = useLengths();
  const scores = {
    'Peak RMSE': rmseM !== null && lengths.describe(rmseM),
    'Peak bias': biasM !== null && describeError(biasM, lengths),
    'Gauges compared': `${compared} of ${gauges.length}`,
    'Series RMSE': series && lengths.describe(series.rmseM),
    'Peak timing': series && `± ${series.timingHours.toFixed(1)} h`,
  };
  return (
    <dl className="scores">
      {Object.entries(scores).map(
        ([name, value]) =>
          value && (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

function Result({ view, names }: { view: HindcastView; names: string[] }): ReactElement {
  const { name, result } = view;
  const [part, setPart] = useState<keyof typeof PARTS>('map');
  const [picked, onChoose] = useState<GaugeResult>();
  const highest = result.gauges.reduce((a, b) => ((b.peakM ?? -Infinity) > (a.peakM ?? -Infinity) ? b : a));
  const chosen = picked && result.gauges.includes(picked) ? picked : highest;
  return (
    <div className="result">
      <header>
        <div className="row">
          <select aria-label="Hindcast on show" value={name} onChange={({ target }) => show(target.value)}>
            {names.map((each) => (
              <option key={each}>{each}</option>
            ))}
          </select>
          <AskToDelete kind="hindcast" key={name} name={name} onDelete={() => attempt(() => drop(name))} />
          <span className="grow" />
          <Segments<keyof typeof PARTS> isBare label="Part" options={PARTS} value={part} onChange={setPart} />
        </div>
        <div className="row">
          <Scores result={result} />
          <p className="quiet small grow basis">
            Levels above {result.datum}, by the {SOLVER_NAMES[result.solver]} solver
            <br />
            {result.mesh.generated && <Chip tone="caution">Screening estimate</Chip>} {describeMesh(result)}
          </p>
        </div>
      </header>
      {part === 'map' && <HindcastMap view={view} chosen={chosen} onChoose={onChoose} />}
      {part === 'gauges' && <Gauges result={result} chosen={chosen} onChoose={onChoose} />}
      {part === 'track' && <TrackNotes result={result} />}
    </div>
  );
}

export default function HindcastScreen(): ReactElement {
  const path = useApp(({ project }) => project?.path);
  const [shown, changes] = [useHindcasts((state) => state.shown), useHindcasts((state) => state.changes)];
  const answer = useAnswer(async () => {
    const names = await core.hindcasts();
    const name = names.find((each) => each === shown) ?? names.at(-1);
    return { names, view: name === undefined ? undefined : await core.hindcast(name) };
  }, [path, shown, changes]);
  return (
    <div className="panes hindcast">
      <HindcastForm />
      <Awaited answer={answer} waiting="Reading the project's hindcasts…">
        {({ names, view }) =>
          view ? (
            <Result view={view} names={names} />
          ) : (
            <Empty title="No hindcast yet">
              Run a past storm and set its surge beside what tide gauges saw, to learn how far a mesh and a solver can
              be trusted. Start by choosing the gauges.
            </Empty>
          )
        }
      </Awaited>
    </div>
  );
}
