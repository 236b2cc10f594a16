import { resolve } from 'node:path';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

const here = (path: string): string => resolve(import.meta.dirname, path);

/** These load files of their own. Everything else is bundled, which makes the command line start much sooner. */
const external = [
  '@myriaddreamin/typst-ts-node-compiler',
  '@neaps/tide-database',
  'electron',
  'better-sqlite3',
  'h5wasm',
  'geotiff',
  'write-file-atomic',
];

export default defineConfig({
  root: here('renderer'),
  base: './',
  plugins: [react()],
  builder: {
    async buildApp(builder) {
      for (const name of ['node', 'preload', 'client']) await builder.build(builder.environments[name]);
    },
  },
  environments: {
    node: {
      consumer: 'server',
      resolve: { noExternal: true, external },
      build: {
        outDir: here('out'),
        emptyOutDir: true,
        rolldownOptions: {
          input: {
            cli: here('core/cli/main.ts'),
            main: here('electron/main.ts'),
            'core-process': here('electron/core-process.ts'),
            'forest-worker': here('core/winds/forest-worker.ts'),
          },
        },
      },
    },
    // A sandboxed preload script must be CommonJS.
    preload: {
      consumer: 'server',
      resolve: { external },
      build: {
        outDir: here('out'),
        emptyOutDir: false,
        rolldownOptions: {
          input: here('electron/preload.ts'),
          output: { format: 'cjs', entryFileNames: 'preload.cjs' },
        },
      },
    },
    client: { build: { outDir: here('out/renderer'), emptyOutDir: true, chunkSizeWarningLimit: 3000 } },
  },
});
