import { FolderDown } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { StudyView } from '../../core/api/contract.ts';
import {
  EXPORT_NAMES,
  EXPORTS,
  type Exported,
  type ExportName,
  type ExportOptions,
  exportFileName,
  FORMATS,
  type Format,
  optionsFor,
  type Quantity,
} from '../../core/schema/exports.ts';
import { core, desktop } from '../app/core.ts';
import { useApp } from '../app/state.ts';
import { follow, useTask } from '../app/tasks.ts';
import { SelectField } from '../ui/Fields.tsx';
import { Card } from '../ui/Parts.tsx';
import { TaskStatus } from '../ui/TaskStatus.tsx';
import { Saved } from './Saved.tsx';
import './exports.css';

type Written = Exported & { path: string };

function Wrote({ files, notes, path }: Written): ReactElement {
  const others = files.length > 1 ? `, and ${files.length - 1} beside it` : '';
  const words = files.includes(path)
    ? `Wrote ${path}${others}`
    : `Wrote ${files.length} files, starting with ${files[0]}`;
  return <Saved words={words} path={files[0]} notes={notes} />;
}

function Exports({ view }: { view: StudyView }): ReactElement {
  const chosenRun = useApp((state) => state.chosenRun);
  const hasDeckTide = view.runs.some((run) => run.state === 'complete' && run.tideM !== undefined);
  const [of, setOf] = useState<'worst' | 'chosen' | 'envelope'>('worst');
  const [quantity, setQuantity] = useState<Quantity>(hasDeckTide ? 'level' : 'surge');
  const [written, setWritten] = useState<Written>();
  // Busy buttons are not `disabled`, which would take the keyboard's focus away.
  const { isBusy, error } = useTask('export', view.id);
  const options: ExportOptions = {
    quantity,
    run: of === 'chosen' ? chosenRun : undefined,
    envelope: of === 'envelope' || undefined,
  };

  const write = async (what: ExportName | 'all', choosing: () => Promise<string | undefined>): Promise<void> => {
    const path = !isBusy && (await choosing());
    if (!path) return;
    setWritten(undefined);
    const call = core.exportFiles(view.id, what, path, what === 'all' ? options : optionsFor(what, options));
    const exported = await follow('export', call, view.id);
    if (exported) setWritten({ ...exported, path });
  };
  const choosePath = (name: ExportName, format: Format) => () =>
    desktop.chooseSavePath({
      title: `Export: ${EXPORTS[name].title}`,
      kinds: { [FORMATS[format].name]: FORMATS[format].extensions },
      defaultPath: exportFileName(view.name, name, format, options),
    });

  return (
    <Card
      title="Exports"
      actions={
        <button
          type="button"
          aria-disabled={isBusy}
          onClick={() => write('all', () => desktop.chooseFolder('Choose a folder for the exports'))}
        >
          <FolderDown />
          Export all
        </button>
      }
    >
      <div className="export-choices">
        <SelectField
          label="Maps of"
          value={of}
          onChange={(value: typeof of) => setOf(value)}
          options={{
            worst: 'The worst run',
            ...(chosenRun && { chosen: `Run ${chosenRun}, with only its track and hydrograph` }),
            envelope: 'The envelope of all runs',
          }}
        />
        <SelectField
          label="Heights on maps"
          value={quantity}
          onChange={(value: Quantity) => setQuantity(value)}
          options={{ surge: 'Surge, m above still water', level: `Level, m above ${view.setting.datum}` }}
        />
      </div>
      <ul className="exports">
        {EXPORT_NAMES.map((name) => (
          <li key={name}>
            <div className="grow">
              <p>{EXPORTS[name].title}</p>
              <p className="quiet small">{EXPORTS[name].about}</p>
            </div>
            {EXPORTS[name].formats.map((format) => (
              <button
                key={format}
                type="button"
                aria-label={`${EXPORTS[name].title} as ${FORMATS[format].name}`}
                aria-disabled={isBusy}
                onClick={() => write(name, choosePath(name, format))}
              >
                {FORMATS[format].name}
              </button>
            ))}
          </li>
        ))}
      </ul>
      {(isBusy || error || written) && (
        <div key={String(isBusy)} className="export-status" ref={showInView}>
          <TaskStatus task="export" study={view.id} doing="Writing" />
          {written && <Wrote {...written} />}
        </div>
      )}
    </Card>
  );
}

function showInView(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' });
}

/** Each study starts with its own choices. */
export function ExportsPart({ view }: { view: StudyView }): ReactElement {
  return <Exports key={view.id} view={view} />;
}
