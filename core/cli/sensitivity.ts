/** The command `sensitivity`. */

import { tornado } from '../figures/sensitivity.ts';
import { writeWhole } from '../io/files.ts';
import { svgOf } from '../report/svg.ts';
import type { Sensitivity } from '../schema/sensitivity.ts';
import { signed } from '../schema/words.ts';
import { sensitivityOf } from '../study/sensitivity.ts';
import { type StoredOptions, withStoredStudy } from './projects.ts';
import { bullets, type CommonOptions, columns, print, withProgress } from './terminal.ts';

function cells({ value, heightM, changeM }: Sensitivity['rows'][number]['low']): string[] {
  return [String(value), heightM?.toFixed(2) ?? 'no height', changeM === null ? '' : signed(changeM)];
}

export function sensitivity(options: CommonOptions & StoredOptions & { plot?: string }): Promise<void> {
  return withStoredStudy(options, async (project, { id, study, setting }) => {
    project.claim();
    const found = await withProgress((show, signal) =>
      sensitivityOf(project, id, {
        threads: options.threads,
        signal,
        onProgress: (done, all) => show(done, all, 'cases'),
      }),
    );
    if (options.plot) writeWhole(options.plot, svgOf(tornado(found)));
    print(options, { ...found, screeningEstimate: setting.mesh.generated }, () => [
      `${study.name}: potential height ${found.heightM.toFixed(2)} m above still water${setting.mesh.generated ? ' (screening estimate)' : ''}`,
      ...columns([
        ['Factor', 'Usual', 'Low', 'Height m', 'Change m', 'High', 'Height m', 'Change m'],
        ...found.rows.map(({ label, usual, low, high }) => [label, String(usual), ...cells(low), ...cells(high)]),
      ]),
      ...bullets(found.notes),
    ]);
  });
}
