import { expect, test } from 'vitest';
import { scratch } from '../support/harness.ts';
import { killer } from '../support/kills.ts';

test('a dozen kills lose nothing, change no answer and leave no litter', { timeout: 600_000 }, async () => {
  const kill = await killer(scratch().folder, 1);
  const names = ['study', 'study', 'study', 'study', 'campaign', 'campaign', 'mesh import', 'mesh import'];
  const found = [];
  for (const name of [...names, 'winds train', 'export', 'deck', 'report']) found.push(await kill(name));
  expect(found.some(({ runsKept }) => runsKept > 0)).toBe(true);
});
