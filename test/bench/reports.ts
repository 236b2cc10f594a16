import { statSync } from 'node:fs';
import { dataPath, hasData } from '../support/data.ts';
import { table, timed } from './measure.ts';

const SUBJECTS = {
  'New Orleans': ['run', 'new-orleans'],
  '2,000 runs': ['run', 'new-orleans', '--strategy', 'lhs', '--runs', 2000],
  "The paper's campaign": ['campaign'],
  ...(hasData && {
    "The paper's mesh": ['run', 'new-orleans', '--mesh', dataPath('paper', 'fort.14'), '--runs', 16, '--no-sweeps'],
  }),
};

/** `highwater report` on a stored project, from start-up to exit. */
export function reports() {
  const row = table('Report', 'Format', 'Wall s', 'CPU s', 'File MB');
  for (const [at, [name, command]] of Object.entries(SUBJECTS).entries()) {
    const project = ['--project', `reported-${at}.highwater`];
    timed([...command, ...project]);
    for (const format of ['pdf', 'html']) {
      const { result, wallS, cpuS } = timed(['report', ...project, '--out', `report.${format}`]);
      row(name, format, wallS.toFixed(1), cpuS.toFixed(1), (statSync(result.report).size / 1e6).toFixed(2));
    }
  }
}
