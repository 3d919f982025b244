// Finds the one setting that scores a given share against an opponent.
import type { Params } from '../../sdk/params.ts';
import { findTrends, StrengthCurve } from '../../stats/curve.ts';
import { eloOfShare } from '../../stats/scale.ts';
import { RESTS_ON_FORFEITS, type MeetingResult } from '../meetings.ts';
import type { Verdict } from '../steps.ts';
import { describeTrends, evenPlaces, playablePlaces, rungAt, type Bench } from './bench.ts';
import type { TargetGoal } from './plan.ts';

const SURVEY_CELLS = 4;
const TRIALS_PER_PASS = 3;
/** The search has its own error, so the target may lie this many Elo outside the check's interval. */
const TOLERANCE = 25;
/** An interval that spans more of the score than this holds almost any target, and so confirms none. */
const WIDEST_INTERVAL = 0.35;

export interface TargetSetting extends MeetingResult {
  readonly spec: string;
  readonly hash: string;
  readonly params: Params;
  readonly value?: number;
}

export interface TargetOutcome {
  readonly verdict: Verdict;
  readonly notices: readonly string[];
  readonly checkRun: number;
  readonly target: number;
  readonly against: string;
  /** The nearest one, if none reaches the target. */
  readonly setting: TargetSetting;
}

export async function findTarget(bench: Bench, { subject, score, opponent }: TargetGoal): Promise<TargetOutcome> {
  const wanted = eloOfShare(score);
  const measure = (places: readonly number[]): ReturnType<Bench['measure']> => {
    const againstOpponent = places.map((place) => ({ place, other: null }));
    return bench.measure(subject, againstOpponent, opponent);
  };
  const leads = await measure(evenPlaces(subject, SURVEY_CELLS));
  const trends = findTrends(leads);
  const propose = (): { place: number; isCrossed: boolean } => {
    const curve = new StrengthCurve(leads);
    const crossing = curve.crossing(wanted);
    return {
      place: playablePlaces(subject, [crossing ?? curve.nearest(wanted)])[0],
      isCrossed: crossing !== undefined,
    };
  };
  for (let trial = 0; trial < TRIALS_PER_PASS * bench.effort.passes; trial++) {
    leads.push(...(await measure([propose().place])));
  }

  const { place, isCrossed } = propose();
  const rung = rungAt(subject, place);
  const { run, results } = await bench.check([rung, opponent], [{ bot: 0, opponent: 1, rounds: bench.roundsAt(0) }]);
  const [{ played: result, worst, best }] = results;
  const meets = ({ low, high }: MeetingResult): boolean =>
    Math.max(low - wanted, wanted - high) <= (isCrossed ? TOLERANCE : 0);
  const isMet = meets(result);
  const doubt =
    result.scoreHigh - result.scoreLow > WIDEST_INTERVAL
      ? 'The interval is too wide to confirm the target. It needs more --games, or more openings.'
      : !(meets(worst) && meets(best)) && `The score ${RESTS_ON_FORFEITS}`;
  // Where every game is won or lost, a flat line says nothing about the parameter.
  const notices = trends.fall || isMet ? describeTrends(subject, trends) : [];
  const side = result.elo < wanted ? 'less' : 'more';
  if (!isMet) {
    notices.push(
      isCrossed
        ? `The target is missed: the nearest setting scores ${side}. The score jumps there, or the search needs more --games.`
        : `The target is out of reach: every setting from ${subject.axis.from} to ${subject.axis.to} scores ${side}.`,
    );
  }
  if (isMet && doubt) notices.push(doubt);
  const { label: _, ...setting } = { ...rung, ...result };
  return {
    verdict: !isMet ? 'fail' : doubt ? 'inconclusive' : 'pass',
    notices,
    checkRun: run.id,
    target: score,
    against: opponent.label,
    setting,
  };
}
