import { Stethoscope } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { describeAdcirc } from '../../core/schema/adcirc-check.ts';
import { core } from '../app/core.ts';
import { useAnswer } from '../app/hooks.ts';
import { Awaited, Card, Facts, Notice, Waiting } from '../ui/Parts.tsx';

/** `revision` counts changes to the settings. A verdict holds only for those that it was reached with. */
export function AdcircCheck({ revision }: { revision: number }): ReactElement {
  const [asked, setAsked] = useState<{ revision: number }>();
  const answer = useAnswer(() => asked && core.checkAdcirc(), [asked]);
  const isChecking = asked !== undefined && answer.isLoading;
  return (
    <Card
      title="Check"
      actions={
        <button type="button" className="primary" disabled={isChecking} onClick={() => setAsked({ revision })}>
          <Stethoscope /> Check ADCIRC
        </button>
      }
    >
      <p className="quiet">
        Blows a storm along a small bay with your ADCIRC, and sets the rise beside the built-in solver's.
      </p>
      <div className="stack" aria-live="polite">
        {isChecking && <Waiting>Running ADCIRC on the bay…</Waiting>}
        {!isChecking && asked && asked.revision !== revision && (
          <Notice>The settings have changed since the last check.</Notice>
        )}
        {!isChecking && asked?.revision === revision && (
          <Awaited answer={answer} waiting="">
            {(check) => (
              <>
                <Notice tone={check.passed ? 'good' : 'bad'}>
                  <strong>{check.passed ? 'ADCIRC works.' : 'The check failed.'}</strong> {check.verdict}
                </Notice>
                <p>{describeAdcirc(check)}</p>
                <Facts
                  rows={Object.fromEntries(
                    Object.entries(check.programs).map(([name, path]) => [
                      name,
                      path ?? (
                        <span key={name} className="quiet">
                          not found
                        </span>
                      ),
                    ]),
                  )}
                />
                {check.log && (
                  <textarea className="log" readOnly rows={6} aria-label="The end of ADCIRC's log" value={check.log} />
                )}
              </>
            )}
          </Awaited>
        )}
      </div>
    </Card>
  );
}
