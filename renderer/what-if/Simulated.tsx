/** A simulation of the present track, beside the study's own height. */
import { type ReactElement, useMemo } from 'react';
import type { StudyView, WhatIfRun } from '../../core/api/contract.ts';
import { inputsOutside } from '../../core/figures/inputs.ts';
import { whatIfHydrograph } from '../../core/figures/inspect.ts';
import { MODEL_NAMES } from '../../core/schema/models.ts';
import { type CompleteRun, runFinder, surgeOf } from '../../core/schema/results.ts';
import { useLengths } from '../app/hooks.ts';
import { describeBasis } from '../inspect/words.ts';
import { Chart } from '../ui/Chart.tsx';
import { Notice } from '../ui/Parts.tsx';

/** Less than this is lost in the rounding of a height. */
const SAME_M = 0.005;

interface SimulatedProps {
  view: StudyView;
  run: WhatIfRun;
  worst?: CompleteRun;
  onWhole(): void;
}

function Difference({ view, run, worst, surgeM }: Omit<SimulatedProps, 'onWhole'> & { surgeM: number }) {
  const { describe } = useLengths();
  const { setting, result, runs } = view;
  if (!worst)
    return result && <Notice tone="caution">This track reaches the site, though the study has no height.</Notice>;
  const heightM = surgeOf(worst, setting);
  const excessM = surgeM - heightM;
  const height = `the ${result ? 'potential height' : 'highest so far'}, ${describe(heightM)}`;
  const twin = worst.model === run.model ? undefined : runFinder(runs, run.model)(worst.track);
  const unlike = worst.model !== run.model && (
    <>
      {' '}
      That is by {MODEL_NAMES[worst.model].full}
      {twin?.state === 'complete' && `, and its track gives ${describe(surgeOf(twin, setting))} as simulated here`}.
    </>
  );
  if (excessM < SAME_M)
    return (
      <p>
        {excessM > -SAME_M ? 'The same as' : `${describe(-excessM)} below`} {height}.{unlike}
      </p>
    );
  const isOutside = inputsOutside(setting, run.track).length > 0;
  return (
    <Notice tone="caution">
      <b>
        {describe(excessM)} above {height}.
      </b>
      {unlike}
      {isOutside
        ? ' If such a storm is possible, widen the ranges and search again.'
        : result && !unlike && ' The search missed this track.'}
    </Notice>
  );
}

export function Simulated({ view, run, worst, onWhole }: SimulatedProps): ReactElement {
  const [{ setting }, lengths] = [view, useLengths()];
  const chart = useMemo(
    () => run.state === 'complete' && whatIfHydrograph(run.hydrograph, setting, lengths, worst?.peakM),
    [run, setting, lengths, worst?.peakM],
  );
  return (
    <>
      {run.state === 'failed' && <Notice tone="bad">The run failed. {run.reason}</Notice>}
      {run.state === 'dry' && <p className="headline">Stays dry</p>}
      {run.state === 'complete' && (
        <>
          <p className="quiet small">
            <span className="headline">{lengths.describe(run.surgeM)}</span> peaking at {lengths.describe(run.peakM)}{' '}
            above {setting.datum}
          </p>
          <Difference view={view} run={run} worst={worst} surgeM={run.surgeM} />
        </>
      )}
      {chart && <Chart options={chart} height={Math.round(innerHeight / 4)} />}
      <p className="quiet small">
        By {MODEL_NAMES[run.model].full}. {describeBasis(setting, lengths)} This run is not stored.
      </p>
      {run.model === 'cut-down' && (
        <button type="button" onClick={onWhole}>
          Simulate the whole run
        </button>
      )}
    </>
  );
}
