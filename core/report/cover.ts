/** Sets the user's title, author and notes around a report's contents. */
import { type Cover, usualTitle } from '../schema/report.ts';
import { facts, finished, paragraph, present, type ReportDocument, section } from './document.ts';
import { signatures } from './sections/summary.ts';
import { dateOf } from './words.ts';

export type Contents = Pick<ReportDocument, 'basis' | 'summary' | 'sections'> & { name: string };

/** Short notes go on page one, and longer ones straight after it. */
export function covered({ name, basis, summary, sections }: Contents, cover: Cover): ReportDocument {
  const { title, author, notes } = cover;
  const isShort = notes.length <= 300 && notes.split('\n').length <= 3;
  return finished({
    title: title || usualTitle(name),
    author,
    byline: present(title && name, dateOf(new Date())).join(' · '),
    basis,
    summary: present(...summary, notes && isShort && facts(['Notes', notes]), signatures(cover)),
    sections: present(!isShort && section('Notes', ...notes.split(/[\r\n]+/).map(paragraph)), ...sections),
  });
}
