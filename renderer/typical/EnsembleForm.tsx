import { Play } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { StudyView } from '../../core/api/contract.ts';
import { CENTRAL_HPA, type EnsembleRequest, PATH_INPUTS, SAMPLES } from '../../core/schema/ensemble.ts';
import { describeTrack, TRACK_INPUTS } from '../../core/schema/track-inputs.ts';
import { refresh } from '../app/actions.ts';
import { core } from '../app/core.ts';
import { useAnswer } from '../app/hooks.ts';
import { follow, useTask } from '../app/tasks.ts';
import { NumberField, Segments } from '../ui/Fields.tsx';
import { TaskStatus } from '../ui/TaskStatus.tsx';

const LABELS = { bearingDeg: 'Bearing (°)', offsetDeg: 'Offset (°)', speedMps: 'Speed (m/s)' };

const faultIn = (value: number | undefined, [least, most]: [number, number]): string | undefined =>
  value !== undefined && value >= least && value <= most ? undefined : `From ${least} to ${most}.`;

/** A form that is opened again while its storms run shows what was asked for. */
let lastRequest: EnsembleRequest | undefined;

function start(id: number, request: EnsembleRequest): void {
  lastRequest = request;
  follow('ensemble', core.runEnsemble(id, request).then(refresh), id);
}

export function EnsembleForm({ view: { id, result, setting, analyses } }: { view: StudyView }): ReactElement {
  const { isBusy } = useTask('ensemble', id);
  const request = isBusy ? lastRequest : undefined;
  const [worst, kept] = [result?.track, analyses.ensemble];
  const [isWorst, setIsWorst] = useState(request ? request.bearingDeg === undefined : (kept?.isWorstTrack ?? true));
  const [form, setForm] = useState<EnsembleRequest>(() => ({
    ...Object.fromEntries(
      PATH_INPUTS.map((input) => {
        const [least, most] = setting.ranges[input];
        const found = Number((worst?.[input] ?? (least + most) / 2).toFixed(TRACK_INPUTS[input].decimals));
        return [input, kept && !kept.isWorstTrack ? kept.track[input] : found];
      }),
    ),
    centralHpa: kept?.centralHpa,
    samples: kept?.runs.length ?? 500,
    seed: kept?.seed,
    ...request,
  }));
  const { value: typical, isLoading } = useAnswer(() => core.typicalPressure(id), [id]);

  const isOwn = !(isWorst && worst);
  const { centralHpa, samples, seed } = form;
  const faults: Partial<Record<keyof EnsembleRequest, string>> = {
    ...(isOwn &&
      Object.fromEntries(PATH_INPUTS.map((input) => [input, faultIn(form[input], TRACK_INPUTS[input].limits)]))),
    centralHpa: centralHpa === undefined && (typical || isLoading) ? undefined : faultIn(centralHpa, CENTRAL_HPA),
    samples: samples && samples % 1 ? 'Type a whole number.' : faultIn(samples, SAMPLES),
  };
  const wiring = (input: keyof EnsembleRequest) => ({
    value: form[input],
    error: faults[input],
    onChange: (value?: number) => setForm({ ...form, [input]: value }),
  });

  return (
    <form
      className="panel"
      aria-label="Ensemble"
      onSubmit={(event) => {
        event.preventDefault();
        if (!isBusy) start(id, isOwn ? { ...form } : { centralHpa, samples, seed });
      }}
    >
      {worst ? (
        <Segments
          label="Track"
          options={{ worst: "The study's worst", own: 'Another' }}
          value={isOwn ? 'own' : 'worst'}
          hint={!isOwn && describeTrack(worst)}
          onChange={(value) => setIsWorst(value === 'worst')}
        />
      ) : (
        <p className="quiet">The study has found no worst track, so give one.</p>
      )}
      {isOwn && (
        <div className="fields">
          {PATH_INPUTS.map((input) => (
            <NumberField key={input} label={LABELS[input]} {...wiring(input)} />
          ))}
        </div>
      )}
      <NumberField
        label="Central pressure over water (hPa)"
        placeholder={typical?.centralHpa}
        hint={typical?.basis}
        {...wiring('centralHpa')}
      />
      <NumberField label="Number of storms" {...wiring('samples')} />
      <button type="submit" className="primary" disabled={isBusy || Object.values(faults).some(Boolean)}>
        <Play /> Run the storms
      </button>
      <TaskStatus task="ensemble" study={id} doing={`Running ${request?.samples} storms`} />
    </form>
  );
}
