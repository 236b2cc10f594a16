import { type ReactElement, useMemo } from 'react';
import type { StudyView } from '../../core/api/contract.ts';
import { sweepChart } from '../../core/figures/inspect.ts';
import { describeLimits, describeVerdict, type Evidence } from '../../core/schema/evidence.ts';
import { MODEL_NAMES } from '../../core/schema/models.ts';
import type { Setting, Track } from '../../core/schema/results.ts';
import { describeTrack } from '../../core/schema/track-inputs.ts';
import { chooseRun, go } from '../app/actions.ts';
import { useLengths } from '../app/hooks.ts';
import { useShownRun } from '../app/state.ts';
import { Chart } from '../ui/Chart.tsx';
import { Card, Empty, Facts, Notice } from '../ui/Parts.tsx';

function Sweeps({ evidence, setting }: { evidence: Evidence; setting: Setting }): ReactElement {
  const lengths = useLengths();
  const charts = useMemo(
    () => evidence.sweeps.map((_, index) => sweepChart(evidence, index, setting, lengths)),
    [evidence, setting, lengths],
  );
  return (
    <Card title="Sweeps">
      {charts.length > 0 && (
        <div className="sweeps">
          {charts.map((options) => (
            <Chart key={options.ariaLabel} options={options} height={Math.max(160, Math.round(innerHeight / 4.5))} />
          ))}
        </div>
      )}
      <p className="quiet small">
        {charts.length > 0
          ? `Each input varied alone through the worst track (ringed), by ${MODEL_NAMES[evidence.sweepModel].full}. Dashes are the bounds, and diamonds lie past them.`
          : 'This study made no sweeps.'}
      </p>
    </Card>
  );
}

function Rivals({ evidence: { rivals, searchModel } }: { evidence: Evidence }): ReactElement {
  const [{ describe }, shown] = [useLengths(), useShownRun()?.number];
  const rival = ({ run, track, heightM }: { run: number; track: Track; heightM: number }): ReactElement => (
    <button key={run} type="button" className="rival" aria-pressed={run === shown} onClick={() => chooseRun(run)}>
      <span>
        <b>{describe(heightM)}</b> run {run}
      </span>
      <span className="small">{describeTrack(track)}</span>
    </button>
  );
  const open = rivals.some(({ run }) => run === shown) && (
    <button type="button" className="plain" onClick={() => go('map')}>
      Open on map
    </button>
  );
  return (
    <Card title="Rival optima" actions={open}>
      {rivals.map(rival)}
      <p className="quiet small">
        {rivals.length > 0
          ? `Lesser peaks, away from the worst track, by ${MODEL_NAMES[searchModel].full}.`
          : 'The search found no other peak of even half the height.'}
      </p>
    </Card>
  );
}

export function EvidenceView({ view: { result, setting } }: { view: StudyView }): ReactElement {
  const lengths = useLengths();
  if (!result) return <Empty title="No verdict yet">The evidence is weighed when the study finishes.</Empty>;
  const { evidence, potentialHeightM } = result;
  if (!evidence || potentialHeightM === null)
    return (
      <Empty title="No height to weigh">
        {result.state === 'dry' ? 'No storm reached the site.' : 'No run could be simulated. Runs gives each cause.'}
      </Empty>
    );
  const [limits, scores] = [describeLimits(evidence, lengths), evidence.leaveOneOut];
  return (
    <div className="page evidence-view">
      <Notice tone={evidence.converged ? 'good' : 'caution'}>
        <b>{describeVerdict(evidence, lengths)}</b> The potential height is {lengths.describe(potentialHeightM)}, by{' '}
        {MODEL_NAMES[result.solver].full}.
      </Notice>
      <Sweeps evidence={evidence} setting={setting} />
      <div className="evidence-cards">
        <Card title="Bounds">
          {limits.map((limit) => (
            <p key={limit}>{limit}</p>
          ))}
          <p className="quiet small">
            {evidence.bounds.length > 0
              ? 'The other inputs were held, so a wider search may gain more.'
              : 'The worst track is on no bound of a searched range.'}
          </p>
        </Card>
        <Rivals evidence={evidence} />
        <Card title="Leave-one-out scores">
          {scores && (
            <Facts
              rows={{
                RMSE: lengths.describe(scores.rmse, 3),
                'r²': scores.r2.toFixed(3),
                'Log-likelihood': scores.logLikelihood.toFixed(2),
              }}
            />
          )}
          <p className="quiet small">
            {scores
              ? 'How well the surrogate predicts each of the search’s runs from the others. The log-likelihood is a mean, for heights in metres.'
              : 'There were too few runs to fit a surrogate.'}
          </p>
        </Card>
      </div>
    </div>
  );
}
