import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    testTimeout: 240_000,
    hookTimeout: 240_000,
    unstubEnvs: true,
    setupFiles: 'test/support/setup.ts',
  },
});
