import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished, test } from 'vitest';
import { hasData, NO_DATA } from './data.ts';

export const CLI = join(import.meta.dirname, '..', '..', 'out', 'cli.js');

export function testWithData(name, body) {
  test(name, ({ skip }) => (hasData ? body() : skip(NO_DATA)));
}

/** A folder that lasts for one test. `put` writes a file in it and returns its path. */
export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), 'highwater é '));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const path = (name) => join(folder, name);
  const put = (name, content) => {
    writeFileSync(path(name), content);
    return path(name);
  };
  return { folder, path, put };
}

export function highwater(cwd, args, env = {}) {
  return new Promise((resolve) => {
    execFile(process.execPath, [CLI, ...args], { cwd, env: { ...process.env, ...env } }, (error, stdout, stderr) => {
      resolve({ status: error?.code ?? 0, stdout, stderr, json: () => JSON.parse(stdout) });
    });
  });
}
