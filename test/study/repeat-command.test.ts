import { execFileSync } from 'node:child_process';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { studyFrom } from '../../core/cli/options.ts';
import { presetStudy } from '../../core/schema/presets.ts';
import { parseStudy } from '../../core/schema/study.ts';
import { repeatCommand } from '../../core/study/repeat-command.ts';

test('a preset is repeated by its name', () => {
  const study = parseStudy({ ...presetStudy('miami', '2100'), search: { seed: 4, runs: 40 } }, 'study');
  expect(repeatCommand(study).join(' ')).toBe('highwater run miami --climate 2100 --seed 4 --set search.runs=40');
});

test('any study comes back through a shell, whatever its text', async () => {
  const name = fc.oneof(fc.constantFrom('12', 'null', "it's $HOME `x`", '"a"'), fc.string({ unit: 'grapheme' }));
  const word = name.filter((text) => text.trim() !== '');
  await fc.assert(
    fc.asyncProperty(word, word, fc.boolean(), async (name, allowance, isHolland) => {
      const study = parseStudy(
        {
          name,
          site: { lon: 178.43, lat: -18.14 },
          mesh: { source: 'file', file: `/a b/${name}`, datum: 'MSL' },
          storm: isHolland
            ? { centralHpa: [890, 920], rMaxKm: 30, hollandB: 1.2 }
            : { gradientWindMps: 70, rMaxKm: 25 },
          water: { tide: 0.4, allowances: [{ name: allowance, heightM: 1 }] },
          physics: { inflow: false },
        },
        'study',
      );
      const script = `highwater() { printf '%s\\0' "$@"; }; ${repeatCommand(study).join(' \\\n')}`;
      const words = execFileSync('sh', ['-c', script], { encoding: 'utf8' }).split('\0');
      const set = words.filter((_, at) => words[at - 1] === '--set');
      expect(await studyFrom(undefined, { set, seed: 1 })).toEqual({
        ...study,
        mesh: { ...study.mesh, file: expect.stringContaining('/a b') },
      });
    }),
    { numRuns: 30 },
  );
});
