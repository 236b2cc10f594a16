import { Play } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Fault, RunTime } from '../../core/api/contract.ts';
import { placeOf, type Study } from '../../core/schema/study.ts';
import { startCampaign, startStudy } from '../app/actions.ts';
import { useApp } from '../app/state.ts';
import { useChecks } from './checks.ts';
import { climatesOf, stepOf } from './document.ts';
import { SEA_FIELD, STEPS, useForm } from './form.ts';

function span([least, most]: [number, number]): string {
  const [from, to] = [least, most].map((value) => Math.max(1, Math.round(value)).toLocaleString('en'));
  return from === to ? from : `${from} to ${to}`;
}

function describeTime([leastS, mostS]: [number, number]): string {
  const [unitS, unit] = mostS < 120 ? [1, 's'] : mostS < 7200 ? [60, 'min'] : [3600, 'h'];
  return `About ${span([leastS / unitS, mostS / unitS])} ${unit}`;
}

function describeWork({ seconds, runs, adcircRuns, threads }: RunTime): [string, string] {
  if (adcircRuns > 0)
    return [
      `${describeTime(seconds)}, plus ${adcircRuns} ADCIRC runs`,
      'ADCIRC’s time depends on its build and any queue, and is not known until it runs.',
    ];
  return [
    `${describeTime(seconds)} of simulation`,
    `${span(runs)} runs and their checks, on ${threads} thread${threads > 1 ? 's' : ''}`,
  ];
}

function start(study: Study, studies: number): void {
  const form = useForm.getState();
  const climates = climatesOf(form);
  useForm.setState({ started: form.study });
  if (studies === 1) startStudy(study);
  else
    startCampaign({
      name: climates ? placeOf(study) : study.name,
      studies: [study],
      seeds: form.campaign.seeds,
      climates,
    });
}

function useOutlook(): [string, string?] {
  const { site, ready, runTime } = useChecks();
  if (!site) return ['No site yet', 'Click a coast, or type its coordinates.'];
  if (!ready) return ['Checking the study…'];
  if (runTime.error) return ['The run time is not known', runTime.error];
  return runTime.value && !runTime.isLoading ? describeWork(runTime.value) : ['Timing this machine…'];
}

function Needed({ blank }: { blank: Fault }): ReactElement {
  const isSea = useForm(({ stormKind }) => stormKind === 'sea') && blank.field === SEA_FIELD;
  const step = isSea ? 'site' : stepOf(blank);
  return (
    <>
      <button type="button" className="plain next" onClick={() => useForm.setState({ step })}>
        {isSea ? 'Next, give the sea temperature' : `Next, fill in the rest under ${STEPS[step]}`}
      </button>
      <p className="quiet small">
        {isSea ? 'Or choose another source under Storm.' : 'The study cannot start without it.'}
      </p>
    </>
  );
}

export function StartBar(): ReactElement {
  const { site, faults, blanks, ready, studies } = useChecks();
  const isBusy = useApp(({ busy }) => busy !== undefined);
  const isQueued = useApp(({ project }) => Boolean(project?.activity.jobs.length));
  const [headline, detail] = useOutlook();
  const [[fault], [blank]] = [faults, blanks];
  return (
    <div className="start">
      <div className="grow" role="status" aria-label="Expected run time">
        {fault ? (
          <>
            <button type="button" className="plain mend" onClick={() => useForm.setState({ step: stepOf(fault) })}>
              Something to mend under {STEPS[stepOf(fault)]}
            </button>
            <p className="quiet small one-line" title={fault.message}>
              {fault.message}
            </p>
          </>
        ) : site && blank ? (
          <Needed blank={blank} />
        ) : (
          <>
            <strong>{headline}</strong>
            <p className="quiet small">{detail}</p>
          </>
        )}
      </div>
      <button
        type="button"
        className="primary"
        disabled={!ready || isBusy}
        onClick={() => ready && start(ready, studies)}
      >
        <Play /> {isQueued ? 'Queue' : 'Start'}
        {studies > 1 && ` ${studies} studies`}
      </button>
    </div>
  );
}
