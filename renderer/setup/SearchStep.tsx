import type { ReactElement } from 'react';
import { PHYSICS_SETS } from '../../core/schema/physics.ts';
import { Check, NumberField, SelectField } from '../ui/Fields.tsx';
import { useFault } from './checks.ts';
import { edit, type Form, useForm, useValue } from './form.ts';
import { ChoiceInput, FileInput, More, NumberInput, Refusal } from './Inputs.tsx';

const OWN = { '': 'The strategy’s' };
const ON_OFF = { true: 'On', false: 'Off' };
const KERNELS = {
  matern12: 'Matérn 1/2',
  matern32: 'Matérn 3/2',
  matern52: 'Matérn 5/2',
  se: 'Squared exponential',
  rq: 'Rational quadratic',
  polynomial: 'Polynomial',
};
const ACQUISITIONS = {
  mes: 'Max-value entropy',
  ei: 'Expected improvement',
  ucb: 'Upper confidence bound',
  es: 'Entropy search',
};

function Method(): ReactElement {
  const prior = useValue<'none' | object>('search.prior');
  return (
    <More title="More: acquisition, surrogate and prior" fields={/^search\.(initialRuns|batchSize|prior|noise)/}>
      <div className="fields">
        <ChoiceInput field="search.acquisition" label="Acquisition" options={{ ...OWN, ...ACQUISITIONS }} />
        <ChoiceInput field="search.kernel" label="Kernel" options={{ ...OWN, ...KERNELS }} />
      </div>
      <div className="fields">
        <ChoiceInput
          field="search.lengthScales"
          label="Length scales"
          options={{ ...OWN, shared: 'Shared', each: 'One for each input' }}
        />
        <ChoiceInput
          field="search.mean"
          label="Mean"
          options={{ ...OWN, zero: 'Zero', constant: 'Constant', linear: 'Linear' }}
        />
      </div>
      <div className="fields">
        <ChoiceInput field="search.noise" label="Noise" options={{ ...OWN, fitted: 'Fitted', none: 'None' }} />
        <ChoiceInput field="search.warp" label="Warp of heights" options={{ ...OWN, ...ON_OFF }} />
      </div>
      <div className="fields">
        <NumberInput field="search.initialRuns" label="Runs in the hypercube" placeholder={OWN['']} />
        <NumberInput field="search.batchSize" label="Runs in a batch" placeholder={OWN['']} />
      </div>
      <div className="fields">
        <ChoiceInput field="search.sweeps" label="Sweeps that test the result" options={ON_OFF} usual="true" />
        <ChoiceInput field="search.cutDown" label="Search with cut-down runs" options={ON_OFF} usual="true" />
      </div>
      <SelectField
        label="Prior"
        options={{
          usual: 'The built-in solver guides ADCIRC',
          none: 'None',
          file: 'A table of a cheap model’s heights',
        }}
        value={prior === undefined ? 'usual' : prior === 'none' ? prior : 'file'}
        onChange={(next) => edit({ 'search.prior': { usual: undefined, none: next, file: {} }[next] })}
      />
      {typeof prior === 'object' && <PriorFile />}
    </More>
  );
}

function PriorFile(): ReactElement {
  return (
    <>
      <FileInput field="search.prior.file" label="Table of heights" kinds={{ Tables: ['csv'] }} />
      <Refusal field="search.prior" />
    </>
  );
}

function Physics(): ReactElement {
  const set = PHYSICS_SETS[useValue<keyof typeof PHYSICS_SETS>('physics.set') ?? 'design'];
  const hasDeck = useValue('mesh.fort15') !== undefined;
  const ofSet = (isOn: boolean): Record<string, string> => ({ '': `The set’s (${isOn ? 'on' : 'off'})`, ...ON_OFF });
  const byDeck = (value: number): string | number => (hasDeck ? 'The deck’s' : value);
  return (
    <More title="More: physics" fields={/^physics/}>
      <ChoiceInput
        field="physics.set"
        label="Set"
        options={{ design: 'For design', paper: 'As published' }}
        usual="design"
      />
      <div className="fields">
        <ChoiceInput
          field="physics.drag"
          label="Drag law"
          options={{ '': hasDeck ? 'The deck’s' : 'The set’s', garratt: 'Garratt', powell: 'Powell' }}
        />
        <NumberInput field="physics.dragLimit" label="Drag limit" placeholder={byDeck(set.dragLimit)} />
      </div>
      <div className="fields">
        <NumberInput
          field="physics.frictionCoefficient"
          label="Friction coefficient"
          placeholder={byDeck(set.frictionCoefficient)}
        />
        <NumberInput field="physics.windReduction" label="10 m wind ÷ gradient wind" placeholder={set.windReduction} />
      </div>
      <div className="fields">
        <ChoiceInput
          field="physics.forwardMotion"
          label="Forward motion in the wind"
          options={ofSet(set.forwardMotion)}
        />
        <ChoiceInput field="physics.inflow" label="Inflow" options={ofSet(set.inflow)} />
      </div>
      <div className="fields">
        <ChoiceInput field="physics.decayOverLand" label="Decay over land" options={ofSet(set.decayOverLand)} />
        <ChoiceInput
          field="physics.inverseBarometer"
          label="Inverse barometer"
          options={{ '': 'Automatic', ...ON_OFF }}
        />
      </div>
      <ChoiceInput
        field="physics.pressure"
        label="Pressure profile"
        options={{ '': 'The set’s', isothermal: 'Isothermal', 'constant-density': 'Constant density' }}
      />
    </More>
  );
}

function Campaign(): ReactElement {
  const { campaign, study, stormKind } = useForm();
  const climates = stormKind === 'named' ? Object.keys(study.climates ?? {}) : [];
  const change = (changes: Form['campaign']): void => useForm.setState({ campaign: { ...campaign, ...changes } });
  return (
    <>
      <h3>Repeat as a campaign</h3>
      <NumberField
        label="Number of seeds"
        value={campaign.seeds}
        placeholder={1}
        hint="Several seeds show how much the height depends on the search’s luck."
        error={useFault('seeds')}
        onChange={(seeds) => change({ seeds })}
      />
      {climates.length > 1 && (
        <Check
          label={`Run every climate: ${climates.join(', ')}`}
          value={campaign.isEveryClimate ?? false}
          onChange={(isEveryClimate) => change({ isEveryClimate })}
        />
      )}
    </>
  );
}

export function SearchStep(): ReactElement {
  const isAdcirc = useValue('solver') === 'adcirc';
  return (
    <>
      <ChoiceInput
        field="solver"
        label="Solver"
        options={{ builtin: 'Built-in', adcirc: 'ADCIRC, as set up in Settings' }}
        usual="builtin"
      />
      {isAdcirc && (
        <div className="fields">
          <NumberInput field="search.adcircRuns" label="Most ADCIRC runs" placeholder="10, or 50 unguided" />
          <NumberInput field="search.adcircBatchSize" label="ADCIRC runs at once" placeholder={2} />
        </div>
      )}
      <ChoiceInput
        field="search.strategy"
        label="Strategy"
        options={{
          default: 'Default: search until nothing higher is found',
          paper: 'As published: 50 runs',
          lhs: 'A Latin hypercube alone',
        }}
        usual="default"
      />
      <div className="fields">
        <NumberInput field="search.seed" label="Seed" placeholder={1} />
        <NumberInput field="search.runs" label="Runs" placeholder={OWN['']} />
      </div>
      <Refusal field="search" />
      <Campaign />
      <Method />
      <Physics />
    </>
  );
}
