import { defineConfig } from '@playwright/test';

export default defineConfig({
  testMatch: '*.spec.ts',
  outputDir: '../../test-results/install',
  workers: 1,
  // Each install compiles the addon.
  timeout: 1_200_000,
  expect: { timeout: 180_000 },
  reporter: 'list',
});
