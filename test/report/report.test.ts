/** Reports as a user asks for them, read back with poppler and a POSIX shell. */
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { parseHTML } from 'linkedom';
import { expect, test } from 'vitest';
import { studyFigures } from '../../core/report/figures.ts';
import { frameAround } from '../../core/report/map/frame.ts';
import { commandLines, commandOf } from '../../core/report/sections/command.ts';
import { writeReports } from '../../core/report/write.ts';
import { presetStudy } from '../../core/schema/presets.ts';
import { parseStudy } from '../../core/schema/study.ts';
import { Project } from '../../core/store/project.ts';
import { waterAt } from '../../core/study/fields.ts';
import { reopenStudy } from '../../core/study/runner.ts';
import { commandLine } from '../../core/surge/adcirc/shell.ts';
import { CLI, highwater } from '../support/harness.ts';
import { workspace } from '../support/workspace.ts';

const hasPoppler = !spawnSync('pdftotext', ['-v']).error;
const NO_POPPLER = "poppler's pdftotext is not installed";
const pagesOf = (path) => execFileSync('pdftotext', ['-raw', path, '-'], { encoding: 'utf8' }).split('\f').slice(0, -1);
const pageOf = (path) => parseHTML(readFileSync(path, 'utf8')).document;
const rowsOf = (table) =>
  [...table.querySelectorAll('tbody tr')].map((row) => [...row.children].map((cell) => cell.textContent));
const tableOf = (page, caption) =>
  [...page.querySelectorAll('table')].find((each) => each.querySelector('caption')?.textContent.includes(caption));
const ONE_TRACK = '--bearing=0 --offset=-0.3 --speed=6';

test("a report's repeat command gives its height again, from the HTML and from the PDF", async ({ skip }) => {
  const { folder, path } = workspace();
  const name = `O'Neill's $HOME "quay" \\ ${'and a very long name '.repeat(7)}end`;
  const args = 'run study.json --runs 16 --no-sweeps --seed 7 --tide 0.4 --allowance Waves=2ft --level-unit ft';
  const first = await highwater(folder, [
    ...args.split(' '),
    '--set',
    `name=${name}`,
    '--report',
    'a.PDF',
    '--report',
    'a.htm',
    '--json',
  ]);
  const { potentialHeightM, levels, report, reports } = first.json();
  expect([report, ...reports].map((each) => each.slice(-5))).toEqual(['a.PDF', 'a.PDF', 'a.htm']);

  const page = pageOf(path('a.htm'));
  expect(page.querySelector('.headline b').textContent).toBe(`${levels.total.toFixed(2)} ft`);
  expect(rowsOf(tableOf(page, 'item by item'))).toContainEqual(['Surge', (potentialHeightM / 0.3048).toFixed(2)]);
  expect(rowsOf(tableOf(page, 'Each run'))).toHaveLength(16);
  const command = page.querySelector('pre').textContent;
  const again = execFileSync('sh', ['-c', `highwater() { "$NODE" "$CLI" "$@" --json; }\n${command}`], {
    cwd: folder,
    env: { ...process.env, NODE: process.execPath, CLI },
    stdio: 'pipe',
  });
  expect(JSON.parse(again)).toMatchObject({ name, potentialHeightM, levels });

  if (!hasPoppler) skip(NO_POPPLER);
  const pages = pagesOf(path('a.PDF'));
  expect(pages.join('')).toContain(`\n${command}\n`);
  for (const wanted of [
    `${levels.total.toFixed(2)} ft`,
    'Waves 2.00',
    'Not converged',
    'Built-in',
    'The worst track',
    'Checked by',
  ])
    expect(pages[0]).toContain(wanted);
});

