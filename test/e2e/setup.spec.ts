import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { dataPath, hasData, NO_DATA } from '../support/data.ts';
import { expect, test } from './app.ts';

async function openSetup(launch) {
  const window = await launch();
  const { page } = window;
  await page.getByRole('button', { name: 'New study' }).click();
  return {
    ...window,
    field: (label) => page.getByLabel(label, { exact: true }),
    step: (name) => page.getByRole('navigation', { name: 'Steps' }).getByRole('button', { name }).click(),
    start: page.getByRole('button', { name: /^Start/ }),
    outlook: page.getByRole('status', { name: 'Expected run time' }),
    studies: page.getByRole('navigation', { name: 'Project' }),
  };
}

/** Only a file that came through an input has a path. */
async function drop(page, paths) {
  const input = await page.evaluateHandle(() =>
    document.body.appendChild(Object.assign(document.createElement('input'), { type: 'file', multiple: true })),
  );
  await input.setInputFiles(paths);
  await input.evaluate((element) => {
    const dataTransfer = new DataTransfer();
    for (const file of element.files) dataTransfer.items.add(file);
    window.dispatchEvent(new DragEvent('drop', { dataTransfer }));
    element.remove();
  });
}

test('a click on a coast gives a sound study, and a typed site runs to a height', async ({ launch }) => {
  const { page, field, step, start, outlook, studies, look } = await openSetup(launch);
  await expect(start).toBeDisabled();
  await expect(page.getByText('Click a coast to place the site')).toBeVisible();
  await look('setup-empty');

  // The map opens on 82°W, 27°N, a few pixels east of Florida's Gulf coast.
  await page.locator('.map canvas').click();
  const sea = field('Sea temperature in the warmest month (°C)');
  await expect(sea).toBeFocused();
  await expect(sea).toHaveValue('');
  await expect(outlook).toContainText('Next, give the sea temperature');
  await expect(start).toBeDisabled();
  await expect(page.getByRole('alert')).toHaveCount(0);
  await page.keyboard.type('30');
  await expect(outlook).toContainText(/About \d+.*192 to 320 runs/);
  expect(Number(await field('Longitude (°E)').inputValue())).toBeCloseTo(-82, 0);
  expect(Number(await field('Latitude (°N)').inputValue())).toBeCloseTo(27, 0);
  await expect(start).toBeEnabled();
  await expect(page.getByRole('region', { name: 'The study' })).toContainText('screening estimate');
  await look('setup-site');

  await step('Mesh');
  await field('Radius (km)').fill('400');
  await field('Element scale').fill('3');
  await step('Site');
  await field('Longitude (°E)').fill('-82.46');
  await field('Latitude (°N)').fill('27.94');
  await field('Name').fill('Tampa');
  await step('Water');
  await expect(field('Tide, above mean sea level')).toContainText(/Mean higher high water: 0\.\d\d m/);
  await expect(field('Tide, above mean sea level')).toHaveAccessibleDescription(/^From .*\d km away/);
  await look('setup-water');
  await step('Storm');
  await expect(page.getByRole('region', { name: 'Storm profile' })).toContainText('101 m/s');
  await look('setup-storm');
  for (const [kind, label] of Object.entries({ cle15: 'Strongest wind (m/s)', holland: 'Holland B, fixed at' })) {
    await field('The storm comes from').selectOption(kind);
    await expect(field(label)).toHaveValue('');
    await expect(outlook).toContainText('Next, fill in the rest under Storm');
    await expect(start).toBeDisabled();
    await expect(page.getByRole('alert')).toHaveCount(0);
  }
  await field('The storm comes from').selectOption('sea');
  await step('Search');
  await field('Runs').fill('8');
  await expect(outlook).toContainText('8 runs and');
  await start.click();
  const result = studies.getByRole('button', { name: /^Tampa.* m surge, screening/ });
  const heightM = Number(/([\d.]+) m surge/.exec(await result.innerText())[1]);
  expect(heightM).toBeGreaterThan(2);
  expect(heightM).toBeLessThan(25);
});

