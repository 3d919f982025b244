// The two passes over a pool's games. Neither allocates anything for a game.
import type { Outcomes } from '../match/outcomes.ts';
import { FORFEIT_REASONS } from '../match/record.ts';
import { type Matrix, zeroMatrix } from './cholesky.ts';
import { gameKey, GameSet } from './duplicates.ts';
import { PairResults, RoundSums } from './pairs.ts';
import type { PoolGames } from './pool.ts';
import { logistic, pointsAgainst } from './scale.ts';

interface Pass {
  startChunk?(outcomes: Outcomes, botOfEntry: Int32Array): void;
  addGame(outcomes: Outcomes, game: number, botOfEntry: Int32Array): void;
  endRound(): void;
}

export function runPass<Kind extends Pass>(input: PoolGames, pass: Kind): Kind {
  let lastRun: number | undefined;
  let lastRound = 0;
  for (const { run, botOfEntry, outcomes } of input.chunks()) {
    pass.startChunk?.(outcomes, botOfEntry);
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

/** The first pass: counts results, and finds the rounds that only repeat earlier games. */
export class Census implements Pass {
  readonly bots: readonly BotCounts[];
  readonly results: PairResults;
  games = 0;
  duplicates = 0;
  rounds = 0;
  ratedRounds = 0;
  readonly #seen: GameSet;
  /** A bit for each round. */
  readonly #repeated: Uint8Array;
  /** By game of the present chunk: its key, and then 1 if it is new or 0 if not. */
  #isNew = new Float64Array(0);
  #roundIsNew = false;

  constructor({ bots, games }: PoolGames) {
    this.bots = bots.map(() => new BotCounts());
    this.results = new PairResults(bots.length);
    this.#seen = new GameSet(games);
    this.#repeated = new Uint8Array((games >>> 3) + 1);
  }

  isRated(round: number): boolean {
    return (this.#repeated[round >>> 3] & (1 << (round & 7))) === 0;
  }

  /** The set is too large for the cache. Looked up in a loop of their own, its keys wait for memory together. */
  startChunk(outcomes: Outcomes, botOfEntry: Int32Array): void {
    if (this.#isNew.length < outcomes.games) this.#isNew = new Float64Array(outcomes.games);
    const cells = this.#isNew;
    for (let game = 0; game < outcomes.games; game++) cells[game] = gameKey(outcomes, game, botOfEntry);
    for (let game = 0; game < outcomes.games; game++) cells[game] = this.#seen.add(cells[game]) ? 1 : 0;
  }

  addGame(outcomes: Outcomes, game: number, botOfEntry: Int32Array): void {
    if (this.#isNew[game] === 1) this.#roundIsNew = true;
    else this.duplicates++;
    this.results.addGame(outcomes, game, botOfEntry);

    const { seats, entries, ranks, forfeits } = outcomes;
    const end = (game + 1) * seats;
    let firstPlaces = 0;
    for (let cell = game * seats; cell < end; cell++) if (ranks[cell] === 1) firstPlaces++;
    for (let cell = game * seats; cell < end; cell++) {
      const bot = this.bots[botOfEntry[entries[cell]]];
      if (forfeits[cell] !== 0) bot.forfeits[forfeits[cell] - 1]++;
      if (bot.lastGame !== this.games) bot.games++;
      bot.lastGame = this.games;
      if (ranks[cell] !== 1 || bot.lastFirstPlace === this.games) continue;
      bot.lastFirstPlace = this.games;
      if (firstPlaces === 1) bot.wins++;
      else bot.draws++;
    }
    this.games++;
  }

  endRound(): void {
    this.results.endRound(this.#roundIsNew);
    if (this.#roundIsNew) this.ratedRounds++;
    else this.#repeated[this.rounds >>> 3] |= 1 << (this.rounds & 7);
    this.rounds++;
    this.#roundIsNew = false;
  }
}

/** The second pass: how far each rated round is from what the strengths predict, by bot and by seat. */
export class Surprises implements Pass {
  readonly scatter: Matrix;
  /** The points that each seat would have taken between even bots. */
  readonly seats: readonly RoundSums[];
  readonly #census: Census;
  readonly #placeOf: Int32Array;
  readonly #expected: Matrix;
  readonly #byBot: Float64Array;
  readonly #bySeat: Float64Array;
  readonly #isInRound: Uint8Array;
  readonly #inRound: Int32Array;
  #botsInRound = 0;
  #gamesInRound = 0;
  #round = 0;

  /** `placeOf` leads from a bot of the pool to its place in `strengths`. */
  constructor(census: Census, placeOf: Int32Array, strengths: Float64Array, seats: number) {
    const bots = strengths.length;
    this.scatter = zeroMatrix(bots);
    this.seats = Array.from({ length: seats }, () => new RoundSums());
    this.#census = census;
    this.#placeOf = placeOf;
    this.#expected = Array.from(strengths, (own) => strengths.map((other) => logistic(own - other)));
    this.#byBot = new Float64Array(bots);
    this.#bySeat = new Float64Array(seats);
    this.#isInRound = new Uint8Array(bots);
    this.#inRound = new Int32Array(bots);
  }

  addGame({ seats, entries, ranks }: Outcomes, game: number, botOfEntry: Int32Array): void {
    if (!this.#census.isRated(this.#round)) return;
    const start = game * seats;
    for (let seat = 0; seat < seats; seat++) {
      const bot = this.#placeOf[botOfEntry[entries[start + seat]]];
      if (this.#isInRound[bot] === 0) this.#inRound[this.#botsInRound++] = bot;
      this.#isInRound[bot] = 1;
      for (let otherSeat = 0; otherSeat < seat; otherSeat++) {
        const other = this.#placeOf[botOfEntry[entries[start + otherSeat]]];
        const surprise = pointsAgainst(ranks[start + seat], ranks[start + otherSeat]) - this.#expected[bot][other];
        this.#byBot[bot] += surprise;
        this.#byBot[other] -= surprise;
        this.#bySeat[seat] += surprise;
        this.#bySeat[otherSeat] -= surprise;
      }
    }
    this.#gamesInRound++;
  }

  endRound(): void {
    if (!this.#census.isRated(this.#round++)) return;
    const byBot = this.#byBot;
    const inRound = this.#inRound;
    for (let i = 0; i < this.#botsInRound; i++) {
      const row = this.scatter[inRound[i]];
      for (let j = 0; j < this.#botsInRound; j++) row[inRound[j]] += byBot[inRound[i]] * byBot[inRound[j]];
    }
    for (let i = 0; i < this.#botsInRound; i++) byBot[inRound[i]] = this.#isInRound[inRound[i]] = 0;
    const comparisons = this.#gamesInRound * (this.seats.length - 1);
    for (let seat = 0; seat < this.seats.length; seat++) {
      this.seats[seat].addRound(comparisons / 2 + this.#bySeat[seat], comparisons);
      this.#bySeat[seat] = 0;
    }
    this.#botsInRound = this.#gamesInRound = 0;
  }
}
