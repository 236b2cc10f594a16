/** A project: one SQLite file with its studies, their input files, and every run. Each change is committed at once. */
import { InputError } from '../io/errors.ts';
import type { InputFile } from '../io/files.ts';
import { openProjects } from '../io/spared.ts';
import type { Analyses } from '../schema/analyses.ts';
import { type Campaign, type Member, parseCampaign } from '../schema/campaign.ts';
import type { Evidence } from '../schema/evidence.ts';
import type { Subject } from '../schema/report.ts';
import { highestRun, type Run, type Setting } from '../schema/results.ts';
import { parseStudy, type Study } from '../schema/study.ts';
import type { RunFields, RunResult } from '../surge/model.ts';
import { damaged } from './faults.ts';
import { addInputs, dropUnusedFiles, inputPathsOf, inputsOf, type StudyInputs } from './input-files.ts';
import { ProjectFile } from './project-file.ts';
import * as runRows from './run-rows.ts';
import { bufferOf, bytesOf, Tables, toJson } from './tables.ts';

export type { Batch } from './run-rows.ts';
export type { StudyInputs };

export interface StoredStudy {
  id: number;
  created: string;
  study: Study;
  setting: Setting;
  finished: boolean;
  evidence?: Evidence;
  /** Its place in a campaign. */
  member?: Member;
}

export interface StoredCampaign {
  id: number;
  campaign: Campaign;
  finished: boolean;
}

/** The kind of item that holds a report's cover. Its name starts with its subject's kind and id. */
export const COVER = 'report-cover';

/** With `create`, it is opened for writing. Otherwise it is only read, until it is claimed or first written. */
export class Project extends ProjectFile {
  private readonly tables = new Tables(this);

  constructor(path: string, { create }: { create: boolean }) {
    super(path, create);
    openProjects.add(this);
  }

  override close(): void {
    openProjects.delete(this);
    super.close();
  }

  /** Deletes a study, or a campaign with its studies, and all that only they used. Returns the studies' ids. */
  remove(kind: Subject['kind'], id: number): number[] {
    return this.write(() => {
      const ids =
        kind === 'study' ? [id] : this.studies().flatMap((each) => (each.member?.campaign === id ? each.id : []));
      for (const study of ids) {
        for (const table of ['field', 'run', 'input', 'analysis'] as const) this.tables.delete(table, { study });
        this.tables.delete('study', { id: study });
      }
      if (kind === 'campaign') this.tables.delete('campaign', { id });
      const subjects = [`${kind} ${id} `, ...ids.map((study) => `study ${study} `)];
      for (const { name } of this.items(COVER))
        if (subjects.some((subject) => name.startsWith(subject))) this.dropItem(COVER, name);
      dropUnusedFiles(this.tables);
      return ids;
    });
  }

  addStudy(study: Study, setting: Setting, inputs: StudyInputs, cutNodes?: Int32Array, member?: Member): number {
    return this.write(() => {
      const id = this.tables.next('study', 'id');
      this.tables.put('study', {
        id,
        created: new Date().toISOString(),
        document: JSON.stringify(study),
        setting: JSON.stringify(setting),
        cut_nodes: cutNodes ? bytesOf(cutNodes) : null,
        finished: 0,
        member: toJson(member),
      });
      addInputs(this.tables, id, inputs);
      return id;
    });
  }

  /** Oldest first. With an id, only that one. */
  studies(id?: number): StoredStudy[] {
    return this.tables.rows('study', { id }).map((row) => {
      const parsed = <Value>(text: string): Value => this.tables.parsed(text, `study ${row.id}`);
      return {
        id: row.id,
        created: row.created,
        study: parseStudy(parsed(row.document), this.path),
        setting: parsed(row.setting),
        finished: row.finished === 1,
        evidence: row.evidence ? parsed(row.evidence) : undefined,
        member: row.member ? parsed(row.member) : undefined,
      };
    });
  }

  study(id: number): StoredStudy {
    const [found] = this.studies(id);
    if (!found) throw new InputError(`${this.path} has no study ${id}.`);
    return found;
  }

  /** Takes a study up again with another document, such as one that asks for ADCIRC. */
  revise(id: number, study: Study): void {
    this.tables.update('study', { id }, { document: JSON.stringify(study), finished: 0 });
  }

  /** Changes what the table of levels is given on, and adds. No run depends on either, so the study stays finished. */
  keepLevels(id: number, wanted: Pick<Study['water'], 'datum' | 'allowances'>): void {
    const { study } = this.study(id);
    const document = JSON.stringify({ ...study, water: { ...study.water, ...wanted } });
    this.tables.update('study', { id }, { document });
  }

  /** Whatever was worked out from an earlier ending is dropped. */
  finish(study: number, evidence?: Evidence): void {
    this.write(() => {
      this.tables.update('study', { id: study }, { finished: 1, evidence: toJson(evidence) });
      this.tables.delete('analysis', { study });
    });
  }

