import { type ReactElement, useState } from 'react';
import {
  type Evaluation,
  QUANTITIES,
  type Target,
  type TargetScores,
  targetsIn,
} from '../../core/schema/wind-models.ts';
import { attempt, tell } from '../app/actions.ts';
import { core, desktop } from '../app/core.ts';
import { useTask } from '../app/tasks.ts';
import { FileField, Segments, SelectField } from '../ui/Fields.tsx';
import { Empty, Notes } from '../ui/Parts.tsx';
import { TaskStatus } from '../ui/TaskStatus.tsx';
import { ScoresView } from './ScoresView.tsx';
import { StormsView } from './StormsView.tsx';
import { evaluate, FILE_KINDS, useWork } from './work.ts';

const FOLDS = { usual: "In the table's folds, or else 10", few: 'In 5 folds', each: 'One at a time (slow)' };
const COUNTS = { usual: undefined, few: 5, each: 'each' } as const;
const VIEWS = { scores: 'Scores', storms: 'Storm by storm' };

function savePredictions(): Promise<void> {
  return attempt(async () => {
    const path = await desktop.chooseSavePath({
      title: 'Save the predictions',
      kinds: { CSV: ['csv'] },
      defaultPath: 'predictions.csv',
    });
    if (!path) return;
    await core.saveWindPredictions(path);
    tell(`Saved the predictions as ${path}`);
  });
}

function Results({ evaluation }: { evaluation: Evaluation }): ReactElement {
  const [target, setTarget] = useState<Target>('vm');
  const [view, setView] = useState<keyof typeof VIEWS>('scores');
  const scores = evaluation[target] as TargetScores;
  const symbols = Object.fromEntries(targetsIn(evaluation).map((each) => [each, QUANTITIES[each].symbol]));
  const basis = `${evaluation.file}: ${scores.fixes.toLocaleString('en')} fixes of ${scores.storms.toLocaleString('en')} storms`;
  return (
    <>
      <div className="row">
        <Segments<Target> isBare label="Quantity" options={symbols} value={target} onChange={setTarget} />
        <Segments<keyof typeof VIEWS> isBare label="View" options={VIEWS} value={view} onChange={setView} />
        <p className="grow one-line quiet small" title={basis}>
          {basis}
        </p>
        <button type="button" onClick={savePredictions}>
          Save predictions…
        </button>
      </div>
      {view === 'scores' ? (
        <ScoresView target={target} scores={scores} />
      ) : (
        <StormsView target={target} scores={scores} />
      )}
      <Notes notes={[`${evaluation.method}, with ${evaluation.trees} trees.`, ...evaluation.notes]} />
    </>
  );
}

export function EvaluatePart(): ReactElement {
  const [{ evaluation }, { isBusy, error }] = [useWork(), useTask('evaluation')];
  const [path, setPath] = useState<string>();
  const [folds, setFolds] = useState<keyof typeof FOLDS>('usual');
  const isSettled = !isBusy && !error;
  return (
    <div className="stack">
      <div className="fields">
        <FileField label="Storms to evaluate on" kinds={FILE_KINDS} value={path} onChange={setPath} />
        <SelectField<keyof typeof FOLDS>
          label="Leave out whole storms"
          options={FOLDS}
          value={folds}
          onChange={setFolds}
        />
        <button
          type="button"
          className="primary"
          disabled={!path || isBusy}
          onClick={() => path && evaluate(path, COUNTS[folds])}
        >
          Evaluate
        </button>
      </div>
      <TaskStatus task="evaluation" doing="Growing the forests" />
      {isSettled && evaluation && <Results evaluation={evaluation} />}
      {isSettled && !evaluation && (
        <Empty title="Nothing evaluated yet">
          Choose best tracks or a training table. Forests are trained on some of its storms and scored on the others,
          beside the published formulas. The project's models do not change.
        </Empty>
      )}
    </div>
  );
}
