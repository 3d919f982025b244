// Steps in which pairs of bots play a set number of games.
import type { Entry } from '../match/batch.ts';
import { interval } from '../numerals.ts';
import { gameKey, GameSet } from '../stats/duplicates.ts';
import { PairResults, RoundSums } from '../stats/pairs.ts';
import { rounded, scoreOfElo, type EloEstimate } from '../stats/scale.ts';
import { eloOfScore } from '../stats/score.ts';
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

/** The bot's lead, without rounds that repeat earlier games. */
export interface MeetingResult extends EloEstimate {
  readonly games: number;
  /** Its mean result against one seat, with the 95% interval. */
  readonly score: number;
  readonly scoreLow: number;
  readonly scoreHigh: number;
}

/** The meetings are played one after another. */
export function meetingDirector({ config }: Run, meetings: readonly Meeting[]): Director {
  const sides = gauntlet(2, config.rules.players, config.seed);
  return fixedDirector((round) => {
    let end = 0;
    const { bot, opponent } = meetings.find(({ rounds }) => round < (end += rounds)) as Meeting;
    return sides(round).map((side) => (side === 0 ? bot : opponent));
  });
}

/** No two of the meetings may be of the same pair. */
export function meetingResults(
  db: Database,
  run: Run,
  bots: readonly Entry[],
  meetings: readonly Omit<Meeting, 'rounds'>[],
): MeetingResult[] {
  const { players } = run.config.rules;
  const results = new PairResults(bots.length);
  const entries = Int32Array.from(bots.keys());
  const seen = new GameSet();
  let games = 0;
  let isNew = false;
  for (const { outcomes } of chunksOf(db, run)) {
    for (let game = 0; game < outcomes.games; game++) {
      results.addGame(outcomes, game, entries);
      if (seen.add(gameKey(outcomes, game))) isNew = true;
      if (++games % players !== 0) continue;
      results.endRound(isNew);
      isNew = false;
    }
  }
  return meetings.map(({ bot, opponent }) => {
    const pair = results.find(bot, opponent);
    const sums = pair?.rated ?? new RoundSums();
    const first = eloOfScore(sums, players);
    const share = sums.rounds === 0 ? 0.5 : sums.points / sums.comparisons;
    const lead = bot < opponent ? first : { elo: 0 - first.elo, low: 0 - first.high, high: 0 - first.low };
    const score = bot < opponent ? share : 1 - share;
    return {
      ...lead,
      games: pair?.games ?? 0,
      score: rounded(score, 4),
      scoreLow: rounded(Math.min(score, scoreOfElo(lead.low)), 4),
      scoreHigh: rounded(Math.max(score, scoreOfElo(lead.high)), 4),
    };
  });
}

export function describeLead(lead: EloEstimate): string {
  return `${Math.round(lead.elo)} Elo (95% interval ${interval(lead)})`;
}
