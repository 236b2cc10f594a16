import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeFort14 } from '../../core/mesh/fort14.ts';
import { shelf, shelfStudy } from '../support/basins.ts';
import { expect, test } from './app.ts';

/** Made-up water at the gauge of St. Petersburg, Florida, which has a tide and three datums. */
const SITE = { lon: -82.6269, lat: 27.7606 };

function studyAtGauge(folder, highwater) {
  writeFileSync(join(folder, 'fort.14'), writeFort14(shelf(SITE)));
  writeFileSync(
    join(folder, 'study.json'),
    JSON.stringify(shelfStudy('fort.14', { name: 'Shelf', site: SITE, physics: { decayOverLand: false } })),
  );
  return highwater('run study.json --runs 16 --project p.highwater');
}

test("the table takes a datum, allowances and the user's unit, and the study keeps them", async ({
  folder,
  highwater,
  launch,
}) => {
  const { levels } = studyAtGauge(folder, highwater);
  const onMllw = highwater('levels --project p.highwater --level-datum MLLW --level-unit ft --allowance Waves=1.2');
  const { app, page, menu, look } = await launch({ project: 'p.highwater' });
  await page.getByRole('button', { name: /^Shelf/ }).click();
  await page.getByRole('button', { name: 'Levels' }).click();
  const total = page.getByRole('row', { name: /^Total above/ });
  await expect(total).toHaveText(`Total above MSL${levels.total.toFixed(2)}`);
  await expect(page.getByRole('region', { name: 'Total level' })).toContainText(/St. Petersburg.*km away/);

  await page.getByLabel('Datum', { exact: true }).selectOption('MLLW');
  await page.getByRole('button', { name: 'Add an allowance' }).click();
  await expect(page.getByLabel('Height 1 (m)')).toHaveValue('');
  await page.getByLabel('Height 1 (m)').fill('-1');
  await expect(page.getByRole('alert')).toHaveText('Type a height from 0 to 20.0 m.');
  await page.getByLabel('Height 1 (m)').fill('1.2');
  await expect(page.getByRole('row', { name: /^Waves/ })).toHaveText('Waves1.20');
  await look('levels');

  await page.getByRole('button', { name: 'Settings' }).click();
  await page.getByRole('radio', { name: 'Feet' }).check();
  await menu('levels');
  await expect(total).toHaveText(`Total above MLLW${onMllw.total.toFixed(2)}`);
  await app.close();
  expect(highwater('levels --project p.highwater')).toMatchObject({ datum: 'MLLW', totalM: onMllw.totalM });
});

test('sensitivity and return levels are worked out, flagged, and there on return', async ({
  folder,
  highwater,
  launch,
}) => {
  const { potentialHeightM } = studyAtGauge(folder, highwater);
  // Quantiles of a GEV with a heavy tail, which no bound suits.
  const levelAt = (rank) => 0.6 + (0.08 / 0.6) * ((-Math.log((rank + 0.5) / 60)) ** -0.6 - 1);
  writeFileSync(
    join(folder, 'gauge.csv'),
    `year,level\n${Array.from({ length: 60 }, (_, year) => `${1950 + year},${Math.round(1000 * levelAt((year * 7) % 60))}`).join('\n')}`,
  );
  const { free } = highwater('extremes gauge.csv --unit mm');
  const { page, menu, look, answerDialogs } = await launch({ project: 'p.highwater' });
  await page.getByRole('button', { name: /^Shelf/ }).click();
  await page.getByRole('button', { name: 'Levels' }).click();

  await page.getByRole('radio', { name: 'Sensitivity' }).check();
  await page.getByRole('button', { name: 'Work out the sensitivity' }).click();
  const lessDrag = page.getByRole('row', { name: /^Wind drag/ }).getByRole('cell');
  await expect(lessDrag).toHaveText(['0.8', /m$/, /^−/]);
  const [, heightM, changeM] = (await lessDrag.allTextContents()).map((text) =>
    Number.parseFloat(text.replace('−', '-')),
  );
  expect(Math.abs(heightM - changeM - potentialHeightM)).toBeLessThan(0.011);
  await look('levels-sensitivity');

  await page.getByRole('radio', { name: 'Return levels' }).check();
  await answerDialogs(join(folder, 'gauge.csv'));
  await page.getByRole('button', { name: 'Record', exact: true }).click();
  const fit = page.getByRole('button', { name: 'Fit return levels' });
  await expect(fit).toBeDisabled();
  await page.getByLabel('Its unit').selectOption('m');
  await fit.click();
  await expect(page.getByRole('alert')).toContainText('gauge.csv');
  await page.getByLabel('Its unit').selectOption('mm');
  await page.getByRole('checkbox').check();
  await expect(fit).toBeDisabled();
  await page.getByLabel('Its datum').selectOption('MSL');
  await fit.click();
  await expect(page.getByRole('alert')).toContainText('Do not design to the bounded fit');

  await page.getByRole('button', { name: 'Settings' }).click();
  await menu('levels');
  await page.getByRole('radio', { name: 'Return levels' }).check();
  const table = page.getByRole('region', { name: 'Return levels (m above MSL)' });
  await expect(table.getByRole('columnheader')).toHaveText(['Period', 'Free fit', 'Bounded fit (rejected)']);
  const { levelM, lowerM, upperM } = free.levels.find(({ periodYears }) => periodYears === 100);
  await expect(
    table
      .getByRole('row', { name: /^100 years/ })
      .getByRole('cell')
      .first(),
  ).toHaveText(`${levelM.toFixed(2)} ${lowerM.toFixed(2)} to ${upperM.toFixed(2)}`);
  await page.getByRole('alert').evaluate((flag) => flag.scrollIntoView());
  await look('levels-returns');
});
