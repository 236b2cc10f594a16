/** Opens the window, starts the core, and joins the two. */
import { existsSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { app, BrowserWindow, ipcMain, nativeTheme, screen, session } from 'electron';
import type { DesktopEvent, Preferences } from './bridge.ts';
import { CoreHost } from './core-host.ts';
import { serveDialogs } from './dialogs.ts';
import { type Memory, recall, remember } from './memory.ts';
import { setMenu } from './menu.ts';

const MOST_RECENT = 8;
const built = (...parts: string[]): string => join(import.meta.dirname, ...parts);

/** Linux's file managers may give a file as a URL. */
function projectAmong(words: string[], folder = '.'): string | undefined {
  const word = words.find((each) => /\.highwater$/i.test(each));
  return word && resolve(folder, word.startsWith('file:///') ? fileURLToPath(word) : word);
}

function keepOffline(): void {
  const { defaultSession } = session;
  defaultSession.webRequest.onBeforeRequest(({ url }, decide) =>
    decide({ cancel: !/^(file:\/\/\/|data:|blob:|devtools:)/.test(url) }),
  );
  defaultSession.setPermissionRequestHandler((_contents, _permission, decide) => decide(false));
  // The spell checker would download a dictionary.
  defaultSession.setSpellCheckerLanguages([]);
}

function openWindow({ bounds, isMaximised }: Memory): BrowserWindow {
  // The screen that the window was last on may be gone.
  const { workArea: area } = bounds ? screen.getDisplayMatching(bounds) : screen.getPrimaryDisplay();
  const isInView =
    bounds &&
    bounds.x < area.x + area.width - 100 &&
    bounds.x + bounds.width > area.x + 100 &&
    bounds.y >= area.y - 10 &&
    bounds.y < area.y + area.height - 100;
  const window = new BrowserWindow({
    ...(isInView ? bounds : { width: Math.min(1440, area.width), height: Math.min(900, area.height) }),
    icon: built('icon.png'),
    minWidth: 1100,
    minHeight: 640,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#11171d' : '#f5f7f9',
    webPreferences: {
      preload: built('preload.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
    },
  });
  if (isMaximised) window.maximize();
  window.on('close', () => remember({ bounds: window.getNormalBounds(), isMaximised: window.isMaximized() }));
  window.on('page-title-updated', (event) => event.preventDefault());
  window.webContents.setWindowOpenHandler(() => ({ action: 'deny' }));
  window.webContents.on('will-navigate', (event) => event.preventDefault());
  return window;
}

let askedFor = projectAmong(process.argv);
let send = (event: DesktopEvent): void => {
  if (event.kind === 'open') askedFor = event.path;
};

function start(): void {
  keepOffline();
  const memory = recall();
  nativeTheme.themeSource = memory.theme;
  const path =
    [askedFor, memory.recent[0]].find((each) => each && existsSync(each)) ??
    join(app.getPath('userData'), 'My studies.highwater');
  const sendNow = (event: DesktopEvent): void =>
    void (window.isDestroyed() || window.webContents.send('desktop', event));
  // The page drops its port on hearing this, so it must arrive before the next core's.
  const core = new CoreHost(path, (isRestarting) => sendNow({ kind: 'core-stopped', isRestarting }));
  const window = openWindow(memory);
  // A page that is still loading would miss the event.
  const loaded = new Promise<void>((done) => window.webContents.once('did-finish-load', () => done()));
  send = (event) => void loaded.then(() => sendNow(event));
  // The window says why it cannot be opened.
  if (askedFor && askedFor !== path) send({ kind: 'open', path: askedFor });
  setMenu(memory.recent, send);
  serveDialogs(window);

  const preferencesIn = ({ theme, unit, recent }: Memory): Preferences => ({
    theme,
    unit,
    recent: recent.filter(existsSync),
  });
  ipcMain.handle('preferences', () => preferencesIn(recall()));
  ipcMain.handle('prefer', (_, changes: Partial<Preferences>) => {
    const changed = remember(changes);
    nativeTheme.themeSource = changed.theme;
    return preferencesIn(changed);
  });
  ipcMain.handle('projectOpened', (_, opened: string) => {
    core.projectPath = opened;
    window.setTitle(`${basename(opened, '.highwater')} – Highwater`);
    const preferences = preferencesIn(
      remember({ recent: [...new Set([opened, ...recall().recent])].slice(0, MOST_RECENT) }),
    );
    setMenu(preferences.recent, send);
    return preferences;
  });

  window.webContents.on('did-finish-load', () => core.connect(window.webContents));
  window.loadFile(built('renderer', 'index.html'));
  app.on('second-instance', (_, words, folder) => {
    const other = projectAmong(words, folder);
    if (other) send({ kind: 'open', path: other });
    if (window.isMinimized()) window.restore();
    window.focus();
  });
}

app.on('open-file', (event, path) => {
  event.preventDefault();
  send({ kind: 'open', path });
});
if (app.requestSingleInstanceLock()) app.whenReady().then(start);
else app.quit();
app.on('window-all-closed', () => app.quit());