  inputs(study: number): StudyInputs {
    const { fort14, ...others } = inputsOf(this.tables, study);
    if (!fort14) throw damaged(this.path, `study ${study} has lost its mesh`);
    return { fort14, ...others };
  }

  input(study: number, role: keyof StudyInputs): InputFile | undefined {
    return inputsOf(this.tables, study, role)[role];
  }

  /** Where the files that its studies were made from lay. */
  inputPaths(): string[] {
    return this.studies().flatMap(({ study }) => inputPathsOf(study));
  }

  cutNodes(study: number): Int32Array | undefined {
    const bytes = this.tables.withBlobs('study', { id: study })?.cut_nodes;
    if (bytes && bytes.length % 4 !== 0) throw damaged(this.path, `study ${study}'s cut-down mesh is cut short`);
    return bytes ? new Int32Array(bufferOf(bytes)) : undefined;
  }

  /** Adds a batch as pending, so that a resumed study runs just the tracks that this one would have. */
  addRuns(study: number, batch: runRows.Batch): Run[] {
    return this.write(() => runRows.add(this.tables, study, batch));
  }

  /** Returns the run as it now stands. */
  endRun(study: number, number: number, result: RunResult, adcircVersion?: string): Run {
    return this.write(() => runRows.end(this.tables, study, number, result, adcircVersion));
  }

  /** Makes a study's failed runs pending again, and returns how many there were. */
  retryFailed(study: number): number {
    return this.write(() => {
      const count = runRows.reopenFailed(this.tables, study);
      if (count > 0) this.tables.update('study', { id: study }, { finished: 0 });
      return count;
    });
  }

  runs(study: number): Run[] {
    return runRows.all(this.tables, study);
  }

  run(study: number, number: number): Run {
    return runRows.one(this.tables, study, number);
  }

  /** The worst run, unless a number is given. */
  chosenRun(study: number, number?: number): Run {
    const run = number === undefined ? highestRun(this.runs(study)) : this.run(study, number);
    if (!run) throw new InputError('The study has no complete run yet.');
    return run;
  }

  /** On the run's own mesh. A pending or failed run has none. */
  fields(study: number, number: number): RunFields | undefined {
    return runRows.fields(this.tables, study, number);
  }

  makers(study: number): runRows.Makers {
    return runRows.makers(this.tables, study);
  }

  /** The studies with a run that ADCIRC has yet to end. */
  awaitingAdcirc(): number[] {
    return [...new Set(this.tables.rows('run', { model: 'adcirc', state: 'pending' }).map(({ study }) => study))];
  }

  keepAnalysis<Kind extends keyof Analyses>(study: number, kind: Kind, document: Analyses[Kind]): void {
    this.tables.put('analysis', { study, kind, document: JSON.stringify(document) });
  }

  analyses(study: number): Analyses {
    const rows = this.tables.rows('analysis', { study });
    return Object.fromEntries(
      rows.map(({ kind, document }) => [kind, this.tables.parsed(document, `an analysis of study ${study}`)]),
    );
  }

  /** It takes the place of any of that kind and name. `about` is plain data, and small. */
  keepItem(kind: string, name: string, about: object, bytes: Uint8Array = new Uint8Array()): void {
    this.tables.put('item', { kind, name, about: JSON.stringify(about), bytes });
  }

  /** Oldest first. */
  items<About>(kind: string): { name: string; about: About }[] {
    return this.tables
      .rows('item', { kind })
      .map(({ name, about }) => ({ name, about: this.tables.parsed(about, `the ${kind} "${name}"`) }));
  }

  itemBytes(kind: string, name: string): Uint8Array | undefined {
    return this.tables.withBlobs('item', { kind, name })?.bytes;
  }

  dropItem(kind: string, name: string): void {
    this.tables.delete('item', { kind, name });
  }

  addCampaign(campaign: Campaign): number {
    return this.write(() => {
      const id = this.tables.next('campaign', 'id');
      this.tables.put('campaign', { id, document: JSON.stringify(campaign), finished: 0 });
      return id;
    });
  }

  /** Oldest first. With an id, only that one. */
  campaigns(id?: number): StoredCampaign[] {
    return this.tables.rows('campaign', { id }).map((row) => ({
      id: row.id,
      campaign: parseCampaign(this.tables.parsed(row.document, `campaign ${row.id}`), this.path),
      finished: row.finished === 1,
    }));
  }

  campaign(id: number): StoredCampaign {
    const [found] = this.campaigns(id);
    if (!found) throw new InputError(`${this.path} has no campaign ${id}.`);
    return found;
  }

  finishCampaign(id: number): void {
    if (!this.campaign(id).finished) this.tables.update('campaign', { id }, { finished: 1 });
  }
}
