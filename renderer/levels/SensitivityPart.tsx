import { Play } from 'lucide-react';
import { type ReactElement, useMemo } from 'react';
import type { StudyView } from '../../core/api/contract.ts';
import { tornado } from '../../core/figures/sensitivity.ts';
import { describeChange } from '../../core/schema/comparison.ts';
import type { Sensitivity } from '../../core/schema/sensitivity.ts';
import { refresh } from '../app/actions.ts';
import { core } from '../app/core.ts';
import { useLengths } from '../app/hooks.ts';
import { follow, useTask } from '../app/tasks.ts';
import { Chart } from '../ui/Chart.tsx';
import { Card, Empty, FigureHead, Notes } from '../ui/Parts.tsx';
import { TaskStatus } from '../ui/TaskStatus.tsx';

function Found({ found }: { found: Sensitivity }): ReactElement {
  const lengths = useLengths();
  const chart = useMemo(() => tornado(found, lengths), [found, lengths]);
  return (
    <div className="cards">
      <Card title="Each factor lowered and raised">
        <table aria-label="Sensitivity">
          <FigureHead names="Factor" figures={['Value', 'Height', 'Change']} />
          <tbody>
            {found.rows.flatMap(({ label, usual, low, high }) =>
              [low, high].map((outcome) => (
                <tr key={`${label}:${outcome.value}`}>
                  {outcome === low && (
                    <th scope="row" rowSpan={2}>
                      {label} <span className="interval">Usually {usual}</span>
                    </th>
                  )}
                  <td className="figure">{outcome.value}</td>
                  <td className="figure">
                    {outcome.heightM === null ? 'dry or failed' : lengths.describe(outcome.heightM)}
                  </td>
                  <td className="figure">{outcome.changeM !== null && describeChange(outcome.changeM, lengths)}</td>
                </tr>
              )),
            )}
          </tbody>
        </table>
        <Notes notes={found.notes} />
      </Card>
      <Card title="What matters most">
        <p className="quiet">
          Each bar runs from the study's {lengths.describe(found.heightM)} above still water. Its label gives the
          factor's value, and the height with it.
        </p>
        <Chart options={chart} />
      </Card>
    </div>
  );
}

export function SensitivityPart({ view: { id, analyses } }: { view: StudyView }): ReactElement {
  const { isBusy } = useTask('sensitivity', id);
  if (analyses.sensitivity) return <Found found={analyses.sensitivity} />;
  const action = (
    <>
      <button
        type="button"
        className="primary"
        disabled={isBusy}
        onClick={() => follow('sensitivity', core.sensitivity(id).then(refresh), id)}
      >
        <Play /> Work out the sensitivity
      </button>
      <TaskStatus task="sensitivity" study={id} doing="Running the worst tracks with each change" />
    </>
  );
  return (
    <div className="card">
      <Empty title="How sure is the height?" action={action}>
        The worst tracks are run again with the wind drag, the bottom friction and the storm's constants each lowered
        and raised. The result is kept with the study.
      </Empty>
    </div>
  );
}
