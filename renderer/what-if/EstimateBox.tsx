import type { ReactElement, ReactNode } from 'react';
import type { StudyView } from '../../core/api/contract.ts';
import { inputsOutside, rangeOf } from '../../core/figures/inputs.ts';
import { MODEL_NAMES } from '../../core/schema/models.ts';
import type { Track } from '../../core/schema/results.ts';
import { describeValue, TRACK_INPUTS, type TrackInput } from '../../core/schema/track-inputs.ts';
import { core } from '../app/core.ts';
import { useAnswer, useLengths } from '../app/hooks.ts';
import { useRevision } from '../inspect/hooks.ts';
import { Awaited, Notice } from '../ui/Parts.tsx';

export function EstimateBox({ view, track }: { view: StudyView; track: Track }): ReactElement {
  const [{ describe }, revision] = [useLengths(), useRevision(view)];
  const outside = inputsOutside(view.setting, track);
  const answer = useAnswer(
    () =>
      outside.length > 0
        ? undefined
        : core.estimate(view.id, revision, track).then((estimate) => ({ track, estimate })),
    [track, revision],
  );
  const searched = (input: TrackInput): string => {
    const ends = new Set(rangeOf(view.setting, input).map((end) => describeValue(input, end)));
    return `${TRACK_INPUTS[input].label} ${[...ends].join(' to ')}`;
  };
  const height = (surgeM: number | null): string => (surgeM === null ? 'dry' : describe(surgeM));

  const body: ReactNode =
    outside.length > 0 ? (
      <Notice tone="caution">
        The track is outside the searched ranges ({outside.map(searched).join('; ')}), where the surrogate is no guide.
      </Notice>
    ) : (
      <Awaited answer={answer} waiting="Estimating…">
        {({ estimate, track: asked }) =>
          estimate ? (
            <div className="estimate" aria-busy={asked !== track}>
              <p>
                <b>{estimate.meanM === null ? 'Probably dry' : `A surge of about ${describe(estimate.meanM, 1)}`}</b>
              </p>
              {estimate.highM !== null && (
                <p>
                  90% range: {height(estimate.lowM)} to {height(estimate.highM)}
                </p>
              )}
              <p className="quiet small">
                Not a simulation. Learnt from {estimate.runs} runs by {MODEL_NAMES[estimate.model].full}.
              </p>
            </div>
          ) : (
            <p className="quiet">None: a surrogate needs a searched input, and five runs that have ended.</p>
          )
        }
      </Awaited>
    );
  return (
    <section className="float top-left estimate-box" aria-label="Surrogate’s estimate">
      <h3>Surrogate’s estimate</h3>
      {body}
    </section>
  );
}
