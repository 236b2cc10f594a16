/** The value at each node that the map is coloured by. */
import { useMemo, useRef } from 'react';
import type { MeshView, RunView, StudyView } from '../../core/api/contract.ts';
import { MODEL_NAMES, SOLVER_NAMES } from '../../core/schema/models.ts';
import { highestRun, type Run } from '../../core/schema/results.ts';
import { core } from '../app/core.ts';
import { type Answer, useAnswer, useLengths } from '../app/hooks.ts';
import { type ColourScale, depthScale, highestOf, levelScale, surgeScale } from '../map/colours.ts';
import { rampOf } from '../map/field-layer.ts';
import type { Player } from './playback.ts';
import { replayedBy } from './words.ts';

export const QUANTITIES = { depth: 'Depths', peak: 'Peak level', envelope: 'Envelope', level: 'Through time' };
export type Quantity = keyof typeof QUANTITIES;

export interface Field {
  /** Depths stand in for whatever has not arrived. */
  quantity: Quantity;
  valuesM?: Float32Array;
  scale: ColourScale;
  ramp: ImageData;
  /** What it shows, and which solver gave it. */
  caption?: string;
  /** What a masked triangle means. */
  masked: string;
  /** In an envelope, the run that gave each node's value. */
  runs?: Int32Array;
  error?: string;
}

export type RunAnswer = Answer<RunView & { run: Run }>;

/** An envelope of up to this many values is read at once, so that its scale is the peaks' from the start. */
const QUICK_ENVELOPE = 2e7;

export const hasResults = (run: Run | undefined): run is Run => run?.state === 'complete' || run?.state === 'dry';

export function useRunView(id: number, run: Run | undefined): RunAnswer {
  return useAnswer(
    () => (hasResults(run) ? core.run(id, run.number).then((view) => ({ ...view, run })) : undefined),
    [run?.number, run?.state],
  );
}

export function useField(
  { id, study, setting, result }: StudyView,
  runs: Run[],
  wanted: Quantity,
  { mesh, shown, player: { frame, timeline } }: { mesh?: MeshView; shown: RunAnswer; player: Player },
): Field {
  const lengths = useLengths();
  const needsEnvelope = wanted === 'envelope' || Boolean(result && runs.length * setting.mesh.nodes <= QUICK_ENVELOPE);
  // Reading every run's field again at each change would hold up a running study.
  const envelope = useAnswer(() => (needsEnvelope ? core.envelope(id) : undefined), [needsEnvelope, result]);
  const [peaksM, envelopeM] = [shown.value?.peakFieldM, envelope.value?.peakM];

  // Peaks and the envelope share a scale, which never shrinks, so that runs can be compared by eye.
  const highestM = useRef(highestRun(runs)?.peakM ?? 0);
  const topM = useMemo(() => {
    for (const valuesM of [peaksM, envelopeM])
      highestM.current = Math.max(highestM.current, valuesM ? highestOf(valuesM) : 0);
    return highestM.current;
  }, [peaksM, envelopeM]);

  const run = shown.value?.run;
  const ready = { depth: mesh?.depthM, peak: peaksM, envelope: envelopeM, level: frame?.levelM };
  const quantity = ready[wanted] ? wanted : wanted === 'level' && peaksM ? 'peak' : 'depth';
  const reachM = timeline?.reachM ?? 0;
  const colours = useMemo(() => {
    if (quantity === 'depth') return { scale: depthScale(lengths), ramp: rampOf(depthScale(lengths), 0) };
    const scale =
      quantity === 'level'
        ? levelScale(setting.stillWaterM, reachM, lengths, setting.datum)
        : surgeScale(topM, lengths, 'Peak water level', setting.datum);
    return { scale, ramp: rampOf(scale) };
  }, [quantity, lengths, quantity === 'depth' ? 0 : quantity === 'level' ? reachM : topM]);

  const captions = {
    depth: undefined,
    peak: run && `Run ${run.number} · ${MODEL_NAMES[run.model].usual}`,
    envelope: `Highest of the search's runs${result ? '' : ' when this was opened'} · ${SOLVER_NAMES[study.solver]}`,
    level: run && `Run ${run.number} · ${replayedBy(run)}`,
  };
  const isCut =
    quantity === 'peak' ? run?.model === 'cut-down' : quantity === 'envelope' && runs[0]?.model === 'cut-down';
  return {
    quantity,
    valuesM: ready[quantity],
    ...colours,
    caption: captions[quantity],
    masked: quantity === 'depth' ? 'Land' : isCut ? 'Dry or not simulated' : 'Dry',
    runs: quantity === 'envelope' ? envelope.value?.run : undefined,
    error: shown.error ?? envelope.error,
  };
}
