// Finds the settings at which today's code equals the levels of an old ladder.
import { sumOf } from '../../base/numerals.ts';
import { StrengthCurve, type Lead } from '../../stats/curve.ts';
import { SCORINGS, type Scoring } from '../../stats/head-to-head.ts';
import { sumOfLeads, type EloEstimate } from '../../stats/scale.ts';
import { placeOf } from '../axis.ts';
import { describeLead, RESTS_ON_FORFEITS, type MeetingResult } from '../meetings.ts';
import { evenPlaces, playablePlaces, rungAt, type Bench } from './bench.ts';
import type { MatchGoal, OldLevel, Rung, Subject } from './plan.ts';
import type { Fault, FoundLadder } from './search.ts';

/** A level is restored when the 95% interval of its lead over the old one lies within this many Elo of 0. */
export const MATCH_ELO = 30;
const SURVEY = { cells: 4, games: 100 };
/** The early trials mostly steer the search, since independent games need about 600 for so narrow an interval. */
const TRIAL_GAMES = [200, 400, 800, 1600, 3200, 3200, 6400, 6400, 12_800];

/** A level's lead over the old one, or for a new level over its place between two old ones. */
export interface Match extends EloEstimate {
  readonly games: number;
}

interface Trial extends Lead, Match {
  /** Whether it lies within `MATCH_ELO` however its forfeits would have ended. */
  readonly isSure: boolean;
}

const isWithin = ({ low, high }: EloEstimate): boolean => -MATCH_ELO <= low && high <= MATCH_ELO;
const isBeyond = ({ low, high }: EloEstimate): boolean => high < -MATCH_ELO || MATCH_ELO < low;

/** Each place plays each rival in fresh games. Shared luck cancels the rounds in which both play alike. */
async function measure(
  bench: Bench,
  subject: Subject,
  old: OldLevel,
  places: number[],
  games: number,
): Promise<Trial[]> {
  const { rivals } = old;
  const weights = rivals.map(({ weight }) => weight);
  const bots = [...places.map((place) => rungAt(subject, place)), ...rivals.map(({ bot }) => bot)];
  const meetings = places.flatMap((_, bot) =>
    rivals.map(({ weight }, at) => ({ bot, opponent: places.length + at, rounds: bench.roundsOf(weight * games) })),
  );
  const results = await bench.search(bots, meetings, { sharesLuck: true });
  return places.map((place, at) => {
    const own = results.slice(at * rivals.length, (at + 1) * rivals.length);
    const leadsBy = (scoring: Scoring): MeetingResult[] => own.map((result) => result[scoring]);
    const [played, worst, best] = SCORINGS.map((scoring) => sumOfLeads(leadsBy(scoring), true, weights));
    const total = sumOf(own.map((result) => result.played.games));
    return { place, other: null, ...played, games: total, isSure: isWithin(worst) && isWithin(best) };
  });
}

/** The last trial. The search only chooses its setting, so that the result rests on fresh games alone. */
async function matchLevel(bench: Bench, subject: Subject, old: OldLevel): Promise<{ trial: Trial; isOut: boolean }> {
  const trials: Trial[] = [];
  const oldPlace = placeOf(subject.axis, old.value ?? NaN);
  // A level that is still what it was keeps its setting.
  if (oldPlace >= 0 && oldPlace <= 1) {
    trials.push(...(await measure(bench, subject, old, [oldPlace], TRIAL_GAMES[1])));
    if (isWithin(trials[0])) return { trial: trials[0], isOut: false };
  }
  trials.push(...(await measure(bench, subject, old, evenPlaces(subject, SURVEY.cells), SURVEY.games)));
  let misses = 0;
  for (let count = 0; ; count++) {
    const curve = new StrengthCurve(trials);
    const crossing = curve.crossing(0);
    const [place] = playablePlaces(subject, [crossing ?? curve.nearest(0)]);
    const [trial] = await measure(bench, subject, old, [place], TRIAL_GAMES[count]);
    // Where every game is lost, the curve is flat and its nearest place wanders.
    if (crossing === undefined && isBeyond(trial)) misses++;
    const isOut = isBeyond(trial) && (misses > 1 || trials.some((each) => each.place === place && isBeyond(each)));
    if (isOut || isWithin(trial) || count === TRIAL_GAMES.length - 1) return { trial, isOut };
    trials.push(trial);
  }
}

export async function matchLadder(bench: Bench, { subject, levels }: MatchGoal): Promise<FoundLadder> {
  const rungs: Rung[] = [];
  const faults: Fault[] = [];
  for (const [at, old] of levels.entries()) {
    const { trial, isOut } = await matchLevel(bench, subject, old);
    const { elo, low, high, games } = trial;
    const rung = { ...rungAt(subject, trial.place), name: old.name, match: { elo, low, high, games } };
    rungs.push(rung);
    if (isWithin(trial) && trial.isSure) continue;
    const level = `Level ${old.name ?? at + 1}`;
    const figure = `${subject.axis.name}=${rung.value}, is at ${describeLead(trial)} against the old`;
    const notice = isOut
      ? `${level} is out of reach: the nearest setting, ${figure}.`
      : isWithin(trial)
        ? `The match of ${level.toLowerCase()} ${RESTS_ON_FORFEITS}`
        : `${level} is not surely within ${MATCH_ELO} Elo: the nearest setting, ${figure}.`;
    faults.push({ verdict: isOut ? 'fail' : 'inconclusive', notice });
  }
  return { rungs, gaps: null, faults, mayBeUneven: true };
}
