/** The hydrograph under the map, and the controls that move the map through time. */
import { Pause, Play, X } from 'lucide-react';
import { type PointerEvent, type ReactElement, useCallback, useEffect, useMemo, useState } from 'react';
import type { NodeView, RunView, StudyView } from '../../core/api/contract.ts';
import { HOUR_S } from '../../core/figures/geo.ts';
import { hydrograph } from '../../core/figures/search.ts';
import { MODEL_NAMES } from '../../core/schema/models.ts';
import type { Run } from '../../core/schema/results.ts';
import { core } from '../app/core.ts';
import { useAnswer, useLengths } from '../app/hooks.ts';
import { Chart } from '../ui/Chart.tsx';
import { Notice, Waiting } from '../ui/Parts.tsx';
import type { Player } from './playback.ts';
import { describeLevel, replayedBy } from './words.ts';

interface TimelineProps {
  view: StudyView;
  shown?: RunView & { run: Run };
  player: Player;
  /** Whether the map shows the water through time, and the way to make it. */
  isOpen: boolean;
  onOpen(): void;
  point?: NodeView;
  onClearPoint(): void;
}

const LONG_STEP = 10;
/** Controls that have their own use for a key. */
const TAKES_SPACE = 'button, summary, [type="checkbox"], dialog *';
const TAKES_ARROWS = 'canvas, [type="radio"], dialog *';

export function Timeline({
  view: { setting },
  shown,
  player,
  isOpen,
  onOpen,
  point,
  onClearPoint,
}: TimelineProps): ReactElement {
  const lengths = useLengths();
  const { timeline, index, isPlaying, error } = player;
  const { value: answer } = useAnswer(
    () => timeline && point && core.playbackLevels(point.index).then((levels) => ({ ...levels, point, timeline })),
    [timeline, point],
  );
  const atPoint = answer?.point === point && answer?.timeline === timeline ? answer : undefined;
  // Whatever is drawn with the frames comes from the solver that made them.
  const replayed = isOpen || point ? timeline : undefined;
  const atSite = replayed?.hydrograph ?? shown?.hydrograph;
  const options = useMemo(() => {
    const other = atPoint && {
      name: `Node ${atPoint.point.id}`,
      timesS: atPoint.timeline.timesS,
      levelM: atPoint.levelM,
    };
    return atSite && { ...hydrograph(atSite, setting, lengths, other), marginBottom: 30 };
  }, [atSite, atPoint, setting, lengths]);
  const [hours, setHours] = useState<{ apply(hour: number): number; invert?(x: number): number }>();
  const onDrawn = useCallback((chart: { scale(name: 'x'): typeof hours }) => setHours(chart.scale('x')), []);

  const toggle = (): void => {
    onOpen();
    player.setPlaying(!isPlaying);
  };
  const seek = (wanted: number): void => {
    onOpen();
    player.setPlaying(false);
    player.seek(wanted);
  };
  const seekPointer = ({ buttons, clientX, currentTarget }: PointerEvent): void => {
    if (buttons !== 1 || !hours?.invert) return;
    const timeS = HOUR_S * hours.invert(clientX - currentTarget.getBoundingClientRect().left);
    seek(timeline?.timesS.findLastIndex((each) => each <= timeS) ?? 0);
  };
  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (event.key === 'Escape' && point) onClearPoint();
      if (!shown || event.ctrlKey || event.metaKey || event.altKey || !(step || event.key === ' ')) return;
      if ((event.target as Element).matches(step ? TAKES_ARROWS : TAKES_SPACE)) return;
      event.preventDefault();
      if (step) seek(index + step * (event.shiftKey ? LONG_STEP : 1));
      else toggle();
    };
    window.addEventListener('keydown', onKey);
    return () => window.removeEventListener('keydown', onKey);
  });

  const timeS = isOpen ? timeline?.timesS[index] : undefined;
  const time = timeS === undefined ? undefined : `Hour ${(timeS / HOUR_S).toFixed(1)}`;
  const describe = (levelM: number): string => describeLevel(levelM, lengths, setting.datum);
  const solver = shown && (replayed ? replayedBy(shown.run) : MODEL_NAMES[shown.run.model].usual);
  return (
    <section className="timeline" aria-label="Timeline">
      <div className="row controls">
        <button type="button" className="play" disabled={!shown} title="Space" onClick={toggle}>
          {isPlaying ? <Pause /> : <Play />} {isPlaying ? 'Hold' : 'Play'}
        </button>
        {timeline && atSite && timeS !== undefined ? (
          <>
            <input
              type="range"
              className="grow"
              aria-label="Time"
              aria-valuetext={time}
              title="Arrows step, and with Shift step further"
              max={timeline.timesS.length - 1}
              value={index}
              onChange={({ target }) => seek(target.valueAsNumber)}
            />
            <output className="moment one-line" aria-label="Moment" aria-live="off">
              <b>{time}</b> · site {describe(atSite.levelM[Math.round(timeS / atSite.intervalS)])}
            </output>
            <button type="button" className="plain" onClick={() => seek(timeline.peakFrame)}>
              Go to peak
            </button>
          </>
        ) : shown && (isOpen || point) && !timeline && !error ? (
          <Waiting>Running the built-in solver again for the frames…</Waiting>
        ) : (
          <p className="quiet one-line grow">
            {shown
              ? `Run ${shown.run.number} · ${solver}${point ? '' : ". Click the mesh for another point's hydrograph."}`
              : 'A run that has results can be played here.'}
          </p>
        )}
      </div>
      {error ? (
        <Notice tone="bad">{error}</Notice>
      ) : (
        options && (
          <div className="trace" onPointerDown={seekPointer} onPointerMove={seekPointer}>
            <Chart options={options} height={120} onDrawn={onDrawn} />
            {hours && timeS !== undefined && <div className="now" style={{ left: hours.apply(timeS / HOUR_S) }} />}
          </div>
        )
      )}
      <div className="row small about">
        {atPoint && (
          <>
            <output aria-label="Point">
              Node {atPoint.point.id}: {Number.isNaN(atPoint.peakM) ? 'stays dry' : `peak ${describe(atPoint.peakM)}`}
            </output>
            <button type="button" className="plain" aria-label="Clear the point" onClick={onClearPoint}>
              <X />
            </button>
          </>
        )}
      </div>
    </section>
  );
}
