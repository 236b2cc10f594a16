import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test as base, expect } from '@playwright/test';

export const ROOT = join(import.meta.dirname, '..', '..');

/** Without what `npm run` hands down, as in a user's own shell. */
export const USER_ENV = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(npm_|INIT_CWD)/.test(name)),
);

export function run(cwd, [program, ...args], env = {}) {
  const result = spawnSync(program, args, { cwd, env: { ...USER_ENV, ...env }, encoding: 'utf8' });
  expect(result.status, `${program} ${args.join(' ')}\n${result.error ?? result.stdout + result.stderr}`).toBe(0);
  return result;
}

export function expectPdf(path) {
  const text = readFileSync(path, 'latin1');
  expect(text).toMatch(/^%PDF-/);
  expect(text).toContain('/FontFile');
}

/** `folder` is empty, outside the repository, and has a space in its name. */
export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  folder: async ({}, use) => {
    const folder = mkdtempSync(join(tmpdir(), 'highwater install '));
    await use(folder);
    rmSync(folder, { recursive: true, force: true });
  },
});
