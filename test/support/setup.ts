import { join } from 'node:path';
import * as fc from 'fast-check';

// No test may pick up this machine's own ADCIRC or cluster.
process.env.HIGHWATER_SETTINGS = join(import.meta.dirname, 'no-settings.json');

fc.configureGlobal({ seed: 2027, numRuns: 100 });
