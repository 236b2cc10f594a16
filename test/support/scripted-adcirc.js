/**
 * Stands in for `adcirc`, to test how runs are launched and judged. It plays back what real ADCIRC wrote for the
 * doctor's bay, spoilt in the way that the file `behaviour` beside it names.
 */
import { spawn } from 'node:child_process';
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const [folder, flag] = process.argv.slice(2);
const behaviour = readFileSync(join(folder, 'behaviour'), 'utf8');
const sample = (name) =>
  readFileSync(join(import.meta.dirname, '..', 'surge', 'adcirc', 'samples', 'ascii', name), 'utf8');
const values = (text, change) =>
  text.replace(
    /^( +\d+)((?: +\S+E[-+]\d+)+) *$/gm,
    (_, id, rest) => `${id} ${rest.trim().split(/ +/).map(change).join(' ')}`,
  );

const SPOILT = {
  'cut-off peaks': { 'maxele.63': (text) => text.slice(0, 3000) },
  'stops early': { 'fort.61': (text) => `${text.split('\n').slice(0, 42).join('\n')}\n` },
  'not a number': { 'maxele.63': (text) => text.replace(/^( +7) .*$/m, '$1 NaN') },
  calm: { 'fort.71': (text) => values(text, () => 10.33) },
  'reversed wind': { 'fort.72': (text) => values(text, (value) => -value) },
};

if (flag === '-v') console.log('v56.0.0');
else {
  console.log(' TIME STEP =     720  50.00% COMPLETE     ITERATIONS =    9     TIME =  0.10800000E+05');
  if (behaviour === 'crash') {
    console.log('Program received signal SIGSEGV');
    process.exit(139);
  } else if (behaviour === 'hang') {
    const child = spawn('sleep', ['600'], { stdio: 'ignore' });
    appendFileSync(join(folder, 'pids'), `${process.pid} ${child.pid} `);
  } else {
    if (behaviour === 'blow-up') console.log(' ** ERROR: Elevation.gt.ErrorElev, ADCIRC stopping. **');
    for (const name of ['maxele.63', 'fort.61', 'fort.71', 'fort.72'])
      writeFileSync(name, (SPOILT[behaviour]?.[name] ?? String)(sample(name)));
  }
}
