import type { ReactElement } from 'react';
import type { StudyView } from '../../core/api/contract.ts';
import { ExportsPart } from './ExportsPart.tsx';

export default function ReportScreen({ view }: { view: StudyView }): ReactElement {
  return (
    <div className="page">
      <ExportsPart view={view} />
    </div>
  );
}
