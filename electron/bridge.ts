/** What the page may ask of the desktop. Types only, so that the window may import it. */

export interface Preferences {
  theme: 'system' | 'light' | 'dark';
  unit: 'm' | 'ft';
  /** Projects, the last used first. */
  recent: string[];
}

export interface FileChoice {
  title: string;
  /** The kinds of file to offer, by name, each with its extensions. */
  kinds?: Record<string, string[]>;
  defaultPath?: string;
}

export type CommandName =
  | 'new-study'
  | 'new-project'
  | 'open-project'
  | 'save-copy'
  | 'palette'
  | 'home'
  | 'map'
  | 'inspect'
  | 'what-if'
  | 'levels'
  | 'compare'
  | 'typical'
  | 'report'
  | 'past-storms'
  | 'wind-models'
  | 'hindcast'
  | 'settings';

export type DesktopEvent =
  | { kind: 'command'; name: CommandName }
  | { kind: 'open'; path: string }
  /** The core ended unasked. A new one is on its way, unless it keeps ending. */
  | { kind: 'core-stopped'; isRestarting: boolean };

/** The dialogs give no path when they are cancelled. */
export interface Desktop {
  preferences(): Promise<Preferences>;
  prefer(changes: Partial<Pick<Preferences, 'theme' | 'unit'>>): Promise<Preferences>;
  /** Says which project is open, for the title, the recent list and the next launch. */
  projectOpened(path: string): Promise<Preferences>;
  chooseFiles(choice: FileChoice & { many?: boolean }): Promise<string[]>;
  chooseFolder(title: string): Promise<string | undefined>;
  chooseSavePath(choice: FileChoice): Promise<string | undefined>;
  /** In the desktop's file manager. */
  showInFolder(path: string): Promise<void>;
  /** Of a file that was dropped on the window. */
  pathOf(file: File): string;
  listen(listener: (event: DesktopEvent) => void): void;
}
