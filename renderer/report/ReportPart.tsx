import { FileCode, FileText } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { StudyView } from '../../core/api/contract.ts';
import { type Cover, LONGEST, type Subject, usualTitle } from '../../core/schema/report.ts';
import { core, desktop } from '../app/core.ts';
import { useAnswer, useLengths } from '../app/hooks.ts';
import { Check, Field, Segments, TextField } from '../ui/Fields.tsx';
import { Awaited, Card, Empty, Notice, Waiting } from '../ui/Parts.tsx';
import { Saved } from './Saved.tsx';

const KINDS = { pdf: { 'PDF document': ['pdf'] }, html: { 'Web page': ['html', 'htm'] } };

function Form({ subject, name, kept }: { subject: Subject; name: string; kept: Cover }): ReactElement {
  const { unit } = useLengths();
  const [cover, setCover] = useState(kept);
  const [fullSnapshot, setFullSnapshot] = useState(false);
  const [state, setState] = useState<{ isBusy?: boolean; path?: string; error?: string }>({});
  const fail = (error: Error): void => setState({ error: error.message });
  const faultOf = (field: keyof Cover, { [field]: text } = cover): string | undefined =>
    text.length > LONGEST[field] ? `Use at most ${LONGEST[field].toLocaleString('en')} characters.` : undefined;
  const isSound = (each: Cover): boolean =>
    !(['title', 'author', 'notes'] as const).some((field) => faultOf(field, each));

  const edit = (field: keyof Cover) => (text: string) => {
    const edited = { ...cover, [field]: text };
    setCover(edited);
    if (isSound(edited)) core.keepReportCover(subject, edited).catch(fail);
  };
  const write = async (format: keyof typeof KINDS): Promise<void> => {
    if (state.isBusy) return;
    const defaultPath = `${name
      .replace(/[^\p{L}\p{M}\p{N}]+/gu, ' ')
      .trim()
      .slice(0, 60)} report.${format}`;
    const chosen = await desktop.chooseSavePath({ title: 'Save the report', kinds: KINDS[format], defaultPath });
    if (!chosen) return;
    setState({ isBusy: true });
    await core.writeReport(subject, chosen, { unit, fullSnapshot }).then((path) => setState({ path }), fail);
  };
  const button = { type: 'button', disabled: !isSound(cover), 'aria-disabled': state.isBusy } as const;

  return (
    <>
      <TextField
        label="Title"
        value={cover.title}
        placeholder={usualTitle(name)}
        error={faultOf('title')}
        onChange={edit('title')}
      />
      <TextField label="Prepared by" value={cover.author} error={faultOf('author')} onChange={edit('author')} />
      <Field label="Notes" hint={`All three are kept with the ${subject.kind}.`} error={faultOf('notes')}>
        {(wiring) => (
          <textarea
            {...wiring}
            className="report-notes"
            dir="auto"
            rows={5}
            value={cover.notes}
            onChange={({ target }) => edit('notes')(target.value)}
          />
        )}
      </Field>
      {subject.kind === 'study' && (
        <Check
          label="Replay the snapshot on the whole mesh, however long that takes"
          value={fullSnapshot}
          onChange={setFullSnapshot}
        />
      )}
      <div className="row">
        <button {...button} className="primary" onClick={() => write('pdf')}>
          <FileText /> Save as PDF…
        </button>
        <button {...button} onClick={() => write('html')}>
          <FileCode /> Save as HTML…
        </button>
      </div>
      {state.isBusy && <Waiting>Writing the report…</Waiting>}
      {state.error && <Notice tone="bad">{state.error}</Notice>}
      {state.path && <Saved words={`The report is in ${state.path}`} path={state.path} />}
    </>
  );
}

function Loaded({ subject, name }: { subject: Subject; name: string }): ReactElement {
  const answer = useAnswer(() => Promise.all([core.reportCover(subject), core.project()]), [subject.kind, subject.id]);
  return (
    <Awaited answer={answer} waiting="Opening…">
      {([kept, { campaigns }]) => {
        const campaign = campaigns.find(({ id }) => subject.kind === 'campaign' && id === subject.id);
        return <Form subject={subject} name={campaign?.name ?? name} kept={kept} />;
      }}
    </Awaited>
  );
}

export function ReportPart({ view: { id, name, member, result } }: { view: StudyView }): ReactElement {
  const [kind, setKind] = useState<Subject['kind']>('study');
  const { unit } = useLengths();
  if (!result)
    return (
      <Card title="Report">
        <Empty title="No report yet">A report can be written once the study has finished.</Empty>
      </Card>
    );
  const choice = member && (
    <Segments<Subject['kind']>
      isBare
      label="Report on"
      options={{ study: 'This study', campaign: 'Its campaign' }}
      value={kind}
      onChange={setKind}
    />
  );
  return (
    <Card title="Report" actions={choice}>
      <p className="quiet">
        The level, its evidence, assumptions and provenance, ready for a checker to sign. Heights are in{' '}
        {unit === 'm' ? 'metres' : 'feet'}, as in Settings.
      </p>
      <Loaded key={kind} subject={{ kind, id: member && kind === 'campaign' ? member.campaign : id }} name={name} />
    </Card>
  );
}
