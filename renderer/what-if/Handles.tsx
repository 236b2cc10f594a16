/** Three handles over the map, each of which moves one input. The panel's sliders do the same by keyboard. */
import { WebMercatorViewport } from '@deck.gl/core';
import { ChevronsUp, Move, RotateCw } from 'lucide-react';
import { type PointerEvent, type ReactElement, useRef } from 'react';
import type { LonLat, StudyView } from '../../core/api/contract.ts';
import { offsetNearest, settled } from '../../core/figures/inputs.ts';
import type { Track } from '../../core/schema/results.ts';
import { describeValue, TRACK_INPUTS } from '../../core/schema/track-inputs.ts';
import type { Camera } from '../map/BaseMap.tsx';
import { useSize } from '../ui/size.ts';

const BEARING_ARM_PX = 110;
const [STILL_PX, PX_PER_MPS] = [40, 9];

interface HandlesProps {
  view: StudyView;
  camera: Camera;
  track: Track;
  impact: LonLat;
  onChange(track: Track): void;
  onHeld(isHeld: boolean): void;
}

export function Handles({ view, camera, track, impact, onChange, onHeld }: HandlesProps): ReactElement {
  const [holder, size] = useSize();
  /** From the pointer to the middle of the handle that it holds, so that the handle does not jump. */
  const grip = useRef<[number, number]>(undefined);
  const { longitude, latitude, zoom } = camera;
  const viewport = new WebMercatorViewport({ longitude, latitude, zoom, ...size });
  const [x, y] = viewport.project([impact.lon, impact.lat]);
  // Mercator's projection keeps angles, so a bearing is the same on the screen.
  const [east, north] = [Math.sin, Math.cos].map((part) => part((track.bearingDeg * Math.PI) / 180));

  const handles = [
    {
      input: 'bearingDeg',
      icon: <RotateCw />,
      aheadPx: -BEARING_ARM_PX,
      valueAt: (toX: number, toY: number) => (Math.atan2(x - toX, toY - y) * 180) / Math.PI,
    },
    {
      input: 'speedMps',
      icon: <ChevronsUp style={{ rotate: `${track.bearingDeg}deg` }} />,
      aheadPx: STILL_PX + PX_PER_MPS * track.speedMps,
      valueAt: (toX: number, toY: number) => ((toX - x) * east + (y - toY) * north - STILL_PX) / PX_PER_MPS,
    },
    {
      input: 'offsetDeg',
      icon: <Move />,
      aheadPx: 0,
      valueAt(toX: number, toY: number) {
        const [lon, lat] = viewport.unproject([toX, toY]);
        return offsetNearest(view.study, view.setting, { lon, lat });
      },
    },
  ] as const;

  return (
    <div className="handles" ref={holder} aria-hidden="true">
      {size.width > 0 &&
        handles.map(({ input, icon, aheadPx, valueAt }) => {
          const [left, top] = [x + aheadPx * east, y - aheadPx * north];
          const move = ({ clientX, clientY }: PointerEvent): void => {
            if (!grip.current) return;
            const value = valueAt(clientX + grip.current[0], clientY + grip.current[1]);
            onChange({ ...track, [input]: settled(view.setting, input, value) });
          };
          return (
            <div
              key={input}
              className={Math.abs(east) > 0.8 ? 'handle level' : 'handle'}
              style={{ left, top }}
              title={`Drag to change the ${TRACK_INPUTS[input].label}`}
              data-side={input === 'offsetDeg' ? 'other' : undefined}
              onPointerDown={({ currentTarget, pointerId, clientX, clientY }) => {
                currentTarget.setPointerCapture(pointerId);
                grip.current = [left - clientX, top - clientY];
                onHeld(true);
              }}
              onPointerMove={move}
              onLostPointerCapture={() => {
                grip.current = undefined;
                onHeld(false);
              }}
            >
              {icon}
              <span>
                {TRACK_INPUTS[input].label} {describeValue(input, track[input])}
              </span>
            </div>
          );
        })}
    </div>
  );
}
