// The passes over a pool's games. None allocates anything for a game.
import type { Outcomes } from '../match/outcomes.ts';
import { FORFEIT_REASONS } from '../match/record.ts';
import type { Matrix } from './cholesky.ts';
import { gameKey, GameSet, lineKey } from './duplicates.ts';
import { PairResults } from './pairs.ts';
import type { PoolGames } from './pool.ts';
import type { Sides } from './repetition.ts';
import { RoundLog } from './round-log.ts';
import { logistic, pointsAgainst } from './scale.ts';
import type { RoundScores } from './score.ts';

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
  games = 0;
  readonly #players: BotCounts[] = [];

  constructor({ bots, games, pool }: PoolGames) {
    this.bots = bots.map(() => new BotCounts());
    this.results = new PairResults(bots.length);
    this.log = new RoundLog(games, Math.ceil(games / pool.rules.players));
  }

  addGame(outcomes: Outcomes, game: number, botOfEntry: Int32Array): void {
    this.log.addGame(outcomes.openings[game], lineKey(outcomes, game, botOfEntry));
    this.results.addGame(outcomes, game, botOfEntry);

    const { seats, entries, ranks, forfeits } = outcomes;
    const end = (game + 1) * seats;
    const number = this.games++;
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
    this.results.endRound();
    this.log.endRound();
  }
}

/** A later pass: how far each round is from what the strengths predict, by bot and by seat. */
export class Residuals implements Pass {
  /** By cell of `sides`, a bot's points above expectation in a round. */
  readonly byCell: Float32Array;
  /** The points that each seat would have taken between even bots. */
  readonly seats: readonly (RoundScores & { readonly points: Float32Array })[];
  /** Games with the very moves of an earlier one. */
  duplicates = 0;
  readonly #log: RoundLog;
  readonly #repeated = new GameSet();
  readonly #placeOf: Int32Array;
  readonly #expected: Matrix;
  readonly #comparisons: Float32Array;
  readonly #ends: Int32Array;
  readonly #sideOfCell: Int32Array;
  /** By bot, its latest cell. */
  readonly #cellOf: Int32Array;
  #cells = 0;
  #firstCell = 0;
  #games = 0;
  #round = 0;

  /** `placeOf` leads from a bot of the pool to its place in `strengths`. */
  constructor({ log, games }: Census, placeOf: Int32Array, strengths: Float64Array, seats: number) {
    const comparisons = new Float32Array(log.rounds);
    this.seats = Array.from({ length: seats }, () => ({ points: new Float32Array(log.rounds), comparisons }));
    // Only the cells that are used take memory.
    this.byCell = new Float32Array(games * seats);
    this.#sideOfCell = new Int32Array(games * seats);
    this.#ends = new Int32Array(log.rounds);
    this.#comparisons = comparisons;
    this.#log = log;
    this.#placeOf = placeOf;
    this.#expected = Array.from(strengths, (own) => strengths.map((other) => logistic(own - other)));
    this.#cellOf = new Int32Array(strengths.length).fill(-1);
  }

  get sides(): Sides {
    return { count: this.#cellOf.length, ends: this.#ends, sideOfCell: this.#sideOfCell.subarray(0, this.#cells) };
  }

  addGame(outcomes: Outcomes, game: number, botOfEntry: Int32Array): void {
    if (this.#log.copiesOf(this.#games++) > 1 && !this.#repeated.add(gameKey(outcomes, game, botOfEntry))) {
      this.duplicates++;
    }
    const { seats, entries, ranks } = outcomes;
    const start = game * seats;
    const round = this.#round;
    const cellOf = this.#cellOf;
    for (let seat = 0; seat < seats; seat++) {
      const bot = this.#placeOf[botOfEntry[entries[start + seat]]];
      if (cellOf[bot] < this.#firstCell) this.#sideOfCell[(cellOf[bot] = this.#cells++)] = bot;
      for (let otherSeat = 0; otherSeat < seat; otherSeat++) {
        const other = this.#placeOf[botOfEntry[entries[start + otherSeat]]];
        const surprise = pointsAgainst(ranks[start + seat], ranks[start + otherSeat]) - this.#expected[bot][other];
        this.byCell[cellOf[bot]] += surprise;
        this.byCell[cellOf[other]] -= surprise;
        this.seats[seat].points[round] += 0.5 + surprise;
        this.seats[otherSeat].points[round] += 0.5 - surprise;
      }
    }
    this.#comparisons[round] += seats - 1;
  }

  endRound(): void {
    this.#ends[this.#round++] = this.#firstCell = this.#cells;
  }
}
