/** A report's title, author and notes, as the project keeps them. */
import { type Cover, coverSchema, type Subject } from '../schema/report.ts';
import type { Project } from '../store/project.ts';
import { membersOf } from '../study/campaign-result.ts';

const KIND = 'report-cover';

/** A deleted study's id may be given out again, but not its time. */
function keyOf(project: Project, { kind, id }: Subject): string {
  const first = kind === 'study' ? project.study(id) : membersOf(project, project.campaign(id).id).at(0);
  return `${kind} ${id} ${first?.created}`;
}

export function coverOf(project: Project, subject: Subject): Cover {
  const key = keyOf(project, subject);
  return coverSchema.parse(project.items(KIND).find(({ name }) => name === key)?.about ?? {});
}

export function keepCover(project: Project, subject: Subject, cover: Cover): void {
  project.keepItem(KIND, keyOf(project, subject), cover);
}
