import { useEffect, useRef, useState } from 'react';
import type { StudyView } from '../../core/api/contract.ts';

/** Follows a value that changes often, at most once in each interval. */
export function useThrottled<Value>(value: Value, intervalMs: number): Value {
  const [shown, setShown] = useState(value);
  const lastMs = useRef(0);
  useEffect(() => {
    const show = (): void => {
      lastMs.current = performance.now();
      setShown(value);
    };
    const timer = setTimeout(show, lastMs.current + intervalMs - performance.now());
    return () => clearTimeout(timer);
  }, [value, intervalMs]);
  return shown;
}

/** Changes when the surrogate has more to learn from. Fitting it holds up the search, so that is not often. */
export function useRevision({ runs }: StudyView): number {
  return useThrottled(runs.filter(({ state }) => state === 'complete' || state === 'dry').length, 3000);
}
