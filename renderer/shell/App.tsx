import { type ReactElement, useEffect } from 'react';
import { SurgeMap } from '../map/SurgeMap.tsx';
import { dismissError, openProject, useAppState } from '../state.ts';
import { NewStudy } from '../study/NewStudy.tsx';
import { StudyList } from '../study/StudyList.tsx';
import { StudyPanel } from '../study/StudyPanel.tsx';
import { StatusBar } from './StatusBar.tsx';

export function App(): ReactElement {
  const shown = useAppState((state) => state.shown);
  const mesh = useAppState((state) => state.mesh);
  const error = useAppState((state) => state.error);
  useEffect(() => void openProject(), []);

  return (
    <div className="app">
      <nav className="side" aria-label="Studies">
        <h1>Highwater</h1>
        <NewStudy />
        <StudyList />
      </nav>
      <main className="stage">
        {shown && mesh ? (
          <SurgeMap key={shown.id} mesh={mesh} setting={shown.setting} />
        ) : (
          <div className="empty">
            <h2>What is the worst surge that a cyclone could raise here?</h2>
            <p>Choose a city and press Start. The search takes a few seconds.</p>
          </div>
        )}
        {error && (
          <div className="error" role="alert">
            <p>{error}</p>
            <button type="button" onClick={dismissError}>
              Dismiss
            </button>
          </div>
        )}
      </main>
      {shown && <StudyPanel view={shown} />}
      <StatusBar />
    </div>
  );
}
