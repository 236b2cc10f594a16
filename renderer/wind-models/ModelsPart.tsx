import { type ReactElement, useState } from 'react';
import { QUANTITIES, type Target, targetsIn } from '../../core/schema/wind-models.ts';
import { attempt } from '../app/actions.ts';
import { core } from '../app/core.ts';
import { useAnswer } from '../app/hooks.ts';
import { useApp } from '../app/state.ts';
import { useTask } from '../app/tasks.ts';
import { Check, FilesButton } from '../ui/Fields.tsx';
import { Awaited, Card, Chip, Notes, Notice } from '../ui/Parts.tsx';
import { TaskStatus } from '../ui/TaskStatus.tsx';
import { FILE_KINDS, train, useWork } from './work.ts';

const ORIGINS = {
  bundled: <Chip tone="accent">Bundled tracks</Chip>,
  imported: <Chip tone="good">Your data</Chip>,
  published: <Chip tone="caution">Published relation</Chip>,
};
const ALL = targetsIn(QUANTITIES);

function Training({ project }: { project?: string }): ReactElement {
  const [{ trained }, { isBusy }] = [useWork(), useTask('training')];
  const [paths, setPaths] = useState<string[]>([]);
  const [wanted, setWanted] = useState(ALL);
  return (
    <Card title="Train on your own storms">
      <p className="quiet">
        ATCF b-decks, the Extended Best Track, IBTrACS, HURDAT2 or a training table. For Am, use the fixes that Past
        storms extracts from WRF output or aircraft. A model that the files have too little for stays as it is.
      </p>
      <div className="row">
        <FilesButton
          className="files"
          paths={paths}
          choice={{ title: 'Storms to train on', kinds: FILE_KINDS }}
          onChange={setPaths}
        />
        <fieldset className="row grow" aria-label="Models to train">
          {ALL.map((target) => (
            <Check
              key={target}
              label={QUANTITIES[target].symbol}
              value={wanted.includes(target)}
              onChange={(isOn) => setWanted(ALL.filter((each) => (each === target ? isOn : wanted.includes(each))))}
            />
          ))}
        </fieldset>
        <button
          type="button"
          className="primary"
          disabled={!paths.length || !wanted.length || isBusy}
          onClick={() => train(paths, wanted, project)}
        >
          Train
        </button>
      </div>
      <TaskStatus task="training" doing="Growing the forests" />
      {trained && trained.project === project && (
        <>
          <Notice tone="good">Trained, and kept in the project.</Notice>
          <Notes notes={trained.notes} />
        </>
      )}
    </Card>
  );
}

export function ModelsPart(): ReactElement {
  const project = useApp((state) => state.project?.path);
  const trained = useWork((work) => work.trained);
  const [resets, setResets] = useState(0);
  const answer = useAnswer(() => core.windModels(), [project, trained, resets]);
  const reset = (target: Target): Promise<void> =>
    attempt(async () => {
      await core.resetWinds(target);
      useWork.setState({ trained: undefined });
      setResets((count) => count + 1);
    });
  return (
    <div className="stack">
      <Card title="This project's models">
        <p className="quiet">
          Each gives a whole distribution, from a storm's motion and central pressure. Typical storms are drawn from
          them.
        </p>
        <Awaited answer={answer} waiting="Reading the project…">
          {({ models }) => (
            <table className="sources">
              <thead>
                <tr>
                  <th>Quantity</th>
                  <th>From</th>
                  <th colSpan={2}>Source</th>
                </tr>
              </thead>
              <tbody>
                {ALL.map((target) => (
                  <tr key={target}>
                    <th scope="row">
                      <b>{QUANTITIES[target].symbol}</b> {QUANTITIES[target].name}
                    </th>
                    <td>{ORIGINS[models[target].origin]}</td>
                    <td className="source">{models[target].source}</td>
                    <td>
                      {models[target].origin === 'imported' && (
                        <button
                          type="button"
                          aria-label={`Reset ${QUANTITIES[target].symbol}`}
                          title="Go back to the model that Highwater ships with"
                          onClick={() => reset(target)}
                        >
                          Reset
                        </button>
                      )}
                    </td>
                  </tr>
                ))}
              </tbody>
            </table>
          )}
        </Awaited>
      </Card>
      <Training project={project} />
    </div>
  );
}
