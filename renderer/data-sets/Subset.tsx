import { type ReactElement, useMemo, useState } from 'react';
import { candidateSkill, subsetTracks } from '../../core/figures/data-sets.ts';
import { type Basin, BUNDLED, type Subset as Picked } from '../../core/schema/data-sets.ts';
import { core } from '../app/core.ts';
import { follow, useTask } from '../app/tasks.ts';
import { Chart } from '../ui/Chart.tsx';
import { NumberField } from '../ui/Fields.tsx';
import { Card, Empty, FigureHead, Notes } from '../ui/Parts.tsx';
import { TaskStatus } from '../ui/TaskStatus.tsx';
import { BasinField, SourceField } from './fields.tsx';

const COUNTS = [
  ['size', 'Storms to pick', 30],
  ['clusters', 'Clusters', 4],
  ['candidates', 'Candidates', 500],
] as const;

function Chosen({ picked }: { picked: Picked }): ReactElement {
  const { name, auc, storms, clusters, notes } = picked;
  const [tracks, skill] = useMemo(() => [subsetTracks(picked), candidateSkill(picked)], [picked]);
  const chosen = storms.filter(({ isChosen }) => isChosen);
  return (
    <div className="subset">
      <Card title={`${chosen.length} of the ${storms.length.toLocaleString('en')} storms of ${name}`}>
        <Chart options={tracks} height={300} />
      </Card>
      <Card title={`AUC ${auc.toFixed(3)}`}>
        <Chart options={skill} height={210} />
        <Notes notes={notes} />
      </Card>
      <Card title="The storms chosen">
        <table>
          <FigureHead names="Storm" figures={['Cluster', 'Storms in it', 'Lowest pressure (hPa)']} />
          <tbody>
            {chosen.map(({ id, label, cluster, lowestHpa }) => (
              <tr key={id}>
                <th scope="row">{label}</th>
                <td className="figure">{cluster}</td>
                <td className="figure">{clusters[cluster - 1].storms}</td>
                <td className="figure">{lowestHpa.toFixed(0)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </Card>
    </div>
  );
}

export default function Subset(): ReactElement {
  const [path, setPath] = useState<string>();
  const [basin, setBasin] = useState<Basin | undefined>('NA');
  const [counts, setCounts] = useState<Partial<Record<(typeof COUNTS)[number][0], number>>>({});
  const [picked, setPicked] = useState<Picked | null>(null);
  const { isBusy } = useTask('subset');
  const pick = async (): Promise<void> => {
    setPicked(null);
    setPicked(await follow('subset', core.pickSubset({ source: path ?? BUNDLED, basin, ...counts })));
  };
  const action = (
    <button
      type="button"
      className="primary"
      disabled={isBusy || Object.values(counts).some(Number.isNaN)}
      onClick={pick}
    >
      Pick a subset
    </button>
  );
  return (
    <div className="stack">
      <Card title="A few storms to stand for many" actions={action}>
        <div className="fields">
          <SourceField
            label="Tracks"
            value={path}
            onChange={(chosen) => {
              setPath(chosen);
              setBasin(chosen ? undefined : 'NA');
            }}
          />
          <BasinField value={basin} onChange={setBasin} />
          {COUNTS.map(([key, label, usual]) => (
            <NumberField
              key={key}
              label={label}
              placeholder={usual}
              value={counts[key]}
              onChange={(value) => setCounts({ ...counts, [key]: value })}
            />
          ))}
        </div>
        <TaskStatus task="subset" doing="Trying candidates" />
      </Card>
      {picked ? (
        <Chosen picked={picked} />
      ) : (
        <Empty title="No subset yet">
          Tracks are clustered by their shape and lowest pressure. Of many subsets drawn in proportion to the clusters,
          the one kept is that which a random forest can least tell from the rest.
        </Empty>
      )}
    </div>
  );
}
