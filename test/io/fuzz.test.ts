/** A damaged file gives sound values or an InputError. HIGHWATER_FULL makes the campaign a long one, on new seeds. */
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { binaryDamage, readOrRefused, textDamage, unsoundIn } from '../support/damage.ts';
import { scratch } from '../support/harness.ts';
import { BINARY_READERS, READERS } from '../support/readers.ts';

const CAMPAIGN = process.env.HIGHWATER_FULL ? { numRuns: 3000, seed: Date.now() } : { numRuns: 60 };

test.each(Object.entries({ ...READERS, ...BINARY_READERS }))(
  '%s, damaged',
  async (name, { sample, read, headerBytes }) => {
    const { put } = scratch();
    let made = 0;
    await fc.assert(
      fc.property(headerBytes ? binaryDamage(headerBytes) : textDamage, async (damage) => {
        expect(unsoundIn(await readOrRefused(read, put(`${made++} ${name}`, damage(sample))))).toEqual([]);
      }),
      CAMPAIGN,
    );
  },
  process.env.HIGHWATER_FULL ? 0 : undefined,
);
