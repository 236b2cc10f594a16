import { Plus, X } from 'lucide-react';
import { type ReactElement, useMemo, useState } from 'react';
import type { StudyView } from '../../core/api/contract.ts';
import { levelStack } from '../../core/figures/levels.ts';
import { describeStation, type LevelTable, levelRows, UNSTATED_DATUM, type Wanted } from '../../core/schema/levels.ts';
import { levelsWanted, MOST_ALLOWANCES } from '../../core/schema/study.ts';
import { core } from '../app/core.ts';
import { useAnswer, useLengths } from '../app/hooks.ts';
import { Chart } from '../ui/Chart.tsx';
import { NumberField, SelectField, TextField } from '../ui/Fields.tsx';
import { Awaited, Card, Chip, FigureHead, Notes, Notice } from '../ui/Parts.tsx';
import { datumOptions, useKeeping } from './analysis.ts';

interface Draft {
  datum: string;
  allowances: { key: number; name: string; heightM?: number }[];
}

const USUAL_NAMES = ['Waves', 'Freeboard', 'Subsidence'];
const MOST_M = levelsWanted.shape.allowances.unwrap().element.shape.heightM.maxValue as number;

const parsed = ({ datum, allowances }: Draft) =>
  levelsWanted.safeParse({ datum, allowances: allowances.map(({ name, heightM }) => ({ name, heightM })) });

function Choices({ view: { id, study, setting }, datum }: { view: StudyView; datum: string }): ReactElement {
  const lengths = useLengths();
  const { error, keep } = useKeeping();
  const [draft, setDraft] = useState<Draft>({
    datum,
    allowances: study.water.allowances.map((each, key) => ({ ...each, key })),
  });
  const { allowances } = draft;
  const faults = parsed(draft).error?.issues.map(({ path }) => path.slice(1).join()) ?? [];
  const change = (changes: Partial<Draft>): void => {
    const next = { ...draft, ...changes };
    const wanted: Wanted | undefined = parsed(next).data;
    setDraft(next);
    if (wanted) keep(core.keepLevels(id, { datum: wanted.datum, allowances: wanted.allowances }));
  };
  const add = (): void => {
    const name = USUAL_NAMES.find((usual) => allowances.every((each) => each.name !== usual)) ?? 'Allowance';
    change({ allowances: [...allowances, { key: (allowances.at(-1)?.key ?? 0) + 1, name }] });
  };
  return (
    <Card title="Datum and allowances">
      <SelectField
        label="Datum"
        hint={
          setting.datum === UNSTATED_DATUM
            ? "The mesh's datum was not stated, so no other can be offered."
            : 'Those known at the site. Your choices here are kept with the study.'
        }
        options={datumOptions(setting)}
        value={draft.datum}
        onChange={(next) => change({ datum: next })}
      />
      {allowances.map((each, at) => (
        <div key={each.key} className="fields allowance">
          <TextField
            label={`Allowance ${at + 1}`}
            value={each.name}
            error={faults.includes(`${at},name`) ? 'Give it a short name.' : undefined}
            onChange={(name) => change({ allowances: allowances.with(at, { ...each, name }) })}
          />
          <NumberField
            label={`Height ${at + 1} (${lengths.unit})`}
            placeholder="Needed"
            value={each.heightM === undefined ? undefined : lengths.fromMetres(each.heightM)}
            error={
              each.heightM !== undefined && faults.includes(`${at},heightM`)
                ? `Type a height from 0 to ${lengths.describe(MOST_M, 1)}.`
                : undefined
            }
            onChange={(height) =>
              change({
                allowances: allowances.with(at, {
                  ...each,
                  heightM: height === undefined ? undefined : lengths.toMetres(height),
                }),
              })
            }
          />
          <button
            type="button"
            className="plain"
            aria-label={`Remove allowance ${at + 1}`}
            onClick={() => change({ allowances: allowances.toSpliced(at, 1) })}
          >
            <X />
          </button>
        </div>
      ))}
      {faults.length > 0 && (
        <Notice>The table does not change until each allowance has a sound name and height.</Notice>
      )}
      {error && <Notice tone="bad">{error}</Notice>}
      <div className="row">
        <button type="button" disabled={allowances.length >= MOST_ALLOWANCES} onClick={add}>
          <Plus /> Add an allowance
        </button>
        {allowances.length === 0 && <span className="quiet small">The surge includes no waves or freeboard.</span>}
      </div>
    </Card>
  );
}

function Items({ table, isScreening }: { table: LevelTable; isScreening: boolean }): ReactElement {
  return (
    <Card title="Total level" actions={isScreening && <Chip tone="caution">screening estimate</Chip>}>
      <p>
        <span className="headline">
          {table.total.toFixed(2)} {table.unit}
        </span>{' '}
        <span className="quiet">above {table.datum}</span>
      </p>
      <table aria-label="Items of the total level">
        <FigureHead names="Item" figures={[`Height (${table.unit})`]} />
        <tbody>
          {[...levelRows(table).entries()].map(([row, { label, value, isSum }]) => (
            <tr key={row} className={isSum ? 'sum' : undefined}>
              <th scope="row">{label}</th>
              <td className="figure">{value.toFixed(2)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <h3>Tide stations</h3>
      {table.stations.length === 0 && <p className="quiet small">None was used.</p>}
      <Notes
        notes={table.stations.map(
          (station) =>
            `${describeStation(station)}${station.epoch ? `, with datums of ${station.epoch}` : ''}. ${station.attribution}`,
        )}
      />
    </Card>
  );
}

/** `kept` is the study's own table, which may be in another unit than the user's. */
export function WaterLevelPart({ view, kept }: { view: StudyView; kept: LevelTable }): ReactElement {
  const { unit } = useLengths();
  const answer = useAnswer(() => core.levels(view.id, { unit }), [kept, unit]);
  const stack = useMemo(() => answer.value && levelStack(answer.value), [answer.value]);
  return (
    <div className="cards">
      <div className="stack">
        <Awaited answer={answer} waiting="Adding up the levels…">
          {(table) => <Items table={table} isScreening={view.setting.mesh.generated} />}
        </Awaited>
      </div>
      <div className="stack">
        <Choices view={view} datum={kept.datum} />
        {stack && (
          <Card title="How it stacks up">
            <Chart options={stack} />
          </Card>
        )}
      </div>
    </div>
  );
}
