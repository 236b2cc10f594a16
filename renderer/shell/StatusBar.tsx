import type { ReactElement } from 'react';
import { stopStudy, useAppState } from '../state.ts';

export function StatusBar(): ReactElement {
  const { running, isStarting, projectPath } = useAppState();
  return (
    <footer className="status">
      {running ? (
        <>
          <progress aria-label="Runs done" value={running.done} max={running.expected} />
          <span>
            Run {Math.floor(running.done)} of {running.expected}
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