test('any words survive being broken into lines for a shell', async () => {
  const word = fc.string({ unit: fc.constantFrom(...'ab \'"\\$é風'), minLength: 1, maxLength: 300, size: 'max' });
  await fc.assert(
    fc.property(fc.array(word, { minLength: 1, maxLength: 4 }), (words) => {
      const lines = commandLines(["printf '%s\\n'", ...words.map((each) => commandLine([each]))]);
      expect(Math.max(...lines.map((line) => Buffer.byteLength(line)))).toBeLessThanOrEqual(132);
      expect(execFileSync('sh', ['-c', lines.join('\n')], { encoding: 'utf8' })).toBe(`${words.join('\n')}\n`);
    }),
    { numRuns: 30 },
  );
});

test("users' text stays text in any script, and page one stays one page", async ({ skip }) => {
  const { folder, path, run } = workspace();
  const hostile = '#panic("x") $x^2$ <script>alert(1)</script> \\ "q" *b* &amp;';
  const scripts = ['Tiếng Việt', 'Ελληνικά', 'Кириллица', '风暴潮', 'たかしお', '해일', 'ไทย', 'लहर', 'ঝড', '🌊'];
  const notes = [hostile, ...scripts, 'שלום', 'عاصفة', '\u{10FFFD}\u0007', 'W'.repeat(200)].join('\n');
  const allowances = Array.from({ length: 20 }, (_, at) => `--allowance=<i>${at}=0.1`).join(' ');
  await run(`run study.json ${ONE_TRACK} ${allowances} --project p.highwater`);
  const cover = ['--title', `${hostile} ${'W'.repeat(130)}`, '--author', '"><img src=x>', '--notes', notes];
  const { stdout } = await highwater(folder, [
    'report',
    '--project',
    'p.highwater',
    '--out',
    'a.html',
    '--out',
    'a.pdf',
    ...cover,
  ]);
  expect(stdout).toMatch(/\nThe report is in \/.*\/a\.pdf\n$/);

  const page = pageOf(path('a.html'));
  expect(page.querySelectorAll('script, img, i, link')).toHaveLength(0);
  expect(readFileSync(path('a.html'), 'utf8')).not.toMatch(/(href|src)="(?!#|data:)/);
  for (const wanted of [hostile, ...scripts, '"><img src=x>']) expect(page.body.textContent).toContain(wanted);

  if (!hasPoppler) skip(NO_POPPLER);
  const pages = pagesOf(path('a.pdf'));
  expect(pages[0]).toMatch(/<i>19 0\.10.*Checked by/s);
  for (const wanted of [hostile, ...scripts, 'ש', 'ع']) expect(pages[1]).toContain(wanted);
  expect(pages[1]).toContain('[U+10FFFD]');
  expect(pages[1].replaceAll('\n', '')).toContain('W'.repeat(200));
});

test('a report that could not be written is refused before the study starts', async () => {
  const { folder, run } = workspace();
  const before = readdirSync(folder);
  for (const [options, cause] of [
    ['--report a.docx', /must end in \.pdf or \.html/],
    ['--report nowhere/a.pdf', /nowhere\/a\.pdf cannot be written: no such file/],
    ['--report a.pdf --project a.pdf', /it is the project/],
    [`--report a.pdf --title ${'x'.repeat(201)}`, /title must be at most 200 characters/],
  ])
    expect(await run(`run study.json ${options}`)).toMatchObject({ status: 1, stderr: expect.stringMatching(cause) });
  expect(readdirSync(folder)).toEqual(before);
});

test("a campaign's report has its table, and so has a member's", async () => {
  const { json, path } = workspace();
  const { rows } = await json(
    'repeat study.json --seeds 2 --runs 8 --no-sweeps --project p.highwater --report c.html --author Ada',
  );
  const page = pageOf(path('c.html'));
  expect(rowsOf(tableOf(page, "Each study's")).map((row) => row[1])).toEqual(
    rows[0].seeds.map(({ potentialHeightM }) => potentialHeightM.toFixed(2)),
  );
  await json('report --project p.highwater --out again.html');
  expect(pageOf(path('again.html')).querySelector('.signatures').textContent).toContain('Ada');
  await json('report --project p.highwater --study 1 --level-unit ft --out m.html');
  expect(rowsOf(tableOf(pageOf(path('m.html')), 'Potential heights'))[0][1]).toBe(
    `${(rows[0].potentialHeightM / 0.3048).toFixed(2)} ft`,
  );
});

test('the snapshot is of the peak; dry, failed and unfinished studies give no number', async ({ onTestFinished }) => {
  const { json, path } = workspace();
  const { levelM, run } = await json(`run study.json ${ONE_TRACK} --project p.highwater`);
  const project = new Project(path('p.highwater'), { create: false });
  onTestFinished(() => project.close());
  const [prepared, { track, peakS }] = [reopenStudy(project, 1), project.run(1, run)];
  const replay = (mostUpdates) => waterAt(prepared, prepared.stormFor(track), peakS, { mostUpdates });
  expect((await replay(Infinity)).levelM[prepared.problem.siteNode]).toBeCloseTo(levelM, 1);
  expect(await replay(1000)).toBe('too slow');
  const figures = await studyFigures(project, 1);
  expect(figures.map(({ name }) => name)).toEqual(['worst-track', 'snapshot', 'peak-map', 'hydrograph', 'convergence']);
  for (const { svg } of figures) expect(svg).toContain('solver,');

  const reportOf = async (outcome) => {
    const id = project.addStudy(prepared.study, prepared.setting, prepared.inputs);
    for (const { number } of project.addRuns(id, Array(3).fill({ model: 'builtin', purpose: 'search', track })))
      project.endRun(id, number, outcome);
    const write = () => writeReports(project, { kind: 'study', id }, [path(`${id}.html`), path(`${id}.pdf`)]);
    await expect(write()).rejects.toThrow(/is not finished/);
    expect(existsSync(path(`${id}.html`))).toBe(false);
    project.finish(id);
    const page = pageOf((await write())[0]);
    expect(page.querySelector('.headline')).toBeNull();
    expect(rowsOf(tableOf(page, 'Each run')).map((row) => row.at(-1))).toEqual(Array(3).fill(outcome.state));
    return page;
  };
  const failed = await reportOf({ state: 'failed', reason: 'It blew up.' });
  expect(rowsOf(tableOf(failed, 'Why runs failed'))).toEqual([['1–3', 'It blew up.']]);
  const dry = await reportOf({ state: 'dry', ...project.fields(1, run) });
  expect(dry.querySelector('.notice').textContent).toContain('the site stayed dry');
});

test('a map keeps east to the right across 180°, and north up in the south', () => {
  const [west, east] = [
    { lon: 179.5, lat: -17 },
    { lon: -179.5, lat: -16 },
  ];
  const frame = frameAround([west, east], 50, 600, 300);
  const [[x1, y1], [x2, y2]] = [frame.place(west), frame.place(east)];
  expect((x2 - x1) * frame.kmPerPixel).toBeCloseTo(106.7, 0);
  expect((y1 - y2) * frame.kmPerPixel).toBeCloseTo(111.3, 0);
  expect(frame.pointAt(x2, y2).lon).toBeCloseTo(180.5, 9);
});

test("the paper's search, confirmed afterwards by ADCIRC, is repeated in the same two steps", () => {
  const study = parseStudy({ ...presetStudy('miami'), solver: 'adcirc', search: { strategy: 'paper' } }, 'study');
  const commandFor = (model) =>
    commandOf({ study, runs: [{ model }] })
      .lines.join('\n')
      .replaceAll(' \\\n', ' ');
  const run = 'highwater run miami --climate 2015 --seed 1';
  expect(commandFor('adcirc')).toBe(`${run} --set solver=adcirc --set search.strategy=paper`);
  expect(commandFor('builtin')).toBe(
    `${run} --set search.strategy=paper --project repeat.highwater && highwater confirm --project repeat.highwater`,
  );
});
