import { Pause, Play, Square } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Job } from '../../core/api/contract.ts';
import { MODEL_NAMES } from '../../core/schema/models.ts';
import { describeTimeLeft } from '../../core/schema/progress.ts';
import { highestRun, searchRuns, surgeOf } from '../../core/schema/results.ts';
import { cancel, setPaused } from '../app/actions.ts';
import { useLengths } from '../app/hooks.ts';
import { useApp } from '../app/state.ts';

function Running({ job }: { job: Job }): ReactElement {
  const { progress, project, view } = useApp();
  const lengths = useLengths();
  const { jobs = [], isPaused = false } = project?.activity ?? {};
  const name = (job.kind === 'study' ? project?.studies : project?.campaigns)?.find(({ id }) => id === job.id)?.name;
  // Beside a count of ADCIRC's runs, the built-in solver's height would pass for ADCIRC's.
  const runs = job.kind === 'study' && view?.id === job.id ? view.runs : [];
  const best = highestRun(progress?.model === 'adcirc' ? searchRuns(runs, 'adcirc') : runs);
  const parts = progress && [
    `${Math.floor(progress.done)} of ${progress.expected} ${MODEL_NAMES[progress.model].runs}`,
    best && view ? `, highest ${lengths.describe(surgeOf(best, view.setting))}` : '',
    describeTimeLeft(
      performance.now() - progress.since.ms,
      progress.done - progress.since.done,
      progress.expected - progress.done,
    ),
  ];
  return (
    <>
      <button type="button" onClick={() => setPaused(!isPaused)}>
        {isPaused ? (
          <>
            <Play /> Carry on
          </>
        ) : (
          <>
            <Pause /> Pause
          </>
        )}
      </button>
      <button type="button" onClick={() => cancel(job)}>
        <Square /> Cancel
      </button>
      {!isPaused && <progress aria-label="Runs done" value={progress?.done ?? 0} max={progress?.expected ?? 1} />}
      <span className="one-line">
        {name && `${name}: `}
        {isPaused ? 'paused' : (parts?.join('') ?? 'starting')}
        {jobs.length > 1 && `. ${jobs.length - 1} more waiting`}
      </span>
    </>
  );
}

export function StatusBar(): ReactElement {
  const [project, busy] = [useApp((state) => state.project), useApp((state) => state.busy)];
  const job = project?.activity.jobs[0];
  return (
    <footer className="status">
      {job && <Running job={job} />}
      <span role="status">{busy ?? (job ? '' : project ? 'Ready' : 'No project is open')}</span>
      <span className="path one-line" title={project?.path}>
        {project && `Saved in ${project.path}`}
      </span>
    </footer>
  );
}
