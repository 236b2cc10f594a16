import { type ReactElement, useMemo } from 'react';
import { returnLevelPlot } from '../../core/figures/extremes.ts';
import type { ReturnLevels } from '../../core/schema/extremes.ts';
import { useLengths } from '../app/hooks.ts';
import { Chart } from '../ui/Chart.tsx';
import { fileNameOf } from '../ui/Fields.tsx';
import { Card, Facts, FigureHead, Notes, Notice } from '../ui/Parts.tsx';

/** The bounded fit leads, unless the record disagrees with its bound. */
export function Fits({ result }: { result: ReturnLevels }): ReactElement {
  const { record, confidence, free, bounded, boundFrom, flags, datum = "the record's datum" } = result;
  const lengths = useLengths();
  const chart = useMemo(() => returnLevelPlot(result, lengths, datum), [result, lengths, datum]);
  const disagrees = flags.some(({ kind }) => kind === 'bound-disagrees');
  const both = [
    ...(bounded ? [{ name: disagrees ? 'Bounded fit (rejected)' : 'Bounded fit', fit: bounded }] : []),
    { name: 'Free fit', fit: free },
  ];
  const fits = disagrees ? both.toReversed() : both;
  const figure = (metres: number): string => lengths.fromMetres(metres).toFixed(2);
  return (
    <>
      {flags.map(({ kind, message }) => (
        <Notice key={kind} tone={kind === 'bound-disagrees' ? 'bad' : 'caution'}>
          {kind === 'bound-disagrees' && <strong>Do not design to the bounded fit. </strong>}
          {message}
        </Notice>
      ))}
      <div className="gauge">
        <Card title={fileNameOf(record.name)}>
          <Chart options={chart} />
          <Facts
            rows={{
              Record: `${record.maxima.length} annual maxima, read in ${record.unit}`,
              Highest: `${lengths.describe(Math.max(...record.maxima.map(({ levelM }) => levelM)))} above ${datum}`,
            }}
          />
        </Card>
        <Card title={`Return levels (${lengths.unit} above ${datum})`}>
          <table aria-label="Return levels">
            <FigureHead names="Period" figures={fits.map(({ name }) => name)} />
            <tbody>
              {free.levels.map(({ periodYears }, at) => (
                <tr key={periodYears}>
                  <th scope="row">{periodYears.toLocaleString('en')} years</th>
                  {fits.map(({ name, fit: { levels } }, place) => (
                    <td key={name} className={`figure ${place === 0 ? 'leading' : disagrees ? 'quiet' : ''}`}>
                      {figure(levels[at].levelM)}{' '}
                      <span className="interval">
                        {figure(levels[at].lowerM)} to {figure(levels[at].upperM)}
                      </span>
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
          <Notes
            notes={[`Under each level is its ${100 * confidence}% interval.`, ...(boundFrom ? [boundFrom] : [])]}
          />
        </Card>
      </div>
    </>
  );
}
