/**
 * The manual is true: its commands run, its study files are read, and its links lead somewhere. Searches are cut short
 * here, unless HIGHWATER_FULL is set, and the built-in solver stands in for ADCIRC, unless HIGHWATER_ADCIRC is.
 */
import { exec } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { campaignIn, readStudyFile } from '../../core/study/study-file.ts';
import { commandLine } from '../../core/surge/adcirc/shell.ts';
import { scriptedAdcirc } from '../support/adcirc.ts';
import { CLI, scratch } from '../support/harness.ts';
import { writeStandIns } from './stand-ins.ts';

const ROOT = join(import.meta.dirname, '..', '..');
const PAGES = [
  'README.md',
  ...readdirSync(join(ROOT, 'docs')).flatMap((name) => (/\.md$/.test(name) ? `docs/${name}` : [])),
];
const textOf = (page) => readFileSync(join(ROOT, page), 'utf8');
const blocksOf = (page, language) =>
  [...textOf(page).matchAll(/^```(\w*)\n(.*?)^```/gms)].flatMap(([, own, text]) => (language.test(own) ? text : []));

function commandsOf(page) {
  return blocksOf(page, /^sh$/)
    .flatMap((block) => block.replaceAll('\\\n', '').split('\n'))
    .map((line) => line.replace(/^npm start --silent --/, 'highwater').replace(/\s+#.*/, ''))
    .filter((line) => line.startsWith('highwater '));
}

const SEARCHES = 'run|repeat|compare|campaign';

function shortened(line) {
  if (process.env.HIGHWATER_FULL) return line;
  const is = (commands) => new RegExp(`^highwater (${commands}) `).test(line);
  return [
    line,
    is(SEARCHES) && '--runs 8 --no-sweeps --adcirc-runs 1 --set tracks.impactHour=24 --set tracks.durationHours=36',
    is(`${SEARCHES}|simulate`) && !line.includes('--mesh') && '--radius 400 --element-scale 3',
    is('repeat|compare|campaign') && '--seeds 1',
    is('confirm') && '--adcirc-runs 1',
    is('ensemble|footprint') && '--samples 16',
    is('kernels') && '--train 5 --splits 5',
  ]
    .filter(Boolean)
    .join(' ');
}

/** The scripted ADCIRC knows only the doctor's bay. */
const withoutAdcirc = (line) =>
  process.env.HIGHWATER_ADCIRC
    ? line
    : line.replace('--solver adcirc', '--solver builtin').replace(/^highwater confirm .*/, '$& --help');

test.each(PAGES.filter((page) => commandsOf(page).length > 0))(
  'the commands of %s run, in order',
  async (page) => {
    const space = scriptedAdcirc();
    await writeStandIns(space);
    space.program('highwater', `exec ${commandLine([process.execPath, CLI])} "$@"`);
    const env = {
      ...process.env,
      PATH: `${space.bin}:${process.env.PATH}`,
      HIGHWATER_ADCIRC: process.env.HIGHWATER_ADCIRC ?? space.bin,
      HIGHWATER_SETTINGS: space.path('settings.json'),
    };
    for (const line of commandsOf(page)) {
      const { stdout, stderr } = await promisify(exec)(withoutAdcirc(shortened(line)), { cwd: space.folder, env });
      expect(stdout + stderr, line).not.toBe('');
      for (const [, path] of line.matchAll(/--(?:out|report|plot|project) (\S+)/g))
        expect(existsSync(space.path(path)), `${line}: ${path}`).toBe(true);
    }
  },
  process.env.HIGHWATER_FULL ? 0 : undefined,
);

test("the manual's study files, and the examples, are read", async () => {
  const { put } = scratch();
  const shown = PAGES.flatMap((page) => blocksOf(page, /^json$/)).map((text, at) => put(`${at}.json`, text));
  const examples = readdirSync(join(ROOT, 'examples')).map((name) => join(ROOT, 'examples', name));
  for (const path of [...shown, ...examples])
    expect(((await campaignIn(path)) ?? (await readStudyFile(path))).name).toBe(
      JSON.parse(readFileSync(path, 'utf8')).name,
    );
});

test('every link leads to a file and a heading, and the README names every page', () => {
  const anchorsOf = (page) =>
    [...textOf(page).matchAll(/^#+ (.*)/gm)].map(([, words]) =>
      words
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const broken = PAGES.flatMap((page) =>
    [...textOf(page).matchAll(/\]\((?!https:)([^)#]*)#?([^)]*)\)/g)].flatMap(([link, file, anchor]) => {
      const target = file ? join(dirname(page), file) : page;
      return existsSync(join(ROOT, target)) && (!anchor || anchorsOf(target).includes(anchor))
        ? []
        : `${page}: ${link}`;
    }),
  );
  expect(broken).toEqual([]);
  expect(PAGES.slice(1).filter((page) => !textOf('README.md').includes(`(${page})`))).toEqual([]);
});
