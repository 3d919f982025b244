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
  lastFirstPlace = -1;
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
  readonly #players: BotCounts[] = [];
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
    this.log.addGame(outcomes.openings[game], lineKey(outcomes, game, botOfEntry));
    this.results.addGame(outcomes, game, botOfEntry, this.seatings);

    const { seats, entries, ranks, forfeits } = outcomes;
    const end = (game + 1) * seats;
    const number = this.games++;
    for (let cell = game * seats + 1; this.isInSeatOrder && cell < end; cell++)
      this.isInSeatOrder = ranks[cell] >= ranks[cell - 1];
    // A bot in several seats counts once, with its best place.
    let players = 0;
    let winners = 0;
    for (let cell = game * seats; cell < end; cell++) {
      const bot = this.bots[botOfEntry[entries[cell]]];
      if (bot.lastGame !== number) this.#players[players++] = bot;
      bot.lastGame = number;
      if (ranks[cell] !== 1 || bot.lastFirstPlace === number) continue;
      bot.lastFirstPlace = number;
      winners++;
    }
    if (players === 1) return;
    while (players > 0) {
      const bot = this.#players[--players];
      bot.games++;
      if (bot.lastFirstPlace !== number) continue;
      if (winners === 1) bot.wins++;
      else bot.draws++;
    }
    for (let cell = game * seats; cell < end; cell++) {
      if (forfeits[cell] !== 0) this.bots[botOfEntry[entries[cell]]].forfeits[forfeits[cell] - 1]++;
    }
  }

  endRound(): void {
    this.results.endRound(this.#addMeeting);
    this.#meetings.ends.push(this.#meetings.pairs.length);
    this.log.endRound();
  }

  readonly #addMeeting = ({ number, roundPoints, roundComparisons }: Pair): void => {
    this.#meetings.pairs.push(number);
    this.#meetings.halfPoints.push(2 * roundPoints);
    this.#meetings.comparisons.push(roundComparisons);
  };
}
