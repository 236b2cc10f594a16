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
import { SelectField } from '../ui/Fields.tsx';
import { Card, Notice, Waiting } from '../ui/Parts.tsx';
import './exports.css';

type Outcome = { busy: string } | { error: string } | (Exported & { path: string });

function Status({ outcome }: { outcome: Outcome }): ReactElement {
  if ('error' in outcome) return <Notice tone="bad">{outcome.error}</Notice>;
  if ('busy' in outcome)
    return (
      <div className="row">
        <Waiting>{outcome.busy}</Waiting>
        <button type="button" onClick={() => core.stopExport()}>
          Stop
        </button>
      </div>
    );
  const { files, notes, path } = outcome;
  const others = files.length > 1 ? `, and ${files.length - 1} beside it` : '';
  return (
    <Notice tone="good">
      <p role="status">{files.includes(path) ? `Wrote ${path}${others}` : `Wrote ${files.length} files for ${path}`}</p>
      {notes.map((note) => (
        <p key={note} className="quiet small">
          {note}
        </p>
      ))}
    </Notice>
  );
}

function Exports({ view }: { view: StudyView }): ReactElement {
  const chosenRun = useApp((state) => state.chosenRun);
  const hasDeckTide = view.runs.some((run) => run.state === 'complete' && run.tideM !== undefined);
  const [of, setOf] = useState<'worst' | 'chosen' | 'envelope'>('worst');
  const [quantity, setQuantity] = useState<Quantity>(hasDeckTide ? 'level' : 'surge');
  const [outcome, setOutcome] = useState<Outcome>();
  const options: ExportOptions = {
    quantity,
    run: of === 'chosen' ? chosenRun : undefined,
    envelope: of === 'envelope' || undefined,
  };

  const write = async (what: ExportName | 'all', choosing: () => Promise<string | undefined>): Promise<void> => {
    if (outcome && 'busy' in outcome) return;
    try {
      const path = await choosing();
      if (!path) return;
      setOutcome({ busy: `Writing ${path}…` });
      const exported = await core.exportFiles(
        view.id,
        what,
        path,
        what === 'all' ? options : optionsFor(what, options),
      );
      setOutcome(exported ? { ...exported, path } : undefined);
    } catch (error) {
      setOutcome({ error: (error as Error).message });
    }
  };
  const choosePath = (name: ExportName, format: Format) => () =>
    desktop.chooseSavePath({
      title: `Export: ${EXPORTS[name].title}`,
      kinds: { [FORMATS[format].name]: FORMATS[format].extensions },
      defaultPath: exportFileName(view.name, name, format, options),
    });
  // Not `disabled`, which would take the keyboard's focus away.
  const isBusy = outcome !== undefined && 'busy' in outcome;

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
      {outcome && (
        <div key={Object.keys(outcome).join()} className="export-status" ref={showInView}>
          <Status outcome={outcome} />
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
