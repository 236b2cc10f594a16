/** Hands the page its port to the core, and nothing else. */
import { ipcRenderer } from 'electron';

ipcRenderer.on('core-port', ({ ports }) => window.postMessage('core-port', '*', ports));
