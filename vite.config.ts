import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { Resvg } from '@resvg/resvg-js';
import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin } from 'vite';

const here = (path: string): string => resolve(import.meta.dirname, path);

/** These load files of their own. Everything else is bundled, which makes the command line start much sooner. */
const external = [
  '@myriaddreamin/typst-ts-node-compiler',
  '@neaps/tide-database',
  'electron',
  'better-sqlite3',
  'h5wasm',
  'geotiff',
];

/** The notices of the libraries that a bundle takes in. */
const license = { fileName: 'licences.md' };

/** A window's icon cannot be SVG. */
const windowIcon: Plugin = {
  name: 'window-icon',
  applyToEnvironment: ({ name }) => name === 'node',
  generateBundle() {
    const icon = new Resvg(readFileSync(here('packaging/icon.svg')), {
      fitTo: { mode: 'width', value: 256 },
      font: { loadSystemFonts: false },
    });
    this.emitFile({ type: 'asset', fileName: 'icon.png', source: icon.render().asPng() });
  },
};

export default defineConfig({
  root: here('renderer'),
  base: './',
  plugins: [react(), windowIcon],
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
        license,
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
    client: { build: { outDir: here('out/renderer'), emptyOutDir: true, license, chunkSizeWarningLimit: 3000 } },
  },
});
