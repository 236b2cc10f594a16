/** Hands the page its port to the core and its few requests of the desktop, and nothing else. */
import { contextBridge, ipcRenderer, webUtils } from 'electron';
import type { Desktop } from './bridge.ts';

const desktop: Desktop = {
  preferences: () => ipcRenderer.invoke('preferences'),
  prefer: (changes) => ipcRenderer.invoke('prefer', changes),
  projectOpened: (path) => ipcRenderer.invoke('projectOpened', path),
  chooseFiles: (choice) => ipcRenderer.invoke('chooseFiles', choice),
  chooseFolder: (title) => ipcRenderer.invoke('chooseFolder', title),
  chooseSavePath: (choice) => ipcRenderer.invoke('chooseSavePath', choice),
  showInFolder: (path) => ipcRenderer.invoke('showInFolder', path),
  pathOf: (file) => webUtils.getPathForFile(file),
  listen: (listener) => void ipcRenderer.on('desktop', (_, event) => listener(event)),
};

contextBridge.exposeInMainWorld('desktop', desktop);
ipcRenderer.on('core-port', ({ ports }) => window.postMessage('core-port', '*', ports));
