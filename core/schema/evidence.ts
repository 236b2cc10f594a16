/** The evidence that a study's maximum is the maximum. */
import type { Scores } from '../optimize/scores.ts';
import type { Track } from '../storm/track.ts';
import { type Lengths, METRES } from './lengths.ts';
import type { RunModel } from './models.ts';
import { describeValue, TRACK_INPUTS, type TrackInput } from './track-inputs.ts';

/** An input of the worst track that lies at an end of its range. */
export interface OnBound {
  input: TrackInput;
  side: 'least' | 'greatest';
  bound: number;
  /** A value just past the bound. Null where the input can go no further. */
  past: number | null;
  /** What the height gains there, with the other inputs held. Null where that was not simulated. */
  gainM: number | null;
}

export interface Evidence {
  converged: boolean;
  /** In plain words, with its reasons. */
  verdict: string;
  /** Lesser peaks, away from the worst track, from high to low. Heights are by `searchModel`. */
  rivals: { run: number; track: Track; heightM: number }[];
  searchModel: RunModel;
  /** Each input varied alone, through `through`. Heights are by `sweepModel`, and null where dry or failed. */
  sweeps: { input: TrackInput; points: { value: number; heightM: number | null; isPastBound: boolean }[] }[];
  through: Track;
  sweepModel: RunModel;
  /** Each of the search's runs as the surrogate predicts it from the others. Null where there were too few. */
  leaveOneOut: Scores | null;
  bounds: OnBound[];
  /** Present where the level peaks as the run ends, with what it gains in a longer one. */
  peakAtEnd?: { extraHours: number; gainM: number | null };
  /** For each site of a coast. */
  coast?: { converged: boolean; bounds: OnBound[] }[];
  /** Runs made only for this evidence. */
  checkRuns: number;
}

function describeGain(gainM: number, { describe }: Lengths): string {
  const size = describe(Math.abs(gainM));
  return size === describe(0) ? 'is the same' : gainM > 0 ? `gains ${size}` : `is ${size} lower`;
}

export function describeBound({ input, side, bound, past, gainM }: OnBound, lengths = METRES): string {
  const where = `The worst track is at or near the ${side} ${TRACK_INPUTS[input].label} searched, ${describeValue(input, bound)}`;
  if (past === null) return `${where}, which is as far as that can go.`;
  return gainM === null
    ? `${where}. A wider range may give more.`
    : `${where}. At ${describeValue(input, past)} the height ${describeGain(gainM, lengths)}.`;
}

/** A verdict is kept with its heights in metres. */
export function describeVerdict({ verdict }: Evidence, { describe }: Lengths): string {
  return verdict.replace(/(\d+\.\d\d) m\b(?!\/)/g, (_, metres) => describe(Number(metres)));
}

/** What the limits of the search, and of the run, may be hiding. */
export function describeLimits({ bounds, peakAtEnd }: Evidence, lengths = METRES): string[] {
  const onBounds = bounds.map((bound) => describeBound(bound, lengths));
  if (!peakAtEnd) return onBounds;
  const { extraHours, gainM } = peakAtEnd;
  const longer =
    gainM === null
      ? 'A longer one may give more'
      : `With ${extraHours} hours more the height ${describeGain(gainM, lengths)}`;
  return [...onBounds, `The peak falls at the end of the run. ${longer}.`];
}

/** The verdict, and then the limits. */
export function describeEvidence(evidence: Evidence, lengths: Lengths): string {
  return [describeVerdict(evidence, lengths), ...describeLimits(evidence, lengths)].join(' ');
}
