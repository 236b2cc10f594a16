import { type ReactElement, useEffect, useRef } from 'react';
import { useNeeded } from './checks.ts';
import { SEA_FIELD, useForm } from './form.ts';
import { NumberInput } from './Inputs.tsx';

/** While it is empty it stands out, and a click on a coast puts the cursor in it. */
export function SeaTemperature(): ReactElement {
  const [input, picks, needed] = [useRef<HTMLInputElement>(null), useForm((form) => form.picks), useNeeded(SEA_FIELD)];
  useEffect(() => {
    if (picks > 0 && needed) input.current?.focus();
  }, [picks]);
  return (
    <div className={needed ? 'sea asked' : 'sea'}>
      <NumberInput
        ref={input}
        field={SEA_FIELD}
        label="Sea temperature in the warmest month (°C)"
        hint="The monthly mean at the surface, in the open sea off this coast. It sets the storm: each degree adds about 10 m/s."
        isNeeded
      />
    </div>
  );
}
