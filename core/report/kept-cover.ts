/** A report's title, author and notes, as the project keeps them. */
import { isDeepStrictEqual } from 'node:util';
import { type Cover, coverSchema, type Subject } from '../schema/report.ts';
import { COVER, type Project } from '../store/project.ts';
import { membersOf } from '../study/campaign-result.ts';

/** A deleted study's id may be given out again, but not its time. */
function keyOf(project: Project, { kind, id }: Subject): string {
  const first = kind === 'study' ? project.study(id) : membersOf(project, project.campaign(id).id).at(0);
  return `${kind} ${id} ${first?.created}`;
}

export function coverOf(project: Project, subject: Subject): Cover {
  const key = keyOf(project, subject);
  return coverSchema.parse(project.items(COVER).find(({ name }) => name === key)?.about ?? {});
}

/** The same cover again is no change, so a read-only project can be reported. */
export function keepCover(project: Project, subject: Subject, cover: Cover): void {
  if (!isDeepStrictEqual(cover, coverOf(project, subject))) project.keepItem(COVER, keyOf(project, subject), cover);
}
