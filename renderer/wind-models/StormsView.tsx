import { ChevronLeft, ChevronRight } from 'lucide-react';
import { type ReactElement, useMemo, useState } from 'react';
import { stormChart } from '../../core/figures/wind-models.ts';
import {
  ERRORS,
  figure,
  percentOf,
  placesOf,
  QUANTITIES,
  type Target,
  type TargetScores,
} from '../../core/schema/wind-models.ts';
import { core } from '../app/core.ts';
import { useAnswer } from '../app/hooks.ts';
import { Chart } from '../ui/Chart.tsx';
import { Awaited, Card, FigureHead } from '../ui/Parts.tsx';
import { RowChoice } from '../ui/RowChoice.tsx';

type Storm = TargetScores['byStorm'][number];

const PAGE = 8;
const ORDERS: Record<string, (a: Storm, b: Storm) => number> = {
  'Most fixes first': (a, b) => b.fixes - a.fixes,
  'Largest RMSE first': (a, b) => b.rmse - a.rmse,
  'Least covered first': (a, b) => a.coverage[90] - b.coverage[90],
  'By name': (a, b) => (a.label < b.label ? -1 : 1),
};

function Series({ storm: { storm, label }, target }: { storm: Storm; target: Target }): ReactElement {
  const answer = useAnswer(() => core.windSeries(storm), [storm]);
  const chart = useMemo(() => answer.value?.[target] && stormChart(answer.value, target), [answer.value, target]);
  return (
    <Card title={`${answer.value?.label ?? label}, left out of training`}>
      <Awaited answer={answer} waiting="Finding the storm…">
        {() => chart && <Chart options={chart} height={300} />}
      </Awaited>
    </Card>
  );
}

export function StormsView({ target, scores }: { target: Target; scores: TargetScores }): ReactElement {
  const [words, setWords] = useState('');
  const [order, setOrder] = useState(Object.keys(ORDERS)[0]);
  const [wantedPage, setPage] = useState(0);
  const [chosen, setChosen] = useState<string>();
  const storms = useMemo(
    () =>
      scores.byStorm
        .filter(({ label }) => label.toLowerCase().includes(words.trim().toLowerCase()))
        .sort(ORDERS[order]),
    [scores, words, order],
  );
  const page = wantedPage * PAGE < storms.length ? wantedPage : 0;
  const rows = storms.slice(page * PAGE, (page + 1) * PAGE);
  const shown = storms.find(({ storm }) => storm === chosen) ?? storms[0];
  const [places, { unit }] = [placesOf(target), QUANTITIES[target]];
  return (
    <div className="pair storms">
      <section className="card" aria-label="Scores of each storm">
        <div className="fields">
          <input
            type="search"
            aria-label="Find a storm"
            placeholder="Find a storm"
            value={words}
            onChange={({ target }) => {
              setWords(target.value);
              setPage(0);
            }}
          />
          <select
            aria-label="Order"
            value={order}
            onChange={({ target }) => {
              setOrder(target.value);
              setPage(0);
            }}
          >
            {Object.keys(ORDERS).map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        </div>
        <table>
          <FigureHead names="Storm" figures={['Fixes', 'Corr.', 'Bias', 'RMSE', 'In 90%']} />
          <tbody>
            {rows.map((each) => (
              <tr key={each.storm} className={each === shown ? 'chosen' : undefined}>
                <RowChoice name={each.label} isChosen={each === shown} onChoose={() => setChosen(each.storm)} />
                <td className="figure">{each.fixes}</td>
                {ERRORS.map((key) => (
                  <td key={key} className="figure">
                    {figure(each[key], places[key])}
                  </td>
                ))}
                <td className="figure">{percentOf(each.coverage[90])}</td>
              </tr>
            ))}
          </tbody>
        </table>
        <div className="row">
          <p className="grow quiet small" role="status">
            {shown
              ? `${page * PAGE + 1} to ${page * PAGE + rows.length} of ${storms.length}. Bias and RMSE in ${unit}.`
              : 'No storm has that name.'}
          </p>
          <button
            type="button"
            className="plain"
            aria-label="Previous storms"
            disabled={page === 0}
            onClick={() => setPage(page - 1)}
          >
            <ChevronLeft />
          </button>
          <button
            type="button"
            className="plain"
            aria-label="Next storms"
            disabled={(page + 1) * PAGE >= storms.length}
            onClick={() => setPage(page + 1)}
          >
            <ChevronRight />
          </button>
        </div>
      </section>
      {shown && <Series storm={shown} target={target} />}
    </div>
  );
}
