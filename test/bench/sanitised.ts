/** Builds the addon with AddressSanitizer and UBSan, and makes the calls of test/surge/addon.test.ts. It needs Linux and g++. */
import { execFileSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { instructionSet } from '../../core/io/addon.ts';
import { installedPath } from '../../core/io/install.ts';
import { eigenHeaders } from '../../scripts/setup/eigen.js';
import { EXPORTS, floodPolder, fuzz } from '../support/addon-faults.ts';
import { folder, table } from './measure.ts';

const require = createRequire(import.meta.url);
const SIMD_FLAGS = { baseline: '', avx2: '-mavx2 -mfma', avx512: '-mavx512f -mavx512dq -mavx512vl -mfma' };
const FLAGS = [
  '-std=c++17 -O1 -g1 -w -shared -fPIC -pthread -DNAPI_VERSION=8 -DNAPI_CPP_EXCEPTIONS -DNODE_ADDON_API_CPP_EXCEPTIONS_ALL',
  '-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all',
];

export async function sanitised() {
  if (process.platform !== 'linux') return console.log('Skipped: it needs Linux.');
  const addon = join(folder, 'sanitised.node');
  const headers = [
    await eigenHeaders(),
    dirname(require.resolve('node-addon-api')),
    join(process.execPath, '../../include/node'),
  ];
  const sources = ['addon.cc', 'linalg.cc', 'solver.cc'].map((name) => installedPath('native', name));
  const flags = [...FLAGS, SIMD_FLAGS[instructionSet()]].join(' ').trim().split(' ');
  execFileSync('g++', [...flags, ...headers.map((path) => `-I${path}`), ...sources, '-o', addon], { stdio: 'inherit' });

  const runtime = execFileSync('g++', ['-print-file-name=libasan.so'], { encoding: 'utf8' }).trim();
  execFileSync(process.execPath, ['--experimental-strip-types', '--no-warnings', import.meta.filename, addon], {
    stdio: 'inherit',
    env: {
      ...process.env,
      LD_PRELOAD: runtime,
      // Node itself does not free everything on leaving.
      ASAN_OPTIONS: 'detect_leaks=0:max_allocation_size_mb=256',
    },
  });
}

if (process.argv[1] === import.meta.filename) {
  const addon = require(process.argv[2]);
  const row = table('Export', 'Refused', 'Accepted');
  for (const name of EXPORTS) row(name, ...Object.values(await fuzz(addon, name, 2000)));
  console.log(
    `\nBehind a levee: ${(await floodPolder(addon)).map((peakM) => (Number.isNaN(peakM) ? 'dry' : `${peakM.toFixed(2)} m`)).join(', ')}`,
  );
}
