import { type MenuItemConstructorOptions as Item, Menu } from 'electron';
import type { CommandName, DesktopEvent } from './bridge.ts';

export function setMenu(recent: string[], send: (event: DesktopEvent) => void): void {
  const item = (label: string, name: CommandName, keys: string): Item => ({
    label,
    id: name,
    accelerator: `CmdOrCtrl+${keys}`,
    click: () => send({ kind: 'command', name }),
  });
  const [line, isMac] = [{ type: 'separator' } as const, process.platform === 'darwin'];
  const file: Item[] = [
    item('New Study', 'new-study', 'N'),
    line,
    item('New Project…', 'new-project', 'Shift+N'),
    item('Open Project…', 'open-project', 'O'),
    {
      label: 'Open Recent',
      submenu: recent.map((path) => ({ label: path.replaceAll('&', '&&'), click: () => send({ kind: 'open', path }) })),
    },
    item('Save a Copy…', 'save-copy', 'Shift+S'),
    item('Report and Exports', 'report', 'E'),
    line,
    item('Settings', 'settings', ','),
    { role: isMac ? 'close' : 'quit' },
  ];
  const view: Item[] = [
    item('Find a Command…', 'palette', 'K'),
    line,
    item('Home', 'home', '0'),
    item('Map', 'map', '1'),
    item('Inspect', 'inspect', '2'),
    item('What If', 'what-if', '3'),
    item('Levels', 'levels', '4'),
    item('Typical Storm', 'typical', '5'),
    item('Compare', 'compare', '6'),
    item('Past Storms', 'past-storms', '7'),
    item('Wind Models', 'wind-models', '8'),
    item('Hindcast', 'hindcast', '9'),
    line,
    { role: 'zoomIn' },
    { role: 'zoomOut' },
    { role: 'resetZoom', accelerator: 'CmdOrCtrl+Shift+0' },
    { role: 'togglefullscreen' },
  ];
  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      ...(isMac ? [{ role: 'appMenu' } as const] : []),
      { label: '&File', submenu: file },
      { role: 'editMenu' },
      { label: '&View', submenu: view },
      { label: '&Help', submenu: [{ role: 'about' }] },
    ]),
  );
}
