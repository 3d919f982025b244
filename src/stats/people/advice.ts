// What to change in a ladder, by what its people are like.
import { counted } from '../../base/numerals.ts';
import { HOPELESS_SCORE, type Estimate, type Figures } from './survey.ts';

/** A step has changed when all of its interval lies further than the first share from it, and holds when within the second. */
const STEP_TOLERANCE = { changed: 0.25, holds: 0.5 };
/** A share of the people that is worth a level, and one that is not. */
const [MANY, FEW] = [0.05, 0.03];
/** Midway in a step of this many Elo, people score under a quarter against one level and over three against the other. */
const WIDE_STEP = 380;

export type StepVerdict = 'holds' | 'smaller' | 'larger' | 'unknown';

export function judgeStep({ low, high }: Estimate, calibrated: number): StepVerdict {
  if (high < (1 - STEP_TOLERANCE.changed) * calibrated) return 'smaller';
  if (low > (1 + STEP_TOLERANCE.changed) * calibrated) return 'larger';
  return Math.max(calibrated - low, high - calibrated) <= STEP_TOLERANCE.holds * calibrated ? 'holds' : 'unknown';
}

const whole = (share: number): string => `${Math.round(100 * share)}%`;
const ofPeople = ({ value, low, high }: Estimate): string =>
  `${whole(value)} of the people (${whole(low)} to ${whole(high)})`;

function adviseOnStep(step: Estimate, calibrated: number, [below, above]: readonly string[]): string[] {
  const verdict = judgeStep(step, calibrated);
  const finding = `Against people, the step from ${below} to ${above} is ${Math.round(step.value)} Elo`;
  const instead = `${finding} instead of ${Math.round(calibrated)}.`;
  if (verdict === 'smaller') return [`${instead} Move the two further apart, or drop one.`];
  if (step.low > WIDE_STEP) return [`${finding}, which leaves people between the two. Put a level there.`];
  return verdict === 'larger' ? [`${instead} Move the two closer together.`] : [];
}

/** `ifLost` has the figures for the case that every abandoned game would have been lost. */
export function adviceOn(
  figures: Figures,
  names: readonly string[],
  elos: readonly number[],
  abandoned: number,
  ifLost?: Figures,
): string[] {
  const { belowLadder, aboveLadder, steps, suited } = figures;
  const [easiest, hardest] = [names[0], names[names.length - 1]];
  const hopeless = `score under ${whole(HOPELESS_SCORE)} against ${easiest}`;
  const advice = [
    belowLadder.low > MANY && `${ofPeople(belowLadder)} ${hopeless}. Add an easier level.`,
    aboveLadder.low > MANY &&
      `${ofPeople(aboveLadder)} score over ${whole(1 - HOPELESS_SCORE)} against ${hardest}. Add a harder level.`,
    ...steps.flatMap((step, below) => adviseOnStep(step, elos[below + 1] - elos[below], names.slice(below))),
    ...suited.map(
      (share, at) => share.high < FEW && `${names[at]} suits only ${ofPeople(share)}, so few would miss it.`,
    ),
  ].filter((sentence) => sentence !== false);
  if (advice.length === 0) advice.push('These games show nothing that surely needs a change.');
  if (!ifLost) return advice;
  const fall = Math.max(0, ...figures.scores.map(({ value }, at) => value - ifLost.scores[at].value));
  return [
    ...advice,
    `People leave games that they are losing, so these figures may flatter them. Had they lost the ${counted(abandoned, 'abandoned game')}, ` +
      `their scores would be up to ${counted(Math.round(100 * fall), 'point')} lower, and ${ofPeople(ifLost.belowLadder)} would ${hopeless}.`,
  ];
}
