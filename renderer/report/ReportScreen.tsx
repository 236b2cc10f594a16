import type { ReactElement } from 'react';
import type { StudyView } from '../../core/api/contract.ts';
import { ExportsPart } from './ExportsPart.tsx';
import { ReportPart } from './ReportPart.tsx';
import './report.css';

export default function ReportScreen({ view }: { view: StudyView }): ReactElement {
  return (
    <div className="page">
      <div className="cards">
        <ReportPart key={view.id} view={view} />
        <ExportsPart view={view} />
      </div>
    </div>
  );
}
