import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    // By default a core is left free, which on two of them leaves one file at a time.
    maxWorkers: '100%',
    testTimeout: 240_000,
    hookTimeout: 240_000,
    unstubEnvs: true,
    setupFiles: 'test/support/setup.ts',
  },
});
