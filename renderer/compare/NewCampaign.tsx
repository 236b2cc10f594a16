import { type ReactElement, useState } from 'react';
import type { CampaignInput } from '../../core/schema/campaign.ts';
import { COMPARED_RUNS, comparisonOf, repeatOf, threeCities, USUAL_SEEDS } from '../../core/schema/campaign-kinds.ts';
import type { Study } from '../../core/schema/study.ts';
import { startCampaign } from '../app/actions.ts';
import { core } from '../app/core.ts';
import { useAnswer } from '../app/hooks.ts';
import { MOST_SEEDS } from '../app/limits.ts';
import { useApp } from '../app/state.ts';
import { Dialog } from '../ui/Dialog.tsx';
import { Check, NumberField, SelectField } from '../ui/Fields.tsx';
import { Notice } from '../ui/Parts.tsx';

const KINDS = {
  cities: {
    label: "The paper's three cities, in 2015 and 2100",
    hint: 'New Orleans, Galveston and Miami, and how much each height changes.',
    seeds: USUAL_SEEDS.cities,
  },
  seeds: {
    label: 'Repeat a study over seeds',
    hint: 'Shows whether the search finds the same height each time.',
    seeds: USUAL_SEEDS.repeat,
  },
  strategies: {
    label: 'Compare search strategies',
    hint: "The default search, and the paper's with each acquisition. A Latin hypercube (lhs) is the control.",
    seeds: USUAL_SEEDS.comparison,
  },
  noise: {
    label: 'Compare noisy and noise-free searches',
    hint: "The default search and the paper's, each beside its noise-free twin. A Latin hypercube (lhs) is the control.",
    seeds: USUAL_SEEDS.comparison,
  },
};
type Kind = keyof typeof KINDS;
const LABELS = Object.fromEntries(Object.entries(KINDS).map(([kind, { label }]) => [kind, label]));

function campaignOf(kind: Exclude<Kind, 'cities'>, study: Study, seeds: number): CampaignInput {
  const campaign =
    kind === 'seeds'
      ? repeatOf(study, seeds)
      : comparisonOf(study, { seeds, runs: COMPARED_RUNS, noiseFree: kind === 'noise' });
  return { ...campaign, name: `${study.name.slice(0, 180)}: ${kind}` };
}

export function NewCampaign({ onClose }: { onClose(): void }): ReactElement {
  const studies = useApp(({ project }) => project?.studies)?.filter(({ member }) => !member) ?? [];
  const [kind, setKind] = useState<Kind>('cities');
  const [id, setId] = useState(studies.at(-1)?.id);
  const [typedSeeds, setSeeds] = useState<number>();
  const [isShortcut, setShortcut] = useState(false);
  const answer = useAnswer(() => (id === undefined ? undefined : core.study(id)), [id]);
  const study = answer.value?.id === id ? answer.value?.study : undefined;
  const seeds = typedSeeds ?? KINDS[kind].seeds;
  const isSound = Number.isInteger(seeds) && seeds >= 1 && seeds <= MOST_SEEDS;
  const campaign =
    isSound && (kind === 'cities' ? threeCities(seeds, isShortcut) : study && campaignOf(kind, study, seeds));
  const count =
    campaign &&
    seeds *
      campaign.studies.length *
      (campaign.searches?.length ?? 1) *
      (campaign.shortcut ? 1 : (campaign.climates?.length ?? 1));
  const start = (): void => {
    onClose();
    if (campaign) startCampaign(campaign);
  };
  return (
    <Dialog label="New campaign" onClose={onClose}>
      <h2>New campaign</h2>
      <SelectField<Kind> label="Kind" hint={KINDS[kind].hint} options={LABELS} value={kind} onChange={setKind} />
      {kind === 'cities' ? (
        <Check
          label="Shortcut: run only 2015's worst track in 2100, for a lower bound"
          value={isShortcut}
          onChange={setShortcut}
        />
      ) : studies.length === 0 ? (
        <Notice tone="caution">This starts from one of the project's studies, and there is none yet.</Notice>
      ) : (
        <SelectField
          label="Study"
          hint={
            study?.mesh.source === 'file'
              ? 'Its mesh and deck are read again from where they were imported.'
              : undefined
          }
          error={answer.error}
          options={Object.fromEntries(studies.map((each) => [each.id, each.name]))}
          value={String(id)}
          onChange={(next) => setId(Number(next))}
        />
      )}
      <NumberField
        label="Seeds"
        hint={
          count &&
          `${count} ${count === 1 ? 'search' : 'searches'} in all${campaign.searches ? `, of ${COMPARED_RUNS} runs each` : ''}.`
        }
        error={isSound ? undefined : `Type a whole number from 1 to ${MOST_SEEDS}.`}
        placeholder={KINDS[kind].seeds}
        value={typedSeeds}
        onChange={setSeeds}
      />
      {kind !== 'cities' && study?.solver === 'adcirc' && (
        <Notice tone="caution">This study uses ADCIRC, and so will every search.</Notice>
      )}
      <div className="row">
        <button type="button" onClick={onClose}>
          Cancel
        </button>
        <button type="button" className="primary" disabled={!campaign} onClick={start}>
          Start
        </button>
      </div>
    </Dialog>
  );
}
