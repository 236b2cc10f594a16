import { type ReactElement, useMemo, useState } from 'react';
import { searchCurves } from '../../core/figures/compare.ts';
import type { CampaignRow } from '../../core/schema/campaign.ts';
import { caseOf, describeBasis, describeHeight } from '../../core/schema/comparison.ts';
import { describeTrack } from '../../core/schema/track-inputs.ts';
import { useLengths } from '../app/hooks.ts';
import { Chart } from '../ui/Chart.tsx';
import { Card, Notes } from '../ui/Parts.tsx';
import { Chooser, Head, StudyLink } from './parts.tsx';

const SEEDS_AT_A_TIME = 100;
const SUMMARY = ['Highest', 'Mean', 'Spread', 'Final regret', 'Converged'];

function Seeds({ rows }: { rows: CampaignRow[] }): ReactElement {
  const lengths = useLengths();
  const [search, setSearch] = useState<string>();
  const [shown, setShown] = useState(SEEDS_AT_A_TIME);
  const row = rows.find((each) => each.search === search) ?? rows[0];
  const chooser = rows.length > 1 && (
    <Chooser
      label="Search"
      options={Object.fromEntries(rows.map((each) => [each.search, each.search]))}
      value={row.search}
      onChange={setSearch}
    />
  );
  return (
    <Card title="Seeds" actions={chooser}>
      <table aria-label="Seeds">
        <Head names={['Study', 'Height', 'Runs', 'Converged', 'Worst track']} figures={['Height', 'Runs']} />
        <tbody>
          {row.seeds.slice(0, shown).map((repeat) => (
            <tr key={repeat.study}>
              <th scope="row">
                <StudyLink id={repeat.study}>Seed {repeat.seed}</StudyLink>
              </th>
              <td className="figure">{describeHeight(repeat, lengths)}</td>
              <td className="figure">{repeat.simulations}</td>
              <td>{repeat.converged ? 'yes' : 'no'}</td>
              <td className="small">{repeat.track && describeTrack(repeat.track)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {shown < row.seeds.length && (
        <button type="button" onClick={() => setShown(shown + SEEDS_AT_A_TIME)}>
          Show more seeds
        </button>
      )}
    </Card>
  );
}

/** How each search fared over its seeds, at one place and climate. */
export function Searches({ rows: all }: { rows: CampaignRow[] }): ReactElement {
  const lengths = useLengths();
  const [chosen, setChosen] = useState('');
  const cases = useMemo(
    () =>
      Map.groupBy(
        all.filter(({ isShortcut }) => !isShortcut),
        caseOf,
      ),
    [all],
  );
  const name = cases.has(chosen) ? chosen : [...cases.keys()][0];
  const rows = cases.get(name) ?? all;
  const [best, regret] = useMemo(
    () => (['bestSoFarM', 'regretM'] as const).map((curve) => searchCurves(rows, curve, lengths)),
    [rows, lengths],
  );
  const figure = (metres: number | null, decimals?: number): string =>
    metres === null ? '–' : lengths.describe(metres, decimals);
  return (
    <>
      {cases.size > 1 && (
        <Chooser
          label="Place and climate"
          options={Object.fromEntries([...cases.keys()].map((each) => [each, each]))}
          value={name}
          onChange={setChosen}
        />
      )}
      <div className="cards">
        <Card title="Best so far">
          <Chart options={best} />
        </Card>
        <Card title="Regret">
          <Chart options={regret} />
        </Card>
      </div>
      <Card title="Over the seeds">
        <table aria-label="Searches">
          <Head names={['Search', ...SUMMARY]} figures={SUMMARY} />
          <tbody>
            {rows.map((row) => (
              <tr key={row.search}>
                <th scope="row">{row.search === 'lhs' ? 'lhs (the control)' : row.search || name}</th>
                <td className="figure">{describeHeight(row, lengths)}</td>
                <td className="figure">{figure(row.meanM)}</td>
                <td className="figure">{figure(row.spreadM)}</td>
                <td className="figure">
                  {figure(row.meanRegretM, 3)}
                  {row.regretErrorM !== null && ` ± ${figure(row.regretErrorM, 3)}`}
                </td>
                <td className="figure">
                  {row.seeds.filter(({ converged }) => converged).length} of {row.seeds.length}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
        <Notes
          notes={[
            `Heights are above still water, by the ${describeBasis(rows[0])}.`,
            'Regret is the shortfall from the highest that any of these searches found, with its standard error. Curves are means over the seeds, by the model that each search began on, such as the cut-down one.',
          ]}
        />
      </Card>
      <Seeds rows={rows} />
    </>
  );
}
