/** What the schema and the core make of the form, kept up to date as it is edited. */
import { createContext, use, useEffect, useMemo } from 'react';
import type { Fault, MeshPreview, Preview, RunTime } from '../../core/api/contract.ts';
import { type Study, studySchema } from '../../core/schema/study.ts';
import { core } from '../app/core.ts';
import { type Answer, useAnswer, useLengths } from '../app/hooks.ts';
import { useApp } from '../app/state.ts';
import { climatesOf, documentOf, faultsIn, inFormWords, isBlank } from './document.ts';
import { useForm } from './form.ts';
import { usePastStorm } from './past-storm.ts';

const DELAY_MS = 350;
const isOfStorm = ({ field }: Fault): boolean => field.startsWith('storm');

export interface Checks {
  /** Undefined until a whole site is given. */
  site?: Study['site'];
  faults: Fault[];
  /** Fields that must be given, and are still empty. */
  blanks: Fault[];
  mesh: Answer<MeshPreview>;
  /** The latest, which may be of the form as it was a moment ago. */
  preview?: Preview;
  isChecking: boolean;
  /** The study as the form now stands, once nothing is wrong with it. */
  ready?: Study;
  studies: number;
  runTime: Answer<RunTime>;
}

export const ChecksContext = createContext<Checks | undefined>(undefined);
export const useChecks = (): Checks => use(ChecksContext) as Checks;

/** The first in a field, or in a part of it. */
const firstIn = (faults: Fault[], field: string): Fault | undefined =>
  faults.find((fault) => `${fault.field}.`.startsWith(`${field}.`));

export const useFault = (field: string): string | undefined => firstIn(useChecks().faults, field)?.message;

/** The placeholder of a field that is still to be given. */
export const useNeeded = (field: string): string | undefined => firstIn(useChecks().blanks, field) && 'Needed';

export function useFreshChecks(): Checks {
  const form = useForm();
  const { unit } = useLengths();
  const hasProject = useApp(({ project }) => project !== undefined);
  const document = documentOf(form, unit);
  const unsound = faultsIn(document, form);
  const typed = unsound.filter((fault) => !isBlank(document, fault));
  const blanks = unsound.filter((fault) => isBlank(document, fault));
  const site = studySchema.shape.site.safeParse(document.site).data;
  const noPastStorm = usePastStorm(site);

  const recipe = studySchema.shape.mesh.safeParse(document.mesh).data;
  const centre = recipe?.source === 'generated' ? site : undefined;
  const mesh = useAnswer(
    () => (recipe?.source === 'file' || centre ? core.previewMesh(recipe, centre) : undefined),
    [JSON.stringify([recipe, centre]), form.choices],
    DELAY_MS,
  );

  // The place is checked while its storm is still to be given.
  const key = typed.length === 0 && blanks.every(isOfStorm) ? JSON.stringify([document, form.choices]) : undefined;
  const answer = useAnswer(
    () => (key ? core.previewStudy(document).then((preview) => ({ preview, key })) : undefined),
    [key, hasProject],
    DELAY_MS,
  );
  const preview = answer.value?.preview;
  const current = key !== undefined && answer.value?.key === key ? preview : undefined;
  useEffect(() => {
    if (preview?.usualRanges) useForm.setState({ usualRanges: preview.usualRanges });
  }, [preview]);

  const ready = blanks.length === 0 && current?.faults.length === 0 ? current.study : undefined;
  const studies = (form.campaign.seeds ?? 1) * (climatesOf(form)?.length ?? 1);
  const runTime = useAnswer(() => ready && core.runTime(document, studies), [ready, studies]);

  // With no site there is no study to check, but an imported mesh can be refused all the same.
  const { file, fort15, fort13 } = recipe?.source === 'file' ? recipe : { file: '', fort15: '', fort13: '' };
  const meshError =
    mesh.error ?? (mesh.isLoading ? undefined : mesh.value?.check.faults.find(({ fatal }) => fatal)?.message);
  const [culprit = 'file'] =
    Object.entries({ fort15, fort13 }).find(([, path]) => path && meshError?.startsWith(path)) ?? [];
  const found = [
    ...(noPastStorm ? [{ field: 'storm', message: noPastStorm }] : []),
    ...typed,
    ...(current?.faults.filter((fault) => blanks.length === 0 || !isOfStorm(fault)) ??
      (file && meshError ? [{ field: `mesh.${culprit}`, message: meshError }] : [])),
    ...(key && answer.error ? [{ field: 'site', message: answer.error }] : []),
  ].map(({ field, message }) => ({ field, message: inFormWords(message) }));
  const faults = useMemo(() => found, [JSON.stringify(found)]);
  return {
    site,
    faults,
    blanks,
    mesh,
    preview,
    isChecking: Boolean(key) && !current && !answer.error,
    ready,
    studies,
    runTime,
  };
}
