import type { ReactElement } from 'react';
import { describeAdcirc } from '../../core/schema/results.ts';
import { checkAdcirc, useAppState } from '../state.ts';

export function AdcircCheck(): ReactElement {
  const check = useAppState((state) => state.adcirc);
  return (
    <section className="adcirc" aria-label="ADCIRC">
      <button type="button" disabled={check === 'checking'} onClick={checkAdcirc}>
        {check === 'checking' ? 'Checking ADCIRC…' : 'Check ADCIRC'}
      </button>
      {typeof check === 'object' && (
        <p className={check.passed ? 'quiet' : 'failure'}>
          {describeAdcirc(check)} {check.verdict}
        </p>
      )}
    </section>
  );
}
