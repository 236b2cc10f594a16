/** Packages the app for Linux, and drives a copy of it that is outside the repository. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium, expect } from '@playwright/test';
import { Project } from '../../core/store/project.ts';
import { windTable } from '../support/wind-table.ts';
import { expectPdf, ROOT, run, test, USER_ENV } from './support.ts';

/** The fuses keep Playwright out of the main process, so it cannot answer a file dialog. This calls the core instead. */
function callCore(page, method, ...args) {
  return page.evaluate(
    ([m, a]) =>
      new Promise((resolve, reject) => {
        const i = crypto.randomUUID();
        window.corePort.addEventListener(
          'message',
          ({ data }) => data.i === i && (data.e ? reject(data.e) : resolve(data.r)),
        );
        window.corePort.postMessage({ t: 'q', i, m, a });
      }),
    [method, args],
  );
}

test('the packaged app opens projects, runs a study and loads all that it ships', async ({ folder }) => {
  test.skip(process.platform !== 'linux' || process.arch !== 'x64', 'It knows only the layout of Linux on x86-64.');
  run(ROOT, ['npm', 'run', 'dist', '--', '--linux', 'dir']);
  cpSync(join(ROOT, 'dist', 'linux-unpacked'), join(folder, 'app'), { recursive: true });
  const program = join(folder, 'app', 'highwater');
  const { stdout: fuses } = run(ROOT, ['npx', 'electron-fuses', 'read', '--app', program], { FORCE_COLOR: '0' });
  for (const fuse of ['RunAsNode', 'EnableNodeOptionsEnvironmentVariable', 'EnableNodeCliInspectArguments'])
    expect(fuses).toContain(`${fuse} is Disabled`);
  for (const fuse of ['OnlyLoadAppFromAsar', 'EnableEmbeddedAsarIntegrityValidation'])
    expect(fuses).toContain(`${fuse} is Enabled`);

  for (const name of ['Première', 'Second one'])
    new Project(join(folder, `${name}.highwater`), { create: true }).close();
  const switches = [...JSON.parse(process.env.HIGHWATER_ELECTRON).slice(1), `--user-data-dir=${join(folder, 'data')}`];
  const env = { ...USER_ENV, HIGHWATER_SETTINGS: join(folder, 'settings.json'), ELECTRON_RUN_AS_NODE: '1' };
  const start = (...args) => spawn(program, [...switches, ...args], { cwd: folder, env, stdio: 'ignore' });
  const app = start('--remote-debugging-port=0', 'Première.highwater');
  const ended = once(app, 'exit');
  try {
    const portFile = join(folder, 'data', 'DevToolsActivePort');
    await expect.poll(() => existsSync(portFile)).toBe(true);
    const browser = await chromium.connectOverCDP(`http://127.0.0.1:${readFileSync(portFile, 'utf8').split('\n')[0]}`);
    await expect.poll(() => browser.contexts()[0].pages().length).toBe(1);
    const [page] = browser.contexts()[0].pages();
    await expect(page.getByText('Saved in')).toContainText('Première');
    await page.addInitScript(() =>
      addEventListener('message', ({ ports }) => Object.assign(window, { corePort: ports[0] })),
    );
    await page.reload();

    await page.getByRole('button', { name: 'Run New Orleans 2015' }).click();
    await expect(page.getByRole('navigation', { name: 'Project' })).toContainText(/17\.3\d m surge, screening/);
    await page.screenshot({ path: join(ROOT, 'test-results', 'packaged.png') });

    writeFileSync(join(folder, 'storms.csv'), windTable(24));
    expect(JSON.stringify(await callCore(page, 'trainWinds', [join(folder, 'storms.csv')], ['rm']))).toContain('288');
    expect(JSON.stringify(await callCore(page, 'tides', { lon: -82.6269, lat: 27.7606 }))).toContain('St. Petersburg');
    const { files } = await callCore(page, 'exportFiles', 1, 'all', join(folder, 'exports'), {});
    expect(files.map((file) => extname(file))).toEqual(expect.arrayContaining(['.nc', '.png', '.tif', '.xlsx']));
    const subject = { kind: 'study', id: 1 };
    await callCore(page, 'keepReportCover', subject, { title: 'Côte ساحل חוף ฝั่ง तट উপকূল 海岸', author: '', notes: '' });
    expectPdf(await callCore(page, 'writeReport', subject, join(folder, 'out.pdf'), { unit: 'm' }));

    await once(start(pathToFileURL(join(folder, 'Second one.highwater')).href), 'exit');
    await expect(page.getByText('Saved in')).toContainText('Second one');
  } finally {
    app.kill();
    await ended;
  }
});
