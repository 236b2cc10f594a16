import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { bdeck, GAUGES } from '../support/past-storm.ts';
import { expect, test } from './app.ts';

test('a hindcast gives what the command gives, and the project keeps it', async ({ folder, highwater, launch }) => {
  writeFileSync(join(folder, 'ada.dat'), bdeck());
  writeFileSync(join(folder, 'gauges.csv'), GAUGES);
  const expected = highwater('hindcast ada.dat --gauges gauges.csv --mesh fort.14');
  const { page, menu, answerDialogs, look } = await launch();
  await menu('hindcast');
  await expect(page.getByText('No hindcast yet')).toBeVisible();
  for (const [label, file] of Object.entries({
    Gauges: 'gauges.csv',
    'Track file': 'ada.dat',
    'Mesh (fort.14)': 'fort.14',
  })) {
    await answerDialogs(join(folder, file));
    await page.getByLabel(label, { exact: true }).click();
    await expect(page.getByText(file, { exact: true })).toBeVisible();
  }
  await expect(page.getByLabel('Datum of depths')).toBeVisible();
  await expect(page.getByLabel('Unit of depths')).toHaveValue('m');
  await page.getByRole('button', { name: 'Run hindcast' }).click();
  const scores = page.locator('.scores');
  await expect(scores).toContainText(`Peak RMSE${expected.rmseM.toFixed(2)} m`);
  await expect(scores).toContainText('2 of 3');
  await look('hindcast-map');

  await page.reload();
  await expect(page.getByRole('navigation', { name: 'Project' })).toBeVisible();
  await page.getByRole('button', { name: 'Hindcast', exact: true }).click();
  await page.getByRole('radio', { name: 'Gauges' }).check();
  await expect(page.getByRole('row', { name: /^East/ })).toContainText(
    `3.00 m${expected.gauges[0].peakM.toFixed(2)} m`,
  );
  await expect(page.getByRole('row', { name: /^Inland/ })).toContainText('too far');
  await page.getByRole('button', { name: 'West' }).click();
  await expect(page.getByRole('img', { name: /through time at West/ })).toBeVisible();
  await look('hindcast-gauges');

  await page.getByRole('button', { name: 'Delete hindcast' }).click();
  await page.getByRole('button', { name: 'Delete', exact: true }).click();
  await expect(page.getByText('No hindcast yet')).toBeVisible();
});
