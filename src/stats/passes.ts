// Passes over a pool's games, which allocate nothing for a game.
import type { Outcomes } from '../match/outcomes.ts';
import { FORFEIT_REASONS } from '../match/record.ts';
import { Column } from './column.ts';
import { lineKey } from './duplicates.ts';
import { type Pair, PairResults } from './pairs.ts';
import type { PoolGames } from './pool.ts';
import type { Sides } from './repetition.ts';
import { RoundLog } from './round-log.ts';
import type { RoundScores } from './score.ts';
import { Seatings } from './seatings.ts';

const LINES_AT_A_TIME = 64;

export interface Pass {
  addGame(outcomes: Outcomes, game: number, botOfEntry: Int32Array): void;
  endRound(): void;
}

export function runPass<Kind extends Pass>(input: PoolGames, pass: Kind): Kind {
  let lastRun: number | undefined;
  let lastRound = 0;
  for (const { run, botOfEntry, outcomes } of input.chunks()) {
    for (let game = 0; game < outcomes.games; game++) {
      const round = outcomes.rounds[game];
      if (lastRun !== undefined && (round !== lastRound || run !== lastRun)) pass.endRound();
      lastRun = run;
      lastRound = round;
      pass.addGame(outcomes, game, botOfEntry);
    }
  }
  if (lastRun !== undefined) pass.endRound();
  return pass;
}

export class BotCounts {
  games = 0;
  wins = 0;
  draws = 0;
  readonly forfeits = FORFEIT_REASONS.map(() => 0);
  lastGame = -1;
  lastDraw = -1;
}

/** The first pass: counts results, and logs what repeats. */
export class Census implements Pass {
  readonly bots: readonly BotCounts[];
  readonly results: PairResults;
  readonly log: RoundLog;
  readonly seatings: Seatings;
  games = 0;
  /** No seat has finished ahead of an earlier one. */
  isInSeatOrder = true;
  /** The `lineKey` of the next few games. */
  readonly #lines = new Float64Array(LINES_AT_A_TIME);
  readonly #meetings: Record<'ends' | 'pairs' | 'halfPoints' | 'comparisons', Column>;

  constructor({ bots, games, pool }: PoolGames) {
    this.bots = bots.map(() => new BotCounts());
    this.results = new PairResults(bots.length);
    const seats = pool.rules.players;
    const rounds = Math.ceil(games / seats);
    this.log = new RoundLog(games, rounds);
    this.seatings = new Seatings(seats);
    const [pairs, halfPoints, comparisons] = [0, 0, 0].map(() => new Column((rounds * seats * (seats - 1)) / 2));
    this.#meetings = { ends: new Column(rounds), pairs, halfPoints, comparisons };
  }

  /** Each pair's result in each of its rounds, with the pairs as the sides. */
  meetings(): Sides & RoundScores {
    const { ends, pairs, halfPoints, comparisons } = this.#meetings;
    const points = new Float32Array(halfPoints.length);
    for (let cell = 0; cell < points.length; cell++) points[cell] = halfPoints.cells[cell] / 2;
    const sides = { count: this.results.pairs.length, ends: ends.filled, sideOfCell: pairs.filled };
    return { ...sides, points, comparisons: comparisons.filled };
  }

  addGame(outcomes: Outcomes, game: number, botOfEntry: Int32Array): void {
    if (game % LINES_AT_A_TIME === 0) this.#readLines(outcomes, game, botOfEntry);
    this.log.addGame(outcomes.openings[game], this.#lines[game % LINES_AT_A_TIME]);
    this.results.addGame(outcomes, game, botOfEntry, this.seatings);

    const { seats, entries, ranks, forfeits } = outcomes;
    const start = game * seats;
    const end = start + seats;
    const number = this.games++;
    const first = botOfEntry[entries[start]];
    let isAlone = true;
    let winner = ranks[start] === 1 ? first : -1;
    let isShared = false;
    for (let cell = start + 1; cell < end; cell++) {
      const bot = botOfEntry[entries[cell]];
      isAlone &&= bot === first;
      this.isInSeatOrder &&= ranks[cell] >= ranks[cell - 1];
      if (ranks[cell] !== 1) continue;
      isShared ||= winner >= 0 && winner !== bot;
      winner = bot;
    }
    if (isAlone) {
      this.bots[first].lastGame = number;
      return;
    }
    // A bot in several seats counts once, with its best place.
    for (let cell = start; cell < end; cell++) {
      const bot = this.bots[botOfEntry[entries[cell]]];
      if (forfeits[cell] !== 0) bot.forfeits[forfeits[cell] - 1]++;
      if (bot.lastGame !== number) bot.games++;
      bot.lastGame = number;
      if (!isShared || ranks[cell] !== 1 || bot.lastDraw === number) continue;
      bot.lastDraw = number;
      bot.draws++;
    }
    if (!isShared && winner >= 0) this.bots[winner].wins++;
  }

  endRound(): void {
    this.results.endRound(this.#addMeeting);
    this.#meetings.ends.push(this.#meetings.pairs.length);
    this.log.endRound();
  }

  #readLines(outcomes: Outcomes, first: number, botOfEntry: Int32Array): void {
    const games = Math.min(LINES_AT_A_TIME, outcomes.games - first);
    for (let at = 0; at < games; at++) this.#lines[at] = lineKey(outcomes, first + at, botOfEntry);
    this.log.prefetch(this.#lines);
  }

  readonly #addMeeting = ({ number, roundPoints, roundComparisons }: Pair): void => {
    this.#meetings.pairs.push(number);
    this.#meetings.halfPoints.push(2 * roundPoints);
    this.#meetings.comparisons.push(roundComparisons);
  };
}
