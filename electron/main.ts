/** Opens the window, starts the core, and joins the two with a message channel. */
import { join } from 'node:path';
import { app, BrowserWindow, dialog, MessageChannelMain, session, utilityProcess } from 'electron';

const built = (...parts: string[]): string => join(import.meta.dirname, ...parts);

function keepOffline(): void {
  const { defaultSession } = session;
  defaultSession.webRequest.onBeforeRequest(({ url }, decide) =>
    decide({ cancel: !/^(file|data|blob|devtools):/.test(url) }),
  );
  defaultSession.setPermissionRequestHandler((_contents, _permission, decide) => decide(false));
  // The spell checker would download a dictionary.
  defaultSession.setSpellCheckerLanguages([]);
}

function open(): void {
  keepOffline();
  const core = utilityProcess.fork(built('core-process.js'), [join(app.getPath('userData'), 'studies.highwater')], {
    serviceName: 'Highwater core',
  });
  const window = new BrowserWindow({
    width: 1400,
    height: 880,
    minWidth: 1100,
    minHeight: 660,
    autoHideMenuBar: true,
    webPreferences: {
      preload: built('preload.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
    },
  });
  window.webContents.setWindowOpenHandler(() => ({ action: 'deny' }));
  window.webContents.on('will-navigate', (event) => event.preventDefault());
  window.webContents.on('did-finish-load', () => {
    const { port1, port2 } = new MessageChannelMain();
    core.postMessage('connect', [port1]);
    window.webContents.postMessage('core-port', null, [port2]);
  });
  window.loadFile(built('renderer', 'index.html'));
  app.on('second-instance', () => window.focus());

  // The core closes the project before the app goes, so that no side files are left.
  let state: 'running' | 'closing' | 'gone' = 'running';
  app.on('before-quit', (event) => {
    if (state === 'gone') return;
    event.preventDefault();
    state = 'closing';
    core.postMessage('close');
  });
  core.on('exit', () => {
    if (state === 'running')
      dialog.showErrorBox(
        'Highwater has stopped',
        'Every finished run is saved. Open Highwater again and resume the study.',
      );
    state = 'gone';
    app.quit();
  });
}

if (app.requestSingleInstanceLock()) app.whenReady().then(open);
else app.quit();
app.on('window-all-closed', () => app.quit());
