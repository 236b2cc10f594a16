/** Labelled controls, each with room for a hint and for the fault in what it holds. */
import { FolderOpen, X } from 'lucide-react';
import { type ReactElement, type ReactNode, type Ref, useId, useState } from 'react';
import type { FileChoice } from '../../electron/bridge.ts';
import { desktop } from '../app/core.ts';

export interface Labelled {
  label: string;
  hint?: ReactNode;
  error?: string;
}

interface Wiring {
  id: string;
  'aria-describedby': string;
  'aria-invalid': boolean;
}

export function Field({
  label,
  hint,
  error,
  children,
}: Labelled & { children(wiring: Wiring): ReactNode }): ReactElement {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <div className="control">
        {children({ id, 'aria-describedby': `${id}-about`, 'aria-invalid': Boolean(error) })}
      </div>
      {(error || hint) && (
        <p id={`${id}-about`} className={error ? 'fault' : 'hint'} role={error ? 'alert' : undefined}>
          {error || hint}
        </p>
      )}
    </div>
  );
}

export function TextField({
  value,
  placeholder,
  onChange,
  onDone,
  ...about
}: Labelled & { value: string; placeholder?: string; onChange(value: string): void; onDone?(): void }): ReactElement {
  return (
    <Field {...about}>
      {(wiring) => (
        <input
          {...wiring}
          value={value}
          placeholder={placeholder}
          onChange={({ target }) => onChange(target.value)}
          onBlur={onDone}
          onKeyDown={({ key }) => key === 'Enter' && onDone?.()}
        />
      )}
    </Field>
  );
}

const toNumber = (text: string): number | undefined =>
  text.trim() === '' ? undefined : Number(text.replace('−', '-').replace(',', '.'));

/** Empty is undefined, and text that is no number is NaN. The label should end with the unit, as in "Speed (m/s)". */
export function NumberField({
  value,
  placeholder,
  onChange,
  error,
  ref,
  ...about
}: Labelled & {
  ref?: Ref<HTMLInputElement>;
  value?: number;
  placeholder?: string | number;
  onChange(value: number | undefined): void;
}): ReactElement {
  // What is being typed stays as it is, for as long as it stands for the value.
  const [typed, setTyped] = useState<string>();
  const [shown, fromTyped] = [value === undefined ? undefined : Number(value.toPrecision(9)), toNumber(typed ?? '')];
  const text =
    typed !== undefined && Object.is(fromTyped && Number(fromTyped.toPrecision(9)), shown)
      ? typed
      : String(shown ?? '');
  return (
    <Field {...about} error={Number.isNaN(value) ? 'Type a number.' : error}>
      {(wiring) => (
        <input
          {...wiring}
          ref={ref}
          inputMode="decimal"
          value={text}
          placeholder={placeholder?.toString()}
          onChange={({ target }) => {
            setTyped(target.value);
            onChange(toNumber(target.value));
          }}
        />
      )}
    </Field>
  );
}

interface Choosing<Value extends string> extends Labelled {
  /** Each value, and what it is called. */
  options: Partial<Record<Value, string>>;
  value: Value;
  onChange(value: Value): void;
}

export function SelectField<Value extends string>({
  options,
  value,
  onChange,
  ...about
}: Choosing<Value>): ReactElement {
  return (
    <Field {...about}>
      {(wiring) => (
        <select {...wiring} value={value} onChange={({ target }) => onChange(target.value as Value)}>
          {Object.entries<string | undefined>(options).map(([each, name]) => (
            <option key={each} value={each}>
              {name}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

/** A few choices side by side. With `isBare`, only a screen reader gets the label. */
export function Segments<Value extends string>({
  label,
  hint,
  options,
  value,
  onChange,
  isBare,
}: Choosing<Value> & { isBare?: boolean }): ReactElement {
  const name = useId();
  return (
    <fieldset className={isBare ? undefined : 'field'}>
      <legend className={isBare ? 'unseen' : undefined}>{label}</legend>
      <div className="segments">
        {Object.entries<string | undefined>(options).map(([each, called]) => (
          <label key={each}>
            <input type="radio" name={name} checked={each === value} onChange={() => onChange(each as Value)} />
            {called}
          </label>
        ))}
      </div>
      {hint && <p className="hint">{hint}</p>}
    </fieldset>
  );
}

export function Check({
  label,
  value,
  onChange,
}: {
  label: string;
  value: boolean;
  onChange(value: boolean): void;
}): ReactElement {
  return (
    <label className="check">
      <input type="checkbox" checked={value} onChange={({ target }) => onChange(target.checked)} />
      {label}
    </label>
  );
}

export const fileNameOf = (path: string): string => path.split(/[\\/]/).at(-1) ?? path;

export function FileField({
  value,
  kinds,
  onChange,
  ...about
}: Labelled & Pick<FileChoice, 'kinds'> & { value?: string; onChange(path: string | undefined): void }): ReactElement {
  const choose = async (): Promise<void> => {
    const [path] = await desktop.chooseFiles({ title: about.label, kinds });
    if (path) onChange(path);
  };
  return (
    <Field {...about}>
      {({ 'aria-invalid': _, ...wiring }) => (
        <>
          <button {...wiring} type="button" className="grow" title={value} onClick={choose}>
            <FolderOpen />
            <span className="one-line">{value ? fileNameOf(value) : 'Choose a file…'}</span>
          </button>
          {value && (
            <button
              type="button"
              className="plain"
              aria-label={`Clear ${about.label}`}
              onClick={() => onChange(undefined)}
            >
              <X />
            </button>
          )}
        </>
      )}
    </Field>
  );
}

/** Chooses several files at once. */
export function FilesButton({
  paths,
  choice,
  onChange,
  ...wiring
}: {
  paths: string[];
  choice: FileChoice;
  className?: string;
  onChange(paths: string[]): void;
}): ReactElement {
  const choose = async (): Promise<void> => {
    const chosen = await desktop.chooseFiles({ ...choice, many: true });
    if (chosen.length > 0) onChange(chosen);
  };
  return (
    <button className="grow" {...wiring} type="button" title={paths.join('\n')} onClick={choose}>
      <FolderOpen />
      <span className="one-line">
        {paths.length > 1 ? `${paths.length} files` : fileNameOf(paths[0] ?? 'Choose files…')}
      </span>
    </button>
  );
}
