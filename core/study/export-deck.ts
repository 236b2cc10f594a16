/** Writes one run as a deck that ADCIRC runs by hand. */
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../io/errors.ts';
import { onFile, writeWhole } from '../io/files.ts';
import { newPartIn, sweepParts } from '../io/parts.ts';
import { describeTrack } from '../schema/track-inputs.ts';
import type { Project } from '../store/project.ts';
import { readSettings } from '../store/settings-file.ts';
import { DeckWriter } from '../surge/adcirc/deck-writer.ts';
import { chooseForcing } from '../surge/adcirc/installation.ts';
import { keepsRamp } from '../surge/adcirc/patch-deck.ts';
import { openAdcirc, requireSameFiles } from './models.ts';
import { reopenStudy } from './runner.ts';

/** No file appears until all are whole. The fort.15 comes last, since ADCIRC cannot start without it. */
async function fillFolder(folder: string, fill: (part: string) => Promise<void>): Promise<void> {
  onFile(folder, 'created', () => mkdirSync(folder, { recursive: true }));
  const part = newPartIn(folder);
  try {
    await fill(part);
    const names = [...readdirSync(part).filter((name) => name !== 'fort.15'), 'fort.15'];
    for (const name of names) onFile(folder, 'written', () => renameSync(join(part, name), join(folder, name)));
  } catch (error) {
    throw error instanceof InputError ? new InputError(error.message.replace(part, folder)) : error;
  } finally {
    rmSync(part, { recursive: true, force: true });
  }
}

/** The worst run, unless a number is given. Returns the changes made to the fort.15. Only a deck with tides or rivers needs ADCIRC at hand. */
export async function exportDeck(
  project: Project,
  id: number,
  number: number | undefined,
  folder: string,
): Promise<string[]> {
  const run = project.chosenRun(id, number);
  sweepParts(folder);
  if (existsSync(folder) && onFile(folder, 'read', () => readdirSync(folder)).length > 0) {
    throw new InputError(`${folder} is not empty. A deck needs a folder of its own.`);
  }
  const prepared = reopenStudy(project, id);
  requireSameFiles(prepared);
  const { problem, inputs, study } = prepared;
  const [settings, storm] = [readSettings(), prepared.stormFor(run.track)];
  const writer = new DeckWriter(
    problem,
    inputs,
    settings,
    chooseForcing(settings, { version: '', hasNetcdf: true }, problem.physics.airDensityKgM3),
  );
  const forcing = keepsRamp(writer.deck)
    ? (await (await openAdcirc(prepared, project.path)).time([storm]))[0].forcing
    : writer.forcingFor(storm, 0);

  const { changes } = writer.patched(forcing);
  const about = [
    `${study.name}, run ${run.number}: ${describeTrack(run.track)}.`,
    `To run it: sh run.sh. The site is node ${prepared.setting.site.node}; its peak will be in maxele.63, and its hydrograph in fort.61.`,
    ...(inputs.fort15 ? ['', `Changes to ${inputs.fort15.name}:`, ...changes] : []),
  ];
  await fillFolder(folder, async (part) => {
    await writer.write(part, forcing);
    writeWhole(join(part, 'README.txt'), `${about.join('\n')}\n`);
  });
  return inputs.fort15 ? changes : [];
}
