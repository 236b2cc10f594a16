import type { ReactElement } from 'react';
import { desktop } from '../app/core.ts';
import { Notice } from '../ui/Parts.tsx';

/** Says what was written, and leads to it. */
export function Saved({ words, path, notes = [] }: { words: string; path: string; notes?: string[] }): ReactElement {
  return (
    <Notice tone="good">
      <div className="row saved">
        <p role="status" className="grow">
          {words}
        </p>
        <button type="button" onClick={() => desktop.showInFolder(path)}>
          Show in folder
        </button>
      </div>
      {notes.map((note) => (
        <p key={note} className="quiet small">
          {note}
        </p>
      ))}
    </Notice>
  );
}
