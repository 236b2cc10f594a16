/** The ways in which the system hands the app a project. */
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Project } from '../../core/store/project.ts';
import { expect, test } from './app.ts';

test('a project opens from a second launch or from macOS, and one that is missing is named', async ({
  folder,
  launch,
}) => {
  const [second, third] = ['Côte 2', 'Third'].map((name) => join(folder, `${name}.highwater`));
  for (const path of [second, third]) new Project(path, { create: true }).close();
  const { app, page } = await launch({ project: 'gone.highwater' });
  await expect(page.getByRole('alert')).toContainText('gone.highwater');

  const [electron, ...switches] = JSON.parse(process.env.HIGHWATER_ELECTRON);
  execFileSync(electron, [...switches, `--user-data-dir=${folder}`, '.', pathToFileURL(second).href], {
    stdio: 'ignore',
  });
  await expect(page.getByText('Saved in')).toContainText(second);

  await app.evaluate(({ app }, path) => app.emit('open-file', { preventDefault() {} }, path), third);
  await expect(page.getByText('Saved in')).toContainText(third);
});
