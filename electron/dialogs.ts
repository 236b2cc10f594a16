import { type BrowserWindow, dialog, type FileFilter, ipcMain, shell } from 'electron';
import type { FileChoice } from './bridge.ts';

function optionsOf({ title, kinds = {}, defaultPath }: FileChoice): {
  title: string;
  defaultPath?: string;
  filters: FileFilter[];
} {
  const filters = Object.entries({ ...kinds, 'All files': ['*'] }).map(([name, extensions]) => ({ name, extensions }));
  return { title, defaultPath, filters };
}

export function serveDialogs(window: BrowserWindow): void {
  ipcMain.handle('chooseFiles', async (_, choice: FileChoice & { many?: boolean }) => {
    const properties = choice.many ? (['openFile', 'multiSelections'] as const) : (['openFile'] as const);
    return (await dialog.showOpenDialog(window, { ...optionsOf(choice), properties: [...properties] })).filePaths;
  });
  ipcMain.handle('showInFolder', (_, path: string) => shell.showItemInFolder(path));
  ipcMain.handle('chooseFolder', async (_, title: string) => {
    return (await dialog.showOpenDialog(window, { title, properties: ['openDirectory', 'createDirectory'] }))
      .filePaths[0];
  });
  ipcMain.handle('chooseSavePath', async (_, choice: FileChoice) => {
    const options = { ...optionsOf(choice), properties: ['showOverwriteConfirmation' as const] };
    return (await dialog.showSaveDialog(window, options)).filePath || undefined;
  });
}
