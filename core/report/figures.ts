/** A study's figures, each as a file of its own. */
import type { Project } from '../store/project.ts';
import type { ReportOptions } from './context.ts';
import { blocksOf } from './document.ts';
import { studyContents } from './study-report.ts';
import { withFootnote } from './svg.ts';

export interface StudyFigure {
  /** Fit for a file's name, and different for each. */
  name: string;
  title: string;
  svg: string;
}

/** Those of its report. Each carries its caption, and the study's solver and mesh. It refuses an unfinished study. */
export async function studyFigures(project: Project, id: number, options: ReportOptions = {}): Promise<StudyFigure[]> {
  const contents = await studyContents(project, id, options);
  return blocksOf(contents)
    .filter((block) => block.kind === 'figure')
    .map(({ name, title, caption, svg }) => ({
      name,
      title,
      svg: withFootnote(svg, `${title}. ${caption} Study: ${contents.name}, ${contents.basis}.`),
    }));
}
