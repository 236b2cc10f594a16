/** What a study's report holds. */
import type { Project } from '../store/project.ts';
import { campaignResult } from '../study/campaign-result.ts';
import { reopenStudy } from '../study/runner.ts';
import { type ReportOptions, reported } from './context.ts';
import type { Contents } from './cover.ts';
import { facts, heading, list, paragraph, present, section } from './document.ts';
import { analysisSections } from './sections/analyses.ts';
import { assumptionsOf } from './sections/assumptions.ts';
import { COMMAND_NOTE, commandOf } from './sections/command.ts';
import { comparedBlocks } from './sections/compared.ts';
import { credits, fileRows, inputRows, physicsRow, versionRows } from './sections/provenance.ts';
import { runsSection } from './sections/runs.ts';
import { coastSection, searchSection, solversSection } from './sections/search.ts';
import { summaryOf } from './sections/summary.ts';
import { hydrographFigure, peakMap, siteMap, snapshotMap, trackMap, worstOf } from './sections/worst-storm.ts';

export async function studyContents(project: Project, id: number, options: ReportOptions = {}): Promise<Contents> {
  const it = reported(project, id, options.unit);
  const { study, member, lengths, basis } = it;
  const prepared = options.prepared ?? reopenStudy(project, id);
  const worst = worstOf(it, prepared.problem.mesh);

  // The first map gives way to a longer table of levels.
  const mapHeight = it.study.water.allowances.length > 0 ? 295 : 340;
  const rest = async () => {
    // Lets the replay start.
    await new Promise(setImmediate);
    const campaign = member && campaignResult(project, member.campaign);
    return {
      summary: summaryOf(it, worst ? trackMap(worst, { height: mapHeight }) : siteMap(it)),
      ofWorst: worst ? [peakMap(worst), hydrographFigure(worst)] : [],
      later: present(
        searchSection(it),
        coastSection(it),
        campaign && section('Compared within its campaign', ...comparedBlocks(campaign, lengths, id)),
        solversSection(it),
        ...analysisSections(it),
        section('Assumptions and limits', list(assumptionsOf(it))),
        section(
          'Provenance',
          heading('The command that repeats this study'),
          commandOf(it),
          paragraph(COMMAND_NOTE),
          heading('Inputs'),
          facts(...inputRows(study), physicsRow(study, prepared.problem.physics)),
          heading('Files and versions'),
          facts(...fileRows(it), ...versionRows([it], `study ${id}`)),
          heading('Data'),
          credits([it]),
        ),
        runsSection(it),
      ),
    };
  };
  const [snapshot, { summary, ofWorst, later }] = await Promise.all([
    worst && snapshotMap(worst, prepared, options),
    rest(),
  ]);
  return {
    name: study.name,
    basis,
    summary,
    sections: present(snapshot && section('The worst storm', snapshot, ...ofWorst), ...later),
  };
}
