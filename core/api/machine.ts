/** This machine's settings, and the check of its ADCIRC. */
import { availableParallelism } from 'node:os';
import { z } from 'zod';
import type { AdcircCheck } from '../schema/adcirc-check.ts';
import type { Settings } from '../schema/settings.ts';
import { changeSettings, readSettings } from '../store/settings-file.ts';
import { checkAdcirc } from '../surge/adcirc/doctor.ts';
import { checked } from './requests.ts';

export interface MachineApi {
  /** `isFolderFixed` is true where HIGHWATER_ADCIRC overrides `adcirc.folder`. */
  settings(): Settings & { cores: number; isFolderFixed: boolean };
  /** An empty value restores the default. */
  changeSetting(group: keyof Settings, name: string, value: string): void;
  checkAdcirc(): Promise<AdcircCheck>;
}

const change = z.tuple([z.enum(['builtin', 'adcirc', 'slurm']), z.string().regex(/^[a-zA-Z]+$/), z.string().max(4096)]);

export function machineHandlers(): MachineApi {
  return {
    settings: () => ({
      ...readSettings(),
      cores: availableParallelism(),
      isFolderFixed: Boolean(process.env.HIGHWATER_ADCIRC),
    }),
    changeSetting: (...given) => changeSettings([checked(change, given)]),
    checkAdcirc: () => checkAdcirc(readSettings()),
  };
}
