import type { ReactElement } from 'react';
import type { StudyView } from '../../core/api/contract.ts';

export function ExportsPart(_: { view: StudyView }): ReactElement {
  return <div />;
}
