import { expect } from 'vitest';
import { compareWithAdcirc } from '../support/agreement.ts';
import { dataPath } from '../support/data.ts';
import { testWithData } from '../support/harness.ts';

/** ADCIRC has a spike of 10.2 m here, which falls to our 0.7 m when the mesh is refined: see docs/validation.md. */
const ADCIRC_SPIKE = { 'new-orleans-slow': 4536 };

testWithData('site peaks are within 4% or 0.1 m of ADCIRC (8% at Miami), and peak fields within 6%', async () => {
  const rows = await compareWithAdcirc(dataPath('adcirc-runs'));
  expect(rows).toHaveLength(7);
  for (const { name, city, siteId, expectedId, adcircM, builtinM, fieldError } of rows) {
    expect(siteId, name).toBe(expectedId);
    expect(Math.abs(builtinM - adcircM), name).toBeLessThan(Math.max(0.1, (city === 'miami' ? 0.08 : 0.04) * adcircM));
    expect(fieldError(ADCIRC_SPIKE[name]), name).toBeLessThan(0.06);
  }
});
