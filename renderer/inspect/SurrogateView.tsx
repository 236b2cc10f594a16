import { type ReactElement, useMemo, useState } from 'react';
import type { Slice, StudyView } from '../../core/api/contract.ts';
import { middleTrack, searchedInputs, titleOf } from '../../core/figures/inputs.ts';
import { type SliceField, sliceChart } from '../../core/figures/slices.ts';
import { MODEL_NAMES } from '../../core/schema/models.ts';
import { describeTrack, inputsOf, type TrackInput, trackKey } from '../../core/schema/track-inputs.ts';
import { chooseRun } from '../app/actions.ts';
import { core } from '../app/core.ts';
import { useAnswer, useLengths } from '../app/hooks.ts';
import { useShownRun } from '../app/state.ts';
import { Chart } from '../ui/Chart.tsx';
import { SelectField } from '../ui/Fields.tsx';
import { Awaited, Card, Empty } from '../ui/Parts.tsx';
import { useSize } from '../ui/size.ts';
import { useRevision } from './hooks.ts';
import { worstOf } from './words.ts';

const ACQUISITION_NAMES: Record<Slice['acquisition'], string> = {
  mes: 'max-value entropy search',
  ei: 'expected improvement',
  ucb: 'the upper confidence bound',
  es: 'entropy search',
};

function SliceCard(props: { slice: Slice; field: SliceField; title: string; about: string }): ReactElement {
  const { slice, field, title, about } = props;
  const [[holder, { width, height }], lengths] = [useSize(), useLengths()];
  const options = useMemo(() => sliceChart(slice, field, lengths), [slice, field, lengths]);
  return (
    <Card title={title}>
      <p className="quiet small one-line">{about}</p>
      <div className="fills" ref={holder}>
        {height > 0 && <Chart options={options} height={Math.min(height, 1.4 * width)} />}
      </div>
    </Card>
  );
}

function describeSlice({ axes, through, runs, model, nearby, meanM }: Slice): string {
  const held = inputsOf(through).filter((input) => axes.every((axis) => axis.input !== input));
  return [
    `These are estimates, from ${runs} runs by ${MODEL_NAMES[model].full}.`,
    held.length > 0 &&
      `Held: ${describeTrack(Object.fromEntries(held.map((input) => [input, through[input]])) as never)}.`,
    `Dots are the ${nearby.length} runs on or near the slice, and the ${axes.length === 2 ? 'ring' : 'dashed line'} is the track that it passes through.`,
    meanM.some(Number.isNaN) && 'The mean is blank where the site should stay dry.',
  ]
    .filter(Boolean)
    .join(' ');
}

export function SurrogateView({ view }: { view: StudyView }): ReactElement {
  const searched = searchedInputs(view.setting);
  const [[across, up], setInputs] = useState<[TrackInput, TrackInput | 'none']>([searched[0], searched[1] ?? 'none']);
  const [shown, worst, revision] = [useShownRun(), worstOf(view), useRevision(view)];
  const through = shown?.track ?? middleTrack(view.setting);
  const answer = useAnswer(
    () => across && core.slice(view.id, revision, through, up === 'none' ? [across] : [across, up]),
    [revision, trackKey(through), across, up],
  );
  if (!across) return <Empty title="Nothing is searched">This study fixes every input, so it has no surrogate.</Empty>;
  if (answer.value === null)
    return <Empty title="Too few runs for a surrogate">It needs five that have ended without failing.</Empty>;

  const titles = (inputs: TrackInput[]) => Object.fromEntries(inputs.map((input) => [input, titleOf(input)]));
  const isWorst = shown === worst;
  return (
    <div className="page surrogate-view" aria-busy={answer.isLoading}>
      <div className="slice-choices">
        <SelectField<TrackInput>
          label="Across"
          options={titles(searched)}
          value={across}
          onChange={(input) => setInputs([input, input === up ? across : up])}
        />
        {searched.length > 1 && (
          <SelectField<TrackInput | 'none'>
            label="Up"
            options={{ ...titles(searched.filter((input) => input !== across)), none: 'Nothing: draw a line' }}
            value={up}
            onChange={(input) => setInputs([across, input])}
          />
        )}
        <p className="grow">
          Through {shown ? `run ${shown.number}` : 'the middle of the ranges'}
          {shown && isWorst && (view.result ? ', the worst' : ', the worst so far')}
        </p>
        {worst && !isWorst && (
          <button type="button" onClick={() => chooseRun(undefined)}>
            Go through the worst
          </button>
        )}
      </div>
      <Awaited answer={answer} waiting="Fitting the surrogate…">
        {(slice) =>
          slice && (
            <>
              <div className="slices">
                <SliceCard slice={slice} field="meanM" title="Mean" about="The surge that the surrogate expects" />
                <SliceCard slice={slice} field="deviationM" title="Uncertainty" about="How far out it may be" />
                <SliceCard
                  slice={slice}
                  field="worth"
                  title="Acquisition"
                  about={`Where to run next, by ${ACQUISITION_NAMES[slice.acquisition]}`}
                />
              </div>
              <p className="quiet small">{describeSlice(slice)}</p>
            </>
          )
        }
      </Awaited>
    </div>
  );
}