test('the published mesh is imported and checked', async ({ launch }) => {
  test.skip(!hasData, NO_DATA);
  const { page, field, step, start, answerDialogs, look } = await openSetup(launch);
  await step('Mesh');
  await field('Import a fort.14').check();
  await answerDialogs(dataPath('paper', 'fort.14'));
  await field('Mesh (fort.14)').click();
  const checks = page.getByRole('region', { name: 'Mesh checks' });
  await expect(checks).toContainText('31,435 nodes, 58,369 elements');
  await expect(checks).toContainText('open sea: 1');
  await expect(start).toBeDisabled();
  await look('setup-mesh');

  await drop(
    page,
    ['fort.13', 'fort.14', 'fort.15'].map((name) => dataPath('paper', name)),
  );
  await expect(field('Deck (fort.15)')).toHaveText('fort.15');
  await expect(field('Attributes (fort.13)')).toHaveText('fort.13');
  await step('Site');
  await field('Longitude (°E)').fill('-94.8177');
  await field('Latitude (°N)').fill('29.2741');
  await field('Sea temperature in the warmest month (°C)').fill('30');
  await expect(page.getByRole('region', { name: 'The study' })).toContainText('fort.14 (31,435 nodes)');
  await expect(start).toBeEnabled();

  // The temperature of one coast does not follow a click to another.
  await field('Longitude (°E)').fill('-60');
  await page.locator('.map canvas').click();
  await expect(field('Sea temperature in the warmest month (°C)')).toHaveValue('');
});

test('faults show at their fields, typing is kept, and seeds start a campaign', async ({ launch, folder }) => {
  const { page, field, step, start, outlook, studies, answerDialogs, look, menu } = await openSetup(launch);
  await answerDialogs(join(folder, 'study.json'));
  await page.getByRole('button', { name: 'Open a study file' }).click();
  await expect(field('Name')).toHaveValue('Shelf');
  await expect(page.getByText('No tide station is near')).toBeVisible();
  await field('Latitude (°N)').fill('95');
  await expect(field('Latitude (°N)')).toHaveAccessibleDescription('Must be a number from -90 to 90.');
  await expect(start).toBeDisabled();
  await field('Latitude (°N)').fill('27');
  await expect(page.getByRole('alert')).toContainText(/too far from the water.*Furthest move/);
  await field('Latitude (°N)').fill('25');

  await step('Mesh');
  const lines = readFileSync(join(folder, 'fort.14'), 'utf8').split('\n');
  writeFileSync(join(folder, 'bad.14'), lines.with(4, '3 -60 north 5').join('\n'));
  await answerDialogs(join(folder, 'bad.14'));
  await field('Mesh (fort.14)').click();
  await expect(field('Mesh (fort.14)')).toHaveAccessibleDescription(/bad\.14, line 5: /);
  await expect(start).toBeDisabled();
  await look('setup-bad-file');
  await answerDialogs(join(folder, 'fort.14'));
  await field('Mesh (fort.14)').click();

  await step('Tracks');
  await expect(start).toBeEnabled();
  await expect(field('Forward speed (m/s), greatest')).toHaveAttribute('placeholder', '15');
  await field('Forward speed (m/s), least').fill('20');
  await expect(field('Forward speed (m/s), least')).toHaveAccessibleDescription('Must give its least value first.');
  await field('Forward speed (m/s), least').fill('4');
  await expect(start).toBeEnabled();
  await look('setup-tracks');

  await step('Search');
  await field('Runs').fill('6');
  await field('Number of seeds').fill('2');
  await menu('home');
  await expect(start).toBeHidden();
  await menu('new-study');
  await expect(field('Name')).toHaveValue('');
  await page.getByRole('button', { name: 'Back to the last draft' }).click();
  await expect(field('Runs')).toHaveValue('6');
  await expect(outlook).toContainText('12 runs and');
  await page.getByText('More: acquisition').click();
  await look('setup-search');
  await page.getByRole('button', { name: 'Start 2 studies' }).click();
  await expect(studies.getByRole('button', { name: 'Shelf Campaign', exact: true })).toBeVisible();
});
