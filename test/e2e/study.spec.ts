import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { _electron, expect, test } from '@playwright/test';
import Database from 'better-sqlite3';

let folder;
test.beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'highwater-e2e-'));
});
test.afterEach(() => rmSync(folder, { recursive: true, force: true }));

async function launch() {
  const [executablePath, ...switches] = JSON.parse(process.env.HIGHWATER_ELECTRON);
  const env = { ...process.env, HIGHWATER_ADCIRC: folder, HIGHWATER_SETTINGS: join(folder, 'settings.json') };
  const app = await _electron.launch({ executablePath, env, args: [...switches, `--user-data-dir=${folder}`, '.'] });
  const page = await app.firstWindow();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  return { app, page, errors };
}

/** The share of the map's pixels that are near each of some colours, as the screen shows them. */
async function colourShares(app, page, colours) {
  const box = await page.getByRole('region', { name: 'Map' }).boundingBox();
  const png = await page.screenshot({ clip: { ...box, height: box.height - 130 } });
  return app.evaluate(
    ({ nativeImage }, [base64, wanted]) => {
      const pixels = nativeImage.createFromBuffer(Buffer.from(base64, 'base64')).toBitmap();
      return wanted.map(([r, g, b]) => {
        let count = 0;
        for (let at = 0; at < pixels.length; at += 4) {
          count += Math.hypot(pixels[at + 2] - r, pixels[at + 1] - g, pixels[at] - b) < 45;
        }
        return (4 * count) / pixels.length;
      });
    },
    [png.toString('base64'), colours],
  );
}

test('a preset runs to its height, and the map draws the worst storm', async () => {
  const { app, page, errors } = await launch();
  expect(await page.evaluate(() => [typeof require, typeof process])).toEqual(['undefined', 'undefined']);
  const preferences = await app.evaluate(({ BrowserWindow }) =>
    BrowserWindow.getAllWindows()[0].webContents.getLastWebPreferences(),
  );
  expect(preferences).toMatchObject({ sandbox: true, contextIsolation: true, nodeIntegration: false });
  await expect(page.getByText('Choose a city and press Start')).toBeVisible();
  await page.screenshot({ path: 'test-results/empty.png' });

  await page.evaluate(() => {
    window.heights = new Set();
    new MutationObserver(() => window.heights.add(document.querySelector('output')?.textContent)).observe(
      document.body,
      {
        subtree: true,
        childList: true,
        characterData: true,
      },
    );
  });
  await page.getByLabel('Galveston').check();
  await page.getByRole('button', { name: 'Start' }).click();
  await expect(page.getByText('Potential height, above')).toBeVisible();
  const heights = (await page.evaluate(() => [...window.heights])).map(Number.parseFloat).filter(Number.isFinite);
  expect(heights.length).toBeGreaterThan(1);
  expect(heights).toEqual(heights.toSorted((a, b) => a - b));
  const final = heights.at(-1);
  expect(Math.abs(final / 7.8 - 1)).toBeLessThan(0.2);
  await expect(page.getByText('screening estimate', { exact: true })).toBeVisible();

  await expect(page.getByRole('region', { name: 'Map' })).toHaveAttribute('data-drawn', /run \d+/);
  const [lowSurge, highSurge, track, site] = await colourShares(app, page, [
    [68, 20, 100],
    [130, 210, 80],
    [17, 17, 17],
    [214, 40, 57],
  ]);
  expect(lowSurge).toBeGreaterThan(0.05);
  expect(highSurge).toBeGreaterThan(0.0002);
  expect(track).toBeGreaterThan(0.0003);
  expect(site).toBeGreaterThan(0.00002);
  await page.screenshot({ path: 'test-results/finished.png' });

  const withMesh = await page.screenshot({ clip: { x: 500, y: 500, width: 200, height: 200 } });
  await page.getByLabel('Mesh').uncheck();
  await expect
    .poll(async () => withMesh.equals(await page.screenshot({ clip: { x: 500, y: 500, width: 200, height: 200 } })))
    .toBe(false);
  await page.getByLabel('Mesh').check();
  await page.getByLabel('Depths').check();
  await expect(page.getByRole('region', { name: 'Map' })).toHaveAttribute('data-drawn', 'depth');
  await page.screenshot({ path: 'test-results/depths.png' });
  expect(errors).toEqual([]);
  await app.close();
});

test('a study that the app quit in the middle of is resumed, and taken on to ADCIRC', async () => {
  const first = await launch();
  await expect(first.page.getByText('Saved in')).toBeVisible();
  await first.page.getByRole('button', { name: 'Start' }).click();
  const project = new Database(join(folder, 'studies.highwater'));
  const finishedRuns = project.prepare("SELECT count(*) FROM run WHERE state = 'complete'").pluck();
  await expect.poll(() => finishedRuns.get(), { intervals: [20] }).toBeGreaterThan(0);
  project.close();
  await first.app.close();
  expect(readdirSync(folder).filter((name) => name.includes('highwater'))).toEqual(['studies.highwater']);

  const { app, page, errors } = await launch();
  await expect(page.getByRole('button', { name: /New Orleans 2015/ })).toContainText('stopped');
  await page.screenshot({ path: 'test-results/stopped.png' });
  await page.getByRole('button', { name: 'Resume' }).click();
  await expect(page.getByText('Potential height, above')).toBeVisible();
  expect(Math.abs(Number.parseFloat(await page.getByLabel('Height').textContent()) / 15.8 - 1)).toBeLessThan(0.2);
  await page.screenshot({ path: 'test-results/resumed.png' });

  // With an ADCIRC that only crashes, the check says so, and confirming gives failed runs and no height.
  writeFileSync(join(folder, 'adcirc'), '#!/bin/sh\n[ "$1" = -v ] && echo v56.0 && exit\necho SIGSEGV; exit 139\n', {
    mode: 0o755,
  });
  await page.getByRole('button', { name: 'Export deck' }).click();
  await expect(page.getByRole('alert')).toContainText('Wrote the deck');
  await page.getByRole('button', { name: 'Check ADCIRC' }).click();
  await expect(page.getByRole('region', { name: 'ADCIRC' })).toContainText('status 139');
  await page.getByRole('button', { name: 'Confirm with ADCIRC' }).click();
  await expect(page.getByRole('button', { name: 'Retry 4 failed' })).toBeEnabled();
  await expect(page.getByLabel('Height')).toHaveText('Failed');
  await page.screenshot({ path: 'test-results/failed.png' });
  expect(errors).toEqual([]);
  await app.close();
});
