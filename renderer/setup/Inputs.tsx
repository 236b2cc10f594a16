/** Controls that are each bound to a field of the study, and show its fault. */
import { type ReactElement, type ReactNode, type Ref, useEffect, useState } from 'react';
import { useLengths } from '../app/hooks.ts';
import { Check, FileField, NumberField, SelectField, TextField } from '../ui/Fields.tsx';
import { Notice } from '../ui/Parts.tsx';
import { useChecks, useFault, useNeeded } from './checks.ts';
import { chooseFile, edit, useValue } from './form.ts';

interface Bound {
  field: string;
  label: string;
  hint?: ReactNode;
}

interface NumberProps extends Bound {
  placeholder?: string | number;
  /** The field stays in the study while it is empty. */
  isNeeded?: boolean;
  ref?: Ref<HTMLInputElement>;
  /** In place of `edit`. */
  onEdit?: typeof edit;
}

export function NumberInput({ field, isNeeded, onEdit = edit, ...about }: NumberProps): ReactElement {
  return (
    <NumberField
      placeholder={useNeeded(field)}
      {...about}
      value={useValue<number>(field) ?? undefined}
      error={useFault(field)}
      onChange={(value) => onEdit({ [field]: value ?? (isNeeded ? null : undefined) })}
    />
  );
}

/** Metres in the study, and the user's unit in the form. */
export function HeightInput({ field, label, isNeeded, ...about }: Omit<NumberProps, 'onEdit'>): ReactElement {
  const { unit, fromMetres, toMetres } = useLengths();
  const metres = useValue<number>(field) ?? undefined;
  const inUnit = (limit: string): number => Math.trunc(10 * fromMetres(Number(limit))) / 10;
  return (
    <NumberField
      placeholder={useNeeded(field)}
      {...about}
      label={`${label} (${unit})`}
      value={metres === undefined ? undefined : fromMetres(metres)}
      error={useFault(field)?.replace(
        /^(Must be a number from )(\S+) to (\S+)\.$/,
        (_, start, least, most) => `${start}${inUnit(least)} to ${inUnit(most)}.`,
      )}
      onChange={(value) => edit({ [field]: value === undefined ? (isNeeded ? null : undefined) : toMetres(value) })}
    />
  );
}

export function TextInput({ field, ...about }: Bound & { placeholder?: string }): ReactElement {
  return (
    <TextField
      placeholder={useNeeded(field)}
      {...about}
      value={String(useValue(field) ?? '')}
      error={useFault(field)}
      onChange={(text) => edit({ [field]: text || undefined })}
    />
  );
}

/** The option '' leaves the field out, and 'true' and 'false' are those values. A value that is not offered is added. */
export function ChoiceInput({
  field,
  options,
  usual = '',
  ...about
}: Bound & { options: Record<string, string>; usual?: string }): ReactElement {
  const value = String(useValue(field) ?? usual);
  const meanings: Record<string, unknown> = { '': undefined, true: true, false: false };
  return (
    <SelectField
      {...about}
      options={Object.hasOwn(options, value) ? options : { ...options, [value]: value }}
      value={value}
      error={useFault(field)}
      onChange={(chosen) => edit({ [field]: Object.hasOwn(meanings, chosen) ? meanings[chosen] : chosen })}
    />
  );
}

export function FileInput({
  field,
  changesFor = (path) => ({ [field]: path }),
  ...about
}: Bound & {
  kinds?: Record<string, string[]>;
  changesFor?(path: string | undefined): Record<string, unknown>;
}): ReactElement {
  return (
    <FileField
      {...about}
      value={useValue<string>(field) ?? undefined}
      error={useFault(field)}
      onChange={(path) => chooseFile(changesFor(path))}
    />
  );
}

type Ends = [number | undefined, number | undefined];

/** A fixed value, or the least and greatest to search. `usual` is what an empty end stands for. */
export function RangeInput({ field, label, hint, usual }: Bound & { usual?: [number, number] }): ReactElement {
  const value = useValue<number | null | Ends>(field);
  const [fault, needed] = [useFault(field), useNeeded(field)];
  const isFixed = value === null || typeof value === 'number';
  const ends: Ends = Array.isArray(value) ? value : [undefined, undefined];
  const fix = (): number | null => {
    const [least, most] = ends.map((end, side) => end ?? usual?.[side]);
    const middle = ((least ?? Number.NaN) + (most ?? Number.NaN)) / 2;
    return Number.isNaN(middle) ? null : middle;
  };
  const free = (): Ends | undefined => (usual || typeof value !== 'number' ? undefined : [value, value]);
  return (
    <fieldset className="field range">
      <legend>{label}</legend>
      <div className="fields">
        {isFixed ? (
          <NumberField
            label={`${label}, fixed at`}
            value={value ?? undefined}
            placeholder={needed}
            error={fault}
            onChange={(typed) => edit({ [field]: typed ?? null })}
          />
        ) : (
          ['least', 'greatest'].map((name, side) => (
            <NumberField
              key={name}
              label={`${label}, ${name}`}
              value={ends[side]}
              placeholder={usual?.[side] ?? needed}
              error={side === (ends[0] === undefined ? 1 : 0) ? fault : undefined}
              onChange={(typed) => edit({ [field]: ends.with(side, typed) })}
            />
          ))
        )}
        <Check label="Fixed" value={isFixed} onChange={(isOn) => edit({ [field]: isOn ? fix() : free() })} />
      </div>
      {hint && <p className="hint">{hint}</p>}
    </fieldset>
  );
}

/** A fault in a part of the study as a whole. */
export function Refusal({ field }: { field: string }): ReactNode {
  const fault = useChecks().faults.find((each) => each.field === field);
  return fault && <Notice tone="bad">{fault.message}</Notice>;
}

/** Folded away, until one of the `fields` in it has a fault or is needed. */
export function More({
  title,
  fields,
  children,
}: {
  title: string;
  fields: RegExp;
  children: ReactNode;
}): ReactElement {
  const { site, faults, blanks } = useChecks();
  const hasFault = [...faults, ...(site ? blanks : [])].some(({ field }) => fields.test(field));
  const [isOpen, setOpen] = useState(false);
  useEffect(() => {
    if (hasFault) setOpen(true);
  }, [hasFault]);
  return (
    <details open={isOpen} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{title}</summary>
      <div className="stack">{children}</div>
    </details>
  );
}
