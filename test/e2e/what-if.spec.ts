import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { shelfStudy } from '../support/basins.ts';
import { expect, test } from './app.ts';

test('a track is dragged, estimated and simulated', async ({ folder, highwater, launch }) => {
  // These offsets leave out the worst storms, which pass nearer.
  const tracks = { impactHour: 24, durationHours: 36, offsetDeg: [-2, -1] };
  writeFileSync(join(folder, 'far.json'), JSON.stringify(shelfStudy('fort.14', { tracks })));
  const { potentialHeightM, track } = highwater('run far.json --runs 40 --project a.highwater');
  const { page, look } = await launch({ project: 'a.highwater' });
  await page.getByRole('navigation', { name: 'Project' }).getByRole('listitem').getByRole('button').click();
  await page.getByRole('button', { name: 'What if' }).click();
  const [simulated, estimate] = ['Simulated surge', 'Surrogate’s estimate'].map((name) =>
    page.getByRole('region', { name }),
  );
  const field = (name) => page.getByRole('textbox', { name });
  const values = () => Promise.all(['Bearing', 'Offset', 'Speed'].map((name) => field(name).inputValue()));
  const byCommandLine = async () => {
    writeFileSync(join(folder, 'one.csv'), `bearing_deg,offset_deg,speed_mps\n${await values()}\n`);
    return highwater('simulate far.json --tracks one.csv').runs[0].peakM;
  };
  const hold = async (input, right, down) => {
    const { x, y } = await page.getByTitle(`Drag to change the ${input}`).boundingBox();
    await page.mouse.move(x + 13, y + 13);
    await page.mouse.down();
    await page.mouse.move(x + 13 + right, y + 13 + down, { steps: 2 });
  };

  await expect(simulated).toContainText(`The same as the potential height, ${potentialHeightM.toFixed(2)} m`);
  await expect(simulated).toContainText('By the built-in solver');
  await expect(estimate).toContainText('90% range');
  const estimatedM = async () => Number(/about ([\d.]+)/.exec(await estimate.textContent())[1]);
  expect(Math.abs((await estimatedM()) - potentialHeightM)).toBeLessThan(0.2);

  await hold('offset', -60, 0);
  await expect(simulated).toHaveText('Simulated surgeLet go to simulate this track.');
  await expect.poll(estimatedM).toBeLessThan(potentialHeightM - 0.2);
  await page.mouse.up();
  expect(Number((await values())[1])).toBeCloseTo(track.offsetDeg - (60 * 360) / 512 / 2 ** 6.1 / 1.1, 1);
  await expect(simulated).toContainText('below the potential height');
  const levelM = await byCommandLine();
  await expect(simulated).toContainText(`peaking at ${levelM.toFixed(2)} m above MSL`);

  await field('Bearing').fill('0');
  await field('Speed').fill('6');
  await hold('speed', 0, -27);
  await page.mouse.up();
  await expect(field('Speed')).toHaveValue('9');
  await hold('bearing', -110, 0);
  await page.mouse.up();
  await expect(field('Bearing')).toHaveValue('45');
  await page.getByRole('slider', { name: 'bearing' }).press('ArrowRight');
  await expect(field('Bearing')).toHaveValue('45.1');
  await field('Speed').fill('99');
  await expect(page.getByRole('alert')).toContainText('from 0 to 40');

  await page.getByRole('button', { name: 'Back to the worst' }).click();
  await field('Offset').fill('-0.6');
  await expect(estimate).toContainText('outside the searched ranges (offset -2.00° to -1.00°)');
  await expect(estimate).not.toContainText('about');
  await expect(simulated).toContainText(`above the potential height, ${potentialHeightM.toFixed(2)} m`);
  await look('what-if-above');
});
