import type { ReactElement } from 'react';
import { describeTimeLeft, RUN_NAMES } from '../../core/schema/results.ts';
import { stopStudy, useAppState } from '../state.ts';

export function StatusBar(): ReactElement {
  const { running, isStarting, projectPath } = useAppState();
  return (
    <footer className="status">
      {running ? (
        <>
          <progress aria-label="Runs done" value={running.done} max={running.expected} />
          <span>
            {Math.floor(running.done)} of {running.expected} {RUN_NAMES[running.model]}
            {describeTimeLeft(
              performance.now() - running.since.ms,
              running.done - running.since.done,
              running.expected - running.done,
            )}
          </span>
          <button type="button" onClick={stopStudy}>
            Stop
          </button>
        </>
      ) : (
        <span>{isStarting ? 'Making the mesh…' : 'Ready'}</span>
      )}
      <span className="path">{projectPath && `Saved in ${projectPath}`}</span>
    </footer>
  );
}
