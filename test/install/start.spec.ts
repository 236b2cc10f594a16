import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { expectPdf, ROOT, run, test } from './support.ts';

test("with no display, npm start ends by naming its report, and spares the user's files", ({ folder }) => {
  test.skip(process.platform !== 'linux', 'Only Linux can be without a display.');
  const [mine, report] = ['new-orleans-report.pdf', 'new-orleans-report-2.pdf'].map((name) => join(folder, name));
  writeFileSync(mine, 'Mine');
  const { stdout } = run(folder, ['npm', `--prefix=${ROOT}`, 'start'], { DISPLAY: '', WAYLAND_DISPLAY: '' });
  expect(stdout.trim().split('\n').at(-1)).toBe(`The report is in ${report}`);
  expectPdf(report);
  expect(readFileSync(mine, 'utf8')).toBe('Mine');
});
