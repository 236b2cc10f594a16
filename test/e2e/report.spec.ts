import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from './app.ts';

test('a report is saved in both formats, and its title is kept with the study', async ({
  folder,
  highwater,
  launch,
}) => {
  const { potentialHeightM } = highwater('run study.json --runs 8 --no-sweeps --project p.highwater');
  const { app, page, menu, look, answerDialogs } = await launch({ project: 'p.highwater' });
  await page.getByRole('button', { name: /^Shelf/ }).click();
  await menu('report');
  await page.getByLabel('Title').fill('x'.repeat(201));
  await expect(page.getByRole('button', { name: 'Save as PDF' })).toBeDisabled();
  await page.getByLabel('Title').fill('Đê biển <b>');
  await page.getByLabel('Notes').fill('For checking.');
  const save = async (format, name) => {
    await answerDialogs(join(folder, name));
    await page.getByRole('button', { name: `Save as ${format}` }).click();
  };
  await save('PDF', 'a.txt');
  await expect(page.getByRole('alert')).toContainText('must end in .pdf or .html');
  await save('HTML', 'a.html');
  await expect(page.getByText(/The report is in .*a\.html/)).toBeVisible({ timeout: 60_000 });
  await save('PDF', 'a.pdf');
  await expect(page.getByText(/The report is in .*a\.pdf/)).toBeVisible({ timeout: 60_000 });
  await look('report');
  await app.evaluate(({ shell }) => {
    shell.showItemInFolder = (path) => Object.assign(globalThis, { shownPath: path });
  });
  await page.getByRole('button', { name: 'Show in folder' }).click();
  await expect.poll(() => app.evaluate(() => globalThis.shownPath)).toBe(join(folder, 'a.pdf'));
  expect(readFileSync(join(folder, 'a.pdf'), 'latin1')).toMatch(/^%PDF-/);
  expect(readFileSync(join(folder, 'a.html'), 'utf8')).toContain(`>${potentialHeightM.toFixed(2)} m<`);

  await app.close();
  expect(readFileSync(highwater('report --project p.highwater --out b.html').report, 'utf8')).toContain(
    'Đê biển &#60;b&#62;',
  );
});
