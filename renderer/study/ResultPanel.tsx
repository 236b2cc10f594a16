/** The study's height, the evidence for it, and the run on show. */
import { type ReactElement, type ReactNode, useMemo } from 'react';
import type { StudyView } from '../../core/api/contract.ts';
import { searchHistory } from '../../core/figures/search.ts';
import { describeLimits, describeVerdict, type Evidence } from '../../core/schema/evidence.ts';
import { MODEL_NAMES, SOLVER_NAMES } from '../../core/schema/models.ts';
import {
  type CompleteRun,
  describeMesh,
  describeSite,
  highestRun,
  type Run,
  surgeOf,
  twinOf,
} from '../../core/schema/results.ts';
import { chooseRun, confirmStudy, exportDeck, retryStudy } from '../app/actions.ts';
import { core } from '../app/core.ts';
import { useAnswer, useLengths } from '../app/hooks.ts';
import { useShownRun, useStudyState } from '../app/state.ts';
import { Chart } from '../ui/Chart.tsx';
import { Chip, Facts, FigureHead, Notes, Notice } from '../ui/Parts.tsx';
import { Failures, ShownRun } from './RunDetails.tsx';

function Height({ view: { id, setting, result, runs }, best }: { view: StudyView; best?: CompleteRun }): ReactElement {
  const lengths = useLengths();
  const { value: levels } = useAnswer(
    () => result?.levels && core.levels(id, { unit: lengths.unit }),
    [result, lengths],
  );
  const twin = useMemo(() => (best?.model === 'adcirc' ? twinOf(best, runs) : undefined), [best]);
  const [none, why] = !result
    ? ['–', 'No run has given a height yet.']
    : result.state === 'dry'
      ? ['Dry', 'No storm brought water to the site.']
      : ['Failed', `No run by ${result.solver === 'adcirc' ? 'ADCIRC' : 'the built-in solver'} gave a height.`];
  return (
    <div className="lead">
      <h2>{result ? 'Potential height' : 'Highest so far'}</h2>
      <div className="row">
        <output className="headline" aria-label="Height" aria-live={result ? 'polite' : 'off'}>
          {best ? lengths.describe(surgeOf(best, setting)) : none}
        </output>
        {best && setting.mesh.generated && <Chip tone="caution">screening estimate</Chip>}
      </div>
      <p className="quiet small">
        {best ? `Surge above still water · ${MODEL_NAMES[best.model].usual} · ${describeMesh(setting)}` : why}
      </p>
      {twin?.state === 'complete' && (
        <p className="quiet small">
          The built-in solver gives {lengths.describe(surgeOf(twin, setting))} on this track.
        </p>
      )}
      {best && result && (
        <Facts
          rows={{
            'Total level': levels && <b>{`${levels.total.toFixed(2)} ${levels.unit} above ${levels.datum}`}</b>,
            'Flood depth': result.floodDepthM !== null && `${lengths.describe(result.floodDepthM)} above the ground`,
          }}
        />
      )}
    </div>
  );
}

function Verdict({ evidence }: { evidence: Evidence }): ReactElement {
  const lengths = useLengths();
  return (
    <section className="stack small verdict" aria-label="Convergence">
      <Notice tone={evidence.converged ? 'good' : 'caution'}>{describeVerdict(evidence, lengths)}</Notice>
      <Notes notes={describeLimits(evidence, lengths)} />
    </section>
  );
}

function Coast({ view: { result } }: { view: StudyView }): ReactNode {
  const lengths = useLengths();
  return (
    result?.coast && (
      <details>
        <summary>{result.coast.length} sites along the coast</summary>
        <table>
          <FigureHead names="Site" figures={['Surge', 'Worst']} />
          <tbody>
            {result.coast.map(({ name, site, state, potentialHeightM, run, converged }) => (
              <tr key={`${name}:${site.node}`}>
                <td>
                  {name} {run !== null && !converged && <Chip tone="caution">not converged</Chip>}
                </td>
                <td className="figure">
                  {potentialHeightM === null
                    ? state === 'dry'
                      ? 'Dry'
                      : 'Failed'
                    : lengths.describe(potentialHeightM)}
                </td>
                <td className="figure">
                  {run !== null && (
                    <button type="button" className="plain" onClick={() => chooseRun(run)}>
                      Run {run}
                    </button>
                  )}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </details>
    )
  );
}

export function ResultPanel({ view, steadyRuns }: { view: StudyView; steadyRuns: Run[] }): ReactElement {
  const { id, study, setting, runs, result } = view;
  const [lengths, shown, state] = [useLengths(), useShownRun(), useStudyState()];
  const history = useMemo(() => searchHistory(steadyRuns, setting, lengths), [steadyRuns, setting, lengths]);
  const best = result ? (runs[(result.run ?? 0) - 1] as CompleteRun | undefined) : highestRun(runs);
  const failed = runs.filter((run) => run.state === 'failed');
  const isIdle = state === 'finished' || state === 'stopped';
  const stillWaterM = result?.stillWaterM ?? setting.stillWaterM;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: It scrolls, and may hold nothing else that takes the focus.
    <aside className="panel result" aria-label="Result" tabIndex={0}>
      <Height view={view} best={best} />
      {result?.evidence && <Verdict evidence={result.evidence} />}
      {isIdle && (shown || failed.length > 0) && (
        <div className="row">
          {result?.state === 'complete' && study.solver === 'builtin' && (
            <button type="button" onClick={() => confirmStudy(id)}>
              Confirm with ADCIRC
            </button>
          )}
          {shown && (
            <button
              type="button"
              title={`Run ${shown.number}, as an ADCIRC deck`}
              onClick={() => exportDeck(id, shown.number)}
            >
              Export deck
            </button>
          )}
          {failed.length > 0 && (
            <button type="button" onClick={() => retryStudy(id)}>
              Retry {failed.length} failed
            </button>
          )}
        </div>
      )}
      {failed.length > 0 && <Failures runs={failed} />}
      {steadyRuns.some((run) => run.state === 'complete') && <Chart options={history} height={150} />}
      {shown && <ShownRun view={view} run={shown} isWorst={shown.number === best?.number} />}
      <Coast view={view} />
      <section className="part" aria-label="Setting">
        <h3>Setting</h3>
        <Facts
          rows={{
            Site: describeSite(setting, lengths),
            'Still water': `${lengths.describe(stillWaterM)} above ${setting.datum}`,
            Solver: SOLVER_NAMES[study.solver],
            Mesh: describeMesh(setting),
          }}
        />
        <Notes notes={(result ?? setting).notes} />
      </section>
    </aside>
  );
}
