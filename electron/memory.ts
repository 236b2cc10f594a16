/** What the app remembers between launches. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { app } from 'electron';
import { z } from 'zod';
import { writeWhole } from '../core/io/files.ts';

const memorySchema = z.object({
  theme: z.enum(['system', 'light', 'dark']).catch('system'),
  unit: z.enum(['m', 'ft']).catch('m'),
  recent: z.array(z.string()).catch([]),
  bounds: z.object({ x: z.int(), y: z.int(), width: z.int(), height: z.int() }).optional().catch(undefined),
  isMaximised: z.boolean().catch(false),
});
export type Memory = z.output<typeof memorySchema>;

const path = (): string => join(app.getPath('userData'), 'window.json');

/** Nothing here is worth stopping for, so a file that is missing or spoilt gives the defaults. */
export function recall(): Memory {
  try {
    return memorySchema.parse(JSON.parse(readFileSync(path(), 'utf8')));
  } catch {
    return memorySchema.parse({});
  }
}

export function remember(changes: Partial<Memory>): Memory {
  const memory = memorySchema.parse({ ...recall(), ...changes });
  try {
    writeWhole(path(), JSON.stringify(memory));
  } catch (error) {
    console.error(error);
  }
  return memory;
}
