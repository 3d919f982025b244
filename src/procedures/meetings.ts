// Steps in which pairs of bots play a set number of games.
import { interval } from '../base/numerals.ts';
import { HeadToHead, SCORINGS, type Scoring } from '../stats/head-to-head.ts';
import { rounded, scoreOfElo, type EloEstimate } from '../stats/scale.ts';
import { sumsOf } from '../stats/score.ts';
import { chunksOf } from '../store/chunks.ts';
import type { Database } from '../store/database.ts';
import type { Run } from '../store/runs.ts';
import { fixedDirector, type Director } from '../tournament/director.ts';
import { gauntlet } from '../tournament/tables.ts';

/** `bot` takes one seat and `opponent` the others. Both are entries of the run. */
export interface Meeting {
  readonly bot: number;
  readonly opponent: number;
  readonly rounds: number;
}

/** The bot's lead. */
export interface MeetingResult extends EloEstimate {
  readonly games: number;
  /** Its mean result against one seat, with the 95% interval. */
  readonly score: number;
  readonly scoreLow: number;
  readonly scoreHigh: number;
}

/** The first entry plays the second in all of a run. */
const ONLY_MEETING: readonly Meeting[] = [{ bot: 0, opponent: 1, rounds: Infinity }];

/** The meetings are played one after another. */
export function meetingDirector({ config }: Run, meetings = ONLY_MEETING): Director {
  const sides = gauntlet(2, config.rules.players, config.seed);
  return fixedDirector((round) => {
    let end = 0;
    const { bot, opponent } = meetings.find(({ rounds }) => round < (end += rounds)) as Meeting;
    return sides(round).map((side) => (side === 0 ? bot : opponent));
  });
}

function resultOf(rounds: HeadToHead, scoring: Scoring, sharesLuck?: boolean): MeetingResult {
  const lead = rounds.lead(scoring, sharesLuck);
  const { points, comparisons } = sumsOf(rounds.scores(scoring));
  const score = comparisons === 0 ? 0.5 : points / comparisons;
  return {
    ...lead,
    games: rounds.games,
    score: rounded(score, 4),
    scoreLow: rounded(Math.min(score, scoreOfElo(lead.low)), 4),
    scoreHigh: rounded(Math.max(score, scoreOfElo(lead.high)), 4),
  };
}

/** A meeting's result as it was played, and as it could have been but for its forfeits. */
export type MeetingResults = Record<Scoring, MeetingResult>;

/** Of the games so far. With `--keep-going`, forfeits are results like any other. */
export function meetingResults(db: Database, run: Run, meetings = ONLY_MEETING): MeetingResults[] {
  const { rules, keepGoing, sharesLuck } = run.config;
  const played = meetings.map(({ bot }) => new HeadToHead(bot, rules.players));
  let at = 0;
  for (const { outcomes } of chunksOf(db, run)) {
    for (let game = 0; game < outcomes.games; game++) {
      if (played[at].log.rounds === meetings[at].rounds) at++;
      played[at].addGame(outcomes, game);
    }
  }
  return played.map((rounds) => {
    const [asPlayed, worst, best] = SCORINGS.map((scoring) =>
      resultOf(rounds, keepGoing ? 'played' : scoring, sharesLuck),
    );
    return { played: asPlayed, worst, best };
  });
}

/** Ends the sentence about a result that would pass, but not without the forfeits. */
export const RESTS_ON_FORFEITS = 'rests on forfeits. Mend the bot that forfeits, or accept them with --keep-going.';

export function describeLead(lead: EloEstimate): string {
  return `${Math.round(lead.elo)} Elo (95% interval ${interval(lead)})`;
}
