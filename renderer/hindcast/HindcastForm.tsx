import { Play } from 'lucide-react';
import type { ReactElement } from 'react';
import { core } from '../app/core.ts';
import { useAnswer, useLengths } from '../app/hooks.ts';
import { useTask } from '../app/tasks.ts';
import { FileField, NumberField, Segments, SelectField, TextField } from '../ui/Fields.tsx';
import { Notice } from '../ui/Parts.tsx';
import { TaskStatus } from '../ui/TaskStatus.tsx';
import { edit, type Form, start, useHindcasts } from './state.ts';

const TABLES = { Tables: ['csv', 'txt', 'tsv'] };
const DATUMS = { '': 'Taken as MSL', MSL: 'MSL', NAVD88: 'NAVD88', MLLW: 'MLLW' };

function MoreOptions({ form }: { form: Form }): ReactElement {
  const lengths = useLengths();
  return (
    <details>
      <summary>More options</summary>
      <div className="stack">
        <NumberField
          label={`Still water (${lengths.unit} above MSL)`}
          hint="Leave it at 0 for levels with the tide taken out."
          placeholder={0}
          value={form.stillWaterM && lengths.fromMetres(form.stillWaterM)}
          onChange={(value) => edit({ stillWaterM: value && lengths.toMetres(value) })}
        />
        <TextField
          label="Start (UTC)"
          placeholder="Two days before it comes near"
          value={form.from ?? ''}
          onChange={(from) => edit({ from })}
        />
        <TextField
          label="End (UTC)"
          placeholder="Half a day after it leaves"
          value={form.to ?? ''}
          onChange={(to) => edit({ to })}
        />
        {form.meshFile && (
          <>
            <FileField label="Control file (fort.15)" value={form.fort15} onChange={(fort15) => edit({ fort15 })} />
            <FileField label="Nodal attributes (fort.13)" value={form.fort13} onChange={(fort13) => edit({ fort13 })} />
          </>
        )}
      </div>
    </details>
  );
}

export function HindcastForm(): ReactElement {
  const [{ form }, { isBusy }] = [useHindcasts(), useTask('hindcast')];
  const { source, gaugesFile, meshFile, fort15, fort13, unit, solver, stillWaterM } = form;
  const trackFile = source === 'file' ? form.trackFile : undefined;
  const choices = useAnswer(
    () => (trackFile || source === 'bundled' ? core.hindcastChoices(trackFile, gaugesFile) : undefined),
    [source, trackFile, gaugesFile],
  );
  const { storms = [], gaugeStorms = [] } = choices.value ?? {};
  const storm = (storms.length === 1 ? storms[0] : storms.find(({ id }) => id === form.storm))?.id;
  const gaugeStorm = gaugeStorms.find((name) => name === form.gaugeStorm);
  const needsGaugeStorm = source === 'bundled' && gaugeStorms.length > 1 && !gaugeStorm;
  const isReady = gaugesFile && storm && !needsGaugeStorm && !choices.isLoading && !Number.isNaN(stillWaterM);
  const run = (): unknown =>
    gaugesFile &&
    start({
      trackFile,
      storm,
      gaugesFile,
      gaugeStorm,
      solver,
      stillWaterM,
      mesh: meshFile
        ? { source: 'file', file: meshFile, fort15, fort13, unit, datum: form.datum || undefined }
        : undefined,
      from: form.from?.trim() || undefined,
      to: form.to?.trim() || undefined,
    });
  return (
    <section className="panel" aria-label="New hindcast">
      <h1>Hindcast</h1>
      <FileField
        label="Gauges"
        hint="Columns lon, lat and observed_peak_m; or, for series, time (UTC) and observed_m. Metres above MSL, with the tide taken out."
        kinds={TABLES}
        value={gaugesFile}
        onChange={(path) => edit({ gaugesFile: path })}
      />
      <Segments<Form['source']>
        label="Storm from"
        options={{ file: 'A track file', bundled: 'Bundled tracks' }}
        value={source}
        onChange={(chosen) => edit({ source: chosen, gaugeStorm: undefined })}
      />
      {source === 'file' && (
        <FileField
          label="Track file"
          hint={storms.length === 1 ? storms[0].label : 'B-deck, HURDAT2, IBTrACS or Extended Best Track.'}
          value={trackFile}
          onChange={(path) => edit({ trackFile: path, gaugeStorm: undefined })}
        />
      )}
      {(source === 'bundled' || storms.length > 1) && (
        <SelectField<string>
          label="Storm"
          hint={
            source === 'bundled' &&
            'By date and 1-minute wind near the gauges. These have no radii, so a b-deck does better.'
          }
          options={{
            '':
              storms.length > 0
                ? 'Choose a storm…'
                : !gaugesFile
                  ? 'Choose the gauges first'
                  : choices.isLoading
                    ? 'Looking…'
                    : 'None passed near the gauges',
            ...Object.fromEntries(storms.map(({ id, label }) => [id, label])),
          }}
          value={storm ?? ''}
          onChange={(id) => edit({ storm: id })}
        />
      )}
      {gaugeStorms.length > 1 && (
        <SelectField<string>
          label="Use the gauges of"
          options={{
            '': source === 'bundled' ? 'Choose its rows…' : "The track's storm",
            ...Object.fromEntries(gaugeStorms.map((name) => [name, name])),
          }}
          value={gaugeStorm ?? ''}
          onChange={(name) => edit({ gaugeStorm: name })}
        />
      )}
      <FileField
        label="Mesh (fort.14)"
        hint={!meshFile && 'With none, one is generated around the gauges, for a screening estimate.'}
        value={meshFile}
        onChange={(path) => edit({ meshFile: path, fort15: undefined, fort13: undefined, datum: undefined, unit: 'm' })}
      />
      {meshFile && (
        <div className="fields">
          <SelectField<string>
            label="Datum of depths"
            options={DATUMS}
            value={form.datum ?? ''}
            onChange={(datum) => edit({ datum })}
          />
          <SelectField<Form['unit']>
            label="Unit of depths"
            options={{ m: 'Metres', ft: 'Feet' }}
            value={unit}
            onChange={(next) => edit({ unit: next })}
          />
        </div>
      )}
      <Segments<Form['solver']>
        label="Solver"
        options={{ builtin: 'Built-in', adcirc: 'ADCIRC' }}
        value={solver}
        onChange={(chosen) => edit({ solver: chosen })}
      />
      <MoreOptions form={form} />
      <div className="stack go">
        {choices.error && <Notice tone="bad">{choices.error}</Notice>}
        <TaskStatus task="hindcast" doing="Running the hindcast" />
        {!isBusy && (
          <button type="button" className="primary" disabled={!isReady} onClick={run}>
            <Play />
            Run hindcast
          </button>
        )}
      </div>
    </section>
  );
}
