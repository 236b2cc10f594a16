import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fromFile } from 'geotiff';
import { expect, test } from './app.ts';

/** Electron and Node deflate differently, so the files' bytes differ. */
async function cellsOf(path) {
  const tiff = await fromFile(path);
  const [cells] = await tiff.readRasters();
  await tiff.close();
  return Buffer.from(cells.buffer);
}

test('the window exports what the command does, says why it cannot, and exports all', async ({
  folder,
  highwater,
  launch,
}) => {
  highwater('run study.json --runs 8 --project p.highwater');
  highwater('export peak --envelope --quantity level --project p.highwater --out command.tif');
  const { page, menu, look, answerDialogs } = await launch({ project: 'p.highwater' });
  await page.getByRole('button', { name: /^Shelf/ }).click();
  await menu('report');
  const card = page.getByRole('region', { name: 'Exports' });
  await card.getByLabel('Maps of').selectOption('envelope');
  await card.getByLabel('Heights on maps').selectOption('level');
  await answerDialogs(join(folder, 'window.tif'));
  await card.getByRole('button', { name: 'Peak map as GeoTIFF' }).press('Enter');
  await expect(card).toContainText('Peak water level in m above MSL; the envelope');
  expect((await cellsOf(join(folder, 'window.tif'))).equals(await cellsOf(join(folder, 'command.tif')))).toBe(true);
  await look('exports');

  await answerDialogs(join(folder, 'fort.14'));
  await card.getByRole('button', { name: 'Mesh as fort.14' }).click();
  await expect(card.getByRole('alert')).toContainText("it is one of the project's inputs");

  await answerDialogs(join(folder, 'all'));
  await card.getByRole('button', { name: 'Export all' }).click();
  await expect(card).toContainText(/Wrote \d+ files/, { timeout: 60_000 });
  await expect(card).toContainText(`Wrote ${readdirSync(join(folder, 'all')).length} files`);
  expect(existsSync(join(folder, 'all', 'shelf-figures-hydrograph.png'))).toBe(true);
});
