import type { ReactElement } from 'react';
import { showStudy, useAppState } from '../state.ts';

export function StudyList(): ReactElement | null {
  const studies = useAppState((state) => state.studies);
  const shownId = useAppState((state) => state.shown?.id);
  const runningId = useAppState((state) => state.running?.id);
  if (studies.length === 0) return null;
  return (
    <section className="studies">
      <h2>Studies</h2>
      <ul>
        {studies.toReversed().map(({ id, name, result }) => (
          <li key={id}>
            <button type="button" aria-current={id === shownId} onClick={() => showStudy(id)}>
              <span>{name}</span>
              <span className="chip">
                {result
                  ? result.state === 'complete'
                    ? 'finished'
                    : result.state
                  : id === runningId
                    ? 'running'
                    : 'stopped'}
              </span>
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
