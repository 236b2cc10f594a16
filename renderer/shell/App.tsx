import './shell.css';
import { X } from 'lucide-react';
import { lazy, type ReactElement, Suspense, useEffect, useState } from 'react';
import { setUp, takeFiles, tell } from '../app/actions.ts';
import { desktop } from '../app/core.ts';
import { useApp } from '../app/state.ts';
import { HomeScreen } from '../home/HomeScreen.tsx';
import { Empty, Notice } from '../ui/Parts.tsx';
import { Guard } from './Guard.tsx';
import { Palette } from './Palette.tsx';
import { Sidebar } from './Sidebar.tsx';
import { StatusBar } from './StatusBar.tsx';
import { StudyBar } from './StudyBar.tsx';

// Each screen is loaded when it is first shown, so that the window opens at once.
const OF_STUDY = {
  map: lazy(() => import('../study/MapScreen.tsx')),
  inspect: lazy(() => import('../inspect/InspectScreen.tsx')),
  'what-if': lazy(() => import('../what-if/WhatIfScreen.tsx')),
  levels: lazy(() => import('../levels/LevelsScreen.tsx')),
  typical: lazy(() => import('../typical/TypicalScreen.tsx')),
  report: lazy(() => import('../report/ReportScreen.tsx')),
};
const OTHERS = {
  home: HomeScreen,
  setup: lazy(() => import('../setup/SetupScreen.tsx')),
  compare: lazy(() => import('../compare/CompareScreen.tsx')),
  settings: lazy(() => import('../settings/SettingsScreen.tsx')),
  'past-storms': lazy(() => import('../past-storms/PastStormsScreen.tsx')),
  'wind-models': lazy(() => import('../wind-models/WindModelsScreen.tsx')),
  hindcast: lazy(() => import('../hindcast/HindcastScreen.tsx')),
};

function Stage(): ReactElement {
  const screen = useApp((state) => state.screen);
  const view = useApp((state) => (state.screen in OF_STUDY ? state.view : undefined));
  const path = useApp((state) => state.project?.path);
  const [OfStudy, Other] = [OF_STUDY[screen as 'map'], OTHERS[screen as 'home']];
  const start = (
    <button type="button" className="primary" onClick={() => setUp()}>
      Set up a study
    </button>
  );
  return (
    <>
      {view && <StudyBar view={view} />}
      <div className="screen">
        <Guard key={`${screen}:${view && path}:${view?.id}`}>
          <Suspense>
            {view ? <OfStudy view={view} /> : Other ? <Other /> : <Empty title="No study yet" action={start} />}
          </Suspense>
        </Guard>
      </div>
    </>
  );
}

function Toast(): ReactElement {
  const message = useApp((state) => state.message);
  return (
    <div className="toast" aria-live="polite">
      {message && (
        <Notice tone={message.isError ? 'bad' : 'good'}>
          <div className="row">
            <p className="grow">{message.text}</p>
            <button type="button" className="plain" aria-label="Dismiss" onClick={() => tell(undefined)}>
              <X />
            </button>
          </div>
        </Notice>
      )}
    </div>
  );
}

/** True while files are held over the window. */
function useDropping(): boolean {
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    const stop = new AbortController();
    const on = (name: 'dragover' | 'dragleave' | 'drop', react: (files: File[]) => void): void =>
      window.addEventListener(
        name,
        (event) => {
          if (!event.dataTransfer?.types.includes('Files')) return;
          event.preventDefault();
          setOver(name === 'dragover');
          react([...event.dataTransfer.files]);
        },
        stop,
      );
    on('dragover', () => {});
    on('dragleave', () => {});
    on('drop', (files) => takeFiles(files.map(desktop.pathOf).filter(Boolean)));
    window.addEventListener('keydown', ({ key }) => key === 'Escape' && tell(undefined), stop);
    return () => stop.abort();
  }, []);
  return isOver;
}

export function App(): ReactElement {
  const theme = useApp(({ preferences }) => preferences.theme);
  const isPaletteOpen = useApp((state) => state.isPaletteOpen);
  const isDropping = useDropping();
  useEffect(() => {
    document.documentElement.dataset.theme = theme;
  }, [theme]);
  return (
    <div className="app">
      <Sidebar />
      <main className="stage">
        <Stage />
        <Toast />
      </main>
      <StatusBar />
      {isPaletteOpen && <Palette />}
      {isDropping && <div className="drop">Drop a project, a study file, or a mesh with its deck</div>}
    </div>
  );
}
