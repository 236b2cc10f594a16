import { type ReactElement, useEffect } from 'react';
import { SurgeMap } from '../map/SurgeMap.tsx';
import { dismissMessage, openProject, useAppState } from '../state.ts';
import { AdcircCheck } from '../study/AdcircCheck.tsx';
import { NewStudy } from '../study/NewStudy.tsx';
import { StudyList } from '../study/StudyList.tsx';
import { StudyPanel } from '../study/StudyPanel.tsx';
import { StatusBar } from './StatusBar.tsx';

export function App(): ReactElement {
  const shown = useAppState((state) => state.shown);
  const mesh = useAppState((state) => state.mesh);
  const error = useAppState((state) => state.error);
  const notice = useAppState((state) => state.notice);
  useEffect(() => void openProject(), []);

  return (
    <div className="app">
      <nav className="side" aria-label="Studies">
        <h1>Highwater</h1>
        <NewStudy />
        <StudyList />
        <AdcircCheck />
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
        {(error ?? notice) && (
          <div className={error ? 'message error' : 'message'} role="alert">
            <p>{error ?? notice}</p>
            <button type="button" onClick={dismissMessage}>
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
