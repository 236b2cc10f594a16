import { type ReactElement, useEffect, useState } from 'react';
import { badRowWords, extractOptions, factsOf, type TrackFileSummary } from '../../core/schema/past-storms.ts';
import { core, desktop } from '../app/core.ts';
import { follow, forgetFailure, useTask } from '../app/tasks.ts';
import { Dialog } from '../ui/Dialog.tsx';
import { Field, FilesButton, NumberField, Segments } from '../ui/Fields.tsx';
import { Facts, Notes } from '../ui/Parts.tsx';
import { TaskStatus } from '../ui/TaskStatus.tsx';
import { showFile, usePast } from './state.ts';

const close = (): void => usePast.setState({ dialog: undefined });

export function FileDialog({ summary }: { summary: TrackFileSummary }): ReactElement {
  const { name, badRows, badRowCount, notes } = summary;
  return (
    <Dialog label="Track file" onClose={close}>
      <h2 className="one-line">{name}</h2>
      <Facts rows={factsOf(summary)} />
      <Notes notes={notes} />
      {badRowCount > 0 && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: It scrolls, so the keyboard must reach it.
        <section className="bad-rows" aria-label="Bad rows" tabIndex={0}>
          <Notes notes={badRows.map(badRowWords)} />
        </section>
      )}
      {badRowCount > badRows.length && (
        <p className="quiet small">These are the first {badRows.length}. “highwater tracks check” lists them all.</p>
      )}
      <div className="row past-actions">
        <button type="button" className="primary" onClick={close}>
          Close
        </button>
      </div>
    </Dialog>
  );
}

const SOURCES = { wrf: 'WRF output', aircraft: 'Aircraft fixes' };
const HINTS = {
  wrf: 'History files of one domain. Central pressure, and the strongest wind with its radius and angle, are taken over water.',
  aircraft:
    'ATCF f-decks with their b-decks. The angle of the strongest wind is biased, since it lies on a flight leg.',
};
const USUAL_HOURS = extractOptions.parse({});

export function ExtractDialog(): ReactElement {
  const [source, setSource] = useState<keyof typeof SOURCES>('wrf');
  const [paths, setPaths] = useState<string[]>([]);
  const [hours, setHours] = useState<Partial<typeof USUAL_HOURS>>(USUAL_HOURS);
  const { isBusy } = useTask('extraction');
  useEffect(() => forgetFailure('extraction'), [source, paths]);
  const faults = source === 'wrf' ? (extractOptions.safeParse(hours).error?.issues ?? []) : [];
  const extract = async (): Promise<void> => {
    const out = await desktop.chooseSavePath({
      title: 'Save the fixes',
      kinds: { Tables: ['csv'] },
      defaultPath: 'fixes.csv',
    });
    if (!out) return;
    const call = source === 'wrf' ? core.extractWrf(paths, out, hours) : core.extractAircraft(paths, out);
    const inOwnWords = ({ message }: Error) => Promise.reject(new Error(message.replace(' (--spin-up)', '')));
    const summary = await follow('extraction', call.catch(inOwnWords));
    if (summary) showFile(out, summary);
  };
  const hoursField = (key: keyof typeof USUAL_HOURS, label: string): ReactElement => (
    <NumberField
      label={label}
      value={hours[key]}
      placeholder={USUAL_HOURS[key]}
      error={faults.find(({ path }) => path[0] === key)?.message.replace(/^must(.*)/, 'Must$1.')}
      onChange={(value) => setHours({ ...hours, [key]: value })}
    />
  );
  return (
    <Dialog label="Extract fixes" onClose={close}>
      <h2>Extract fixes</h2>
      <p className="quiet">They are saved as a table that trains the wind models like any best track.</p>
      <Segments<typeof source>
        label="From"
        options={SOURCES}
        value={source}
        onChange={(next) => {
          setSource(next);
          setPaths([]);
        }}
      />
      <Field label="Files" hint={HINTS[source]}>
        {({ 'aria-invalid': _, ...wiring }) => (
          <FilesButton {...wiring} paths={paths} choice={{ title: SOURCES[source] }} onChange={setPaths} />
        )}
      </Field>
      {source === 'wrf' && (
        <div className="fields">
          {hoursField('spinUpHours', 'Spin-up to leave out (hours)')}
          {hoursField('smoothHours', 'Average over (hours)')}
        </div>
      )}
      <TaskStatus task="extraction" doing="Reading the files" />
      <div className="row past-actions">
        <button type="button" onClick={close}>
          Close
        </button>
        <button
          type="button"
          className="primary"
          disabled={isBusy || paths.length === 0 || faults.length > 0}
          onClick={extract}
        >
          Extract and save…
        </button>
      </div>
    </Dialog>
  );
}
